"""The places where a segment writes the name of a declaration, and the declaration that each one means."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from axon_lsp.analysis.facts import Declared, Facts
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.index import imports_of
from axon_lsp.ide.local_names import local_scopes, name_span, unparsed_header
from axon_lsp.syntax.tree import Node


class Mention(NamedTuple):
    """Its span is relative to the segment."""

    name: str
    start: int
    end: int
    role: Literal["declaration", "import", "use"] = "use"
    only_kind: str | None = None
    """Any word may stand here, and it means a declaration only if that is of this kind."""

    def can_mean(self, declared: Declared) -> bool:
        return self.only_kind in (None, declared.kind)


def mentions(facts: Facts) -> Iterator[Mention]:
    """In no order."""
    for declared in facts.declared:
        if not declared.implied:
            yield Mention(declared.name, *name_span(declared.name_node), "declaration")
    for imported in imports_of(facts):
        yield Mention(imported.name, imported.node.start, imported.node.end, "import")
    for node, target, _ in facts.references:
        yield Mention(node.text, *name_span(node), only_kind="type" if target.unresolved == "open" else None)
    for subject in facts.subjects:
        for node, role in unparsed_header(facts.segment, subject.node):
            if role == "type":
                yield Mention(node.text, node.start, node.end, only_kind="type")
        if subject.key in ("topology", "corpus"):
            yield from (Mention(node.text, *name_span(node)) for node in _graph_ends(subject.node))
    if any(reference.node.kind == "tool_ref" for reference in facts.references):
        for scope in local_scopes(facts.segment):
            for tool in scope.tools:
                if not scope.bindings(tool):
                    yield from (Mention(*read[:3], only_kind="tool") for read in scope.places.get(tool, ()))


def _graph_ends(declaration: Node) -> Iterator[Node]:
    """The `A` and `B` of a topology's `A -> B : Session`, and of a corpus's `cite(A, B, 0.9)`."""
    for node in declaration.walk():
        if node.kind == "edge":
            yield from node.children[:2]
        elif node.kind == "relation":
            yield from node.children[1:3]


def meaning(analysis: FileAnalysis, name: str) -> tuple[FileAnalysis, Declared] | None:
    """As `resolve`, but also a name that the file reaches and does not list: linked modules share one namespace."""
    if found := analysis.resolve(name):
        return found
    home = None if analysis.index.imported(name) else analysis.linkage.homes.get(name)
    return analysis.linkage.modules[home[0]].resolve(name) if home else None
