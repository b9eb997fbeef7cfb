"""What a fix is worked out from: a diagnostic, and the tree around it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from axon_lsp.analysis.facts import Reference
from axon_lsp.ide.formatting.style import Style, style_of
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.tree import Node, Segment
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


class Span(NamedTuple):
    """In the file, where a node's offsets are in its segment."""

    start: int
    end: int


@dataclass
class Site:
    workspace: Workspace
    file: SourceFile
    diagnostic: Diagnostic

    @property
    def text(self) -> str:
        return self.file.text

    @cached_property
    def style(self) -> Style:
        return style_of(self.file.document)

    @cached_property
    def segment(self) -> Segment:
        return self.file.document.segment_at(self.diagnostic.start)

    @cached_property
    def path(self) -> list[Node]:
        """From the declaration down to the marked token."""
        return self.segment.node.path_to(self.diagnostic.finding.start)

    @property
    def reference(self) -> Reference | None:
        return next(
            (found for found in self.file.analysis.facts[self.segment].references if found.node in self.path), None
        )

    def innermost(self, *kinds: NodeKind) -> Node | None:
        return next((node for node in reversed(self.path) if node.kind in kinds), None)

    def span(self, node: Node, segment: Segment | None = None) -> Span:
        origin = self.file.document.start_of(segment or self.segment)
        return Span(origin + node.start, origin + node.end)

    def spelling(self, node: Node) -> str:
        return self.segment.text[node.start : node.end]

    def is_taken(self, name: str) -> bool:
        """Whether a new declaration of this name would clash. The compiler does not see a nested anchor."""
        index = self.file.analysis.index
        is_declared = any(not declared.nested for declared in index.declarations(name))
        return is_declared or index.imported(name) is not None or name in self.file.analysis.linkage.homes
