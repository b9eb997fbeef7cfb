"""What a grounding rule or an anti-pattern is given, and what it answers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "violated", "unsatisfiable", "skipped"]


@dataclass(frozen=True)
class Chunk:
    """A piece of retrieved evidence."""

    id: str
    source: str
    text: str


@dataclass(frozen=True)
class Access:
    resource: str
    legal_basis: str | None = None


@dataclass(frozen=True)
class Finding:
    """A remark on characters `start:end` of the judged text; both are 0 for one on no particular words."""

    start: int
    end: int
    message: str


@dataclass(frozen=True)
class Support:
    """The chunks that back, or are cited by, the claim at `start:end`."""

    start: int
    end: int
    chunk_ids: tuple[str, ...]


@dataclass(frozen=True)
class Judgement:
    status: Status
    findings: tuple[Finding, ...] = ()
    support: tuple[Support, ...] = ()
    note: str | None = None
    """A caveat on a check that is no fault of the text, such as citations that could not be verified."""


SupportJudge = Callable[[str, Chunk], bool]
"""A host's own answer to: does this chunk support this claim?"""


@dataclass(frozen=True)
class Emission:
    """A text and all that is known about it. `None` means not given, which differs from empty."""

    text: str
    evidence: tuple[Chunk, ...] | None = None
    confidence: float | None = None
    floor: float | None = None
    samples: tuple[str, ...] | None = None
    accesses: tuple[Access, ...] | None = None
    input: str | None = None
    """What the step received; `None` when the input is itself the text."""


Rule = Callable[[Emission], Judgement]
Pattern = Callable[[Emission], Iterable[Finding]]
