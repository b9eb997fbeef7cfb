"""The places where a segment writes the name of a declaration, and the declaration that each one means."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from axon_lsp.analysis.facts import Declared, Facts
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.index import imports_of
from axon_lsp.ide.local_names import local_scopes, name_span, unparsed_header
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Node, Segment


class Mention(NamedTuple):
    """Its span is relative to the segment."""

    name: str
    start: int
    end: int
    role: Literal["declaration", "import", "use", "read"] = "use"
    """A `read` stands where a local name could, as in `emit Outer(Inner)`, and the flow binds no such name."""
    only_kind: str | None = None
    """Any word may stand here, and it means a declaration only if that is of this kind."""
    declared: Declared | None = None
    module: str | None = None
    """What a declaration declares, and what an import is from."""

    def can_mean(self, declared: Declared) -> bool:
        return self.only_kind in (None, declared.kind)


def mentions(facts: Facts) -> Iterator[Mention]:
    """In no order."""
    for declared in facts.declared:
        if not declared.implied:
            yield Mention(declared.name, *name_span(declared.name_node), "declaration", declared=declared)
    for imported in imports_of(facts):
        yield Mention(imported.name, imported.node.start, imported.node.end, "import", module=imported.module)
    for node, target, _ in facts.references:
        yield Mention(
            node.text,
            *name_span(node),
            only_kind="type" if target.kinds == ("type",) and target.unresolved == "open" else None,
        )
    for subject in facts.subjects:
        for node, role in unparsed_header(facts.segment, subject.node):
            if role == "type":
                yield Mention(node.text, node.start, node.end, only_kind="type")
        if subject.key == "run" and subject.node.broken:
            yield from _left_in_broken_run(facts, subject.node)
        if subject.key in ("topology", "corpus"):
            yield from (Mention(node.text, *name_span(node)) for node in _graph_ends(subject.node))
    for scope in local_scopes(facts.segment):
        for name, places in scope.places.items():
            if not scope.bindings(name):
                reads = (place for place in places if name in scope.tools or not place.in_string)
                yield from (Mention(name, read.start, read.end, "read") for read in reads)


def _left_in_broken_run(facts: Facts, run: Node) -> Iterator[Mention]:
    """Past its fault a `run` has no clauses in the tree, but what it names there is still meant."""
    understood = {node.start for node in run.walk() if node.kind in ("keyword", "word", "use", "value")}
    understood.update(reference.node.start for reference in facts.references)
    for token in tokens_and_comments(facts.segment.text, facts.segment.cuts):
        if token.kind == "ID" and run.start < token.start < run.end and token.start not in understood:
            yield Mention(token.text, token.start, token.end)


def _graph_ends(declaration: Node) -> Iterator[Node]:
    """The `A` and `B` of a topology's `A -> B : Session`, and of a corpus's `cite(A, B, 0.9)`."""
    for node in declaration.walk():
        if node.kind == "edge":
            yield from node.children[:2]
        elif node.kind == "relation":
            yield from node.children[1:3]


def meaning(analysis: FileAnalysis, mention: Mention) -> tuple[FileAnalysis, Declared] | None:
    """The declaration that a mention means, and the file that holds it."""
    if mention.declared:
        return analysis, mention.declared
    name, module = mention.name, mention.module
    if module is None and (analysis.index.declaration(name) or analysis.index.imported(name)):
        found = analysis.resolve(name)
    else:
        # Linked modules share one namespace, so a name that the imports reach is meant even if none lists it.
        home = analysis.linkage.modules.get(module or analysis.linkage.homes.get(name, ("",))[0])
        declared = home.index.declaration(name) if home else None
        found = (home, declared) if home and declared else None
    return found if found and mention.can_mean(found[1]) else None


def segments_holding(document: Document, name: str) -> Iterator[Segment]:
    """Those in whose text a word ends with `name`: a quick search that leaves few trees to look at."""
    word = re.compile(rf"{re.escape(name)}(?!\w)")
    offset = 0
    while found := word.search(document.text, offset):
        segment = document.segment_at(found.start())
        yield segment
        offset = max(document.start_of(segment) + len(segment.text), found.end())
