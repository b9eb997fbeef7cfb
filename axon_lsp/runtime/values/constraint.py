"""A program as the runtime sees it: plain values, with no syntax left."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from axon_lsp.language.anchors import DEFAULT_ENFORCE, DEFAULT_ERROR, ProjectCatalog


@dataclass(frozen=True)
class Policy:
    """`on_violation`: `target` is the error, the flow or the handler."""

    shape: Literal["raise", "fallback", "handler"] = "raise"
    target: str = DEFAULT_ERROR


@dataclass(frozen=True)
class AnchorConstraint:
    name: str
    require: str
    reject: tuple[str, ...] = ()
    enforce: str = DEFAULT_ENFORCE
    description: str | None = None
    confidence_floor: float | None = None
    unknown_response: str | None = None
    on_violation: Policy = field(default_factory=Policy)


@dataclass(frozen=True)
class Faulty:
    """A declaration with an error in it. Whatever needs it is refused, with `reason` as the message."""

    reason: str


@dataclass(frozen=True)
class Persona:
    name: str
    confidence_threshold: float | None = None


@dataclass(frozen=True)
class Binding:
    """One `run` of a flow."""

    flow: str
    persona: str | None
    anchors: tuple[str, ...]
    line: int
    fault: Faulty | None = None
    dropped: tuple[str, ...] = ()
    """Anchors that only an earlier `constrained_by` names, and that so do not fire."""


@dataclass(frozen=True)
class LoweredProgram:
    """Everything that one file can name, its imports included."""

    anchors: Mapping[str, AnchorConstraint | Faulty]
    """In order of declaration."""
    personas: Mapping[str, Persona | Faulty] = field(default_factory=dict)
    flows: frozenset[str] = frozenset()
    runs: tuple[Binding, ...] = ()
    catalog: ProjectCatalog = field(default_factory=ProjectCatalog)
    unreadable: Faulty | None = None
    """Set when text that does not parse may hide a `run` or an anchor, so that no flow's stack can be trusted."""
