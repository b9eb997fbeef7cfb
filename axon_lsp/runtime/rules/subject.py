"""What a built-in rule is given: an emission, with its texts read once for every rule of the case."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime.text.citations import plain_name
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.values.judgement import Chunk, Emission, SupportJudge

T = TypeVar("T")


class Evidence:
    """The chunks of a step, and their documents."""

    def __init__(self, chunks: tuple[Chunk, ...]) -> None:
        self.chunks = chunks
        self._derived: dict[Callable[[Evidence], Any], Any] = {}

    @cached_property
    def documents(self) -> list[Document]:
        """In step with `chunks`."""
        return [Document(chunk.text) for chunk in self.chunks]

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(plain_name(name) for chunk in self.chunks for name in (chunk.id, chunk.source))

    def derived(self, make: Callable[["Evidence"], T]) -> T:
        """`make(self)`, worked out once, for what several rules or texts learn from this evidence."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made


class EvidenceCache:
    """Keeps the last few sets of evidence read. A case has its own, unless its caller owns one that outlives it."""

    def __init__(self, size: int = 4) -> None:
        # A job may be cut off between any two instructions, and `lru_cache` moves an entry within one.
        self.read: Callable[[tuple[Chunk, ...]], Evidence] = lru_cache(size)(Evidence)


class Readings:
    """The documents of one case."""

    def __init__(self, evidence: EvidenceCache | None = None) -> None:
        self.evidence = evidence or EvidenceCache()
        self._documents: dict[tuple[str, Evidence], Document] = {}
        self._derived: dict[object, Any] = {}

    @classmethod
    def of(cls, document: Document) -> "Readings":
        """For judging, with no evidence, a text that is already read."""
        readings = cls()
        readings._documents[document.original, readings.evidence.read(())] = document
        return readings

    def document(self, text: str, evidence: Evidence) -> Document:
        if (text, evidence) not in self._documents:
            self._documents[text, evidence] = Document(text, evidence.names)
        return self._documents[text, evidence]

    def derived(self, key: object, make: Callable[[], T]) -> T:
        if key not in self._derived:
            self._derived[key] = make()
        made: T = self._derived[key]
        return made


@dataclass
class Subject:
    emission: Emission
    catalog: ProjectCatalog = field(default_factory=ProjectCatalog)
    support_judge: SupportJudge | None = None
    readings: Readings = field(default_factory=Readings)

    @cached_property
    def evidence(self) -> Evidence:
        return self.readings.evidence.read(self.emission.evidence or ())

    @cached_property
    def document(self) -> Document:
        return self.readings.document(self.emission.text, self.evidence)

    @cached_property
    def question(self) -> Document:
        """The step's input; blank if there is none."""
        return self.readings.document(self.emission.input or "", self.evidence)

    def derived(self, make: Callable[["Subject"], T]) -> T:
        """`make(self)`, worked out once for every anchor that judges this text with this input and evidence."""
        return self.readings.derived((make, self.document, self.question), lambda: make(self))
