"""What a fix is worked out from: the place of a finding, and the tree around it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from axon_lsp.analysis.facts import Reference
from axon_lsp.analysis.module import Module
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.style import Style, style_of
from axon_lsp.syntax.tree import Edit, Fix, Node, Segment


class Span(NamedTuple):
    """In the file, where a node's offsets are in its segment."""

    start: int
    end: int


class Project(Protocol):
    """The files around the one being fixed. Finding them takes the disk, which is for an outer layer."""

    def importers(self, name: str) -> Iterator[Module]:
        """The files that import a name from this one."""

    def modules_declaring(self, name: str, kinds: tuple[str, ...]) -> Iterator[str]:
        """Their dotted paths, the nearest first."""

    def adds_an_error(self, edits: Sequence[Edit]) -> bool: ...


@dataclass(frozen=True, slots=True)
class WideFix(Fix):
    """A fix that also edits other files."""

    elsewhere: tuple[tuple[Module, tuple[Edit, ...]], ...] = ()


@dataclass
class Site:
    project: Project
    module: Module
    segment: Segment
    offset: int = 0
    """Of the finding, in the segment."""

    @property
    def text(self) -> str:
        return self.module.document.text

    @cached_property
    def style(self) -> Style:
        return style_of(self.module.document)

    @cached_property
    def path(self) -> list[Node]:
        """From the declaration down to the marked token."""
        return self.segment.node.path_to(self.offset)

    @property
    def reference(self) -> Reference | None:
        return next((found for found in self.module.facts[self.segment].references if found.node in self.path), None)

    def innermost(self, *kinds: NodeKind) -> Node | None:
        return next((node for node in reversed(self.path) if node.kind in kinds), None)

    def span(self, node: Node, segment: Segment | None = None) -> Span:
        origin = self.module.document.start_of(segment or self.segment)
        return Span(origin + node.start, origin + node.end)

    def spelling(self, node: Node) -> str:
        return self.segment.text[node.start : node.end]

    def is_taken(self, name: str) -> bool:
        """Whether a new declaration of this name would clash. The compiler does not see a nested anchor."""
        index = self.module.index
        is_declared = any(not declared.nested for declared in index.declarations(name))
        return is_declared or index.imported(name) is not None or name in self.module.linkage.homes
