"""The outline of a file, and the search for a name across the workspace."""

import heapq
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from axon_lsp.analysis.facts import Facts, bound_anchors, flow_name
from axon_lsp.ide.global_names import segments_holding
from axon_lsp.ide.local_names import local_scopes, name_span
from axon_lsp.ide.segment_cache import SegmentCache
from axon_lsp.syntax.tree import Node
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

MOST_MATCHES = 1000
"""Editors ask again with each key, so a longer list would only slow the typing."""


class Entry(NamedTuple):
    name: str
    kind: str
    """A declaration's keyword, the kind of a local name, or `run`, `member` or `operation`."""
    detail: str
    span: tuple[int, int]
    name_span: tuple[int, int]
    children: tuple["Entry", ...] = ()


class Match(NamedTuple):
    name: str
    kind: str
    file: SourceFile
    name_span: tuple[int, int]
    container: str | None = None


_outlines: SegmentCache[tuple[Entry, ...]] = SegmentCache()


def outline(file: SourceFile) -> list[tuple[int, Entry]]:
    """Each top-level entry, with the offset to which all spans in it are relative."""
    analysis = file.analysis
    by_segment = _outlines.all(analysis, lambda segment: _entries(analysis.facts[segment]))
    return [(file.document.start_of(segment), entry) for segment, entries in by_segment.items() for entry in entries]


def _entries(facts: Facts) -> tuple[Entry, ...]:
    found = [
        _entry(declared.name_node, declared.kind, declared.node, _describe(declared.node))
        for declared in facts.declared
        if not declared.implied
    ]
    for scope in local_scopes(facts.segment):
        for place in (place for places in scope.places.values() for place in places):
            if place.binder and place.kind in ("parameter", "step", "let") and scope.owner.kind != "signature":
                detail = _type_of(place.binder) or place.kind
                span = place.binder.start, place.binder.end
                found.append(Entry(place.name, place.kind, detail, span, (place.start, place.end)))
    for node in facts.segment.node.walk():
        if node.kind in ("member", "signature") and node.children:
            kind = "member" if node.kind == "member" else "operation"
            found.append(_entry(node.children[0], kind, node, _type_of(node)))
        elif node.kind == "run" and (flow := node.child("flow_ref")):
            anchors = ", ".join(anchor.text for anchor in bound_anchors(node))
            found.append(_entry(flow, "run", node, anchors and f"[{anchors}]")._replace(name=f"run {flow_name(node)}"))
    # VS Code drops a whole outline for one blank name.
    return _nest(sorted((entry for entry in found if entry.name.strip()), key=lambda e: (e.span[0], -e.span[1])))


def _entry(name: Node, kind: str, node: Node, detail: str) -> Entry:
    return Entry(name.text, kind, detail, (node.start, node.end), name_span(name))


def _describe(declaration: Node) -> str:
    if declaration.text == "anchor" and (rule := declaration.text_of("require")):
        return f"anchor: {rule}"
    result = _type_of(declaration)
    return f"{declaration.text} -> {result}" if result else declaration.text


def _type_of(node: Node) -> str:
    written = (node.field("output") or node if node.kind == "step" else node).child("type")
    return written.text if written else ""


def _nest(entries: list[Entry]) -> tuple[Entry, ...]:
    """`entries` are in the order of the text, each before those that it holds."""
    roots: list[Entry] = []
    for entry in reversed(entries):
        children = []
        while roots and roots[-1].span[1] <= entry.span[1]:
            children.append(roots.pop())
        roots.append(entry._replace(children=tuple(children)))
    return tuple(reversed(roots))


def search(workspace: Workspace, query: str) -> list[Match]:
    """Declarations whose names hold the query's letters in order, best first; then local names that are the query."""
    query = query.strip()
    wanted = query.casefold()
    in_order = re.compile("".join(f"[^{re.escape(letter)}]*+{re.escape(letter)}" for letter in wanted))
    files = workspace.known_files()

    def rank(candidate: tuple[str, SourceFile]) -> tuple[bool, bool, bool, str]:
        name = candidate[0].casefold()
        return name != wanted, not name.startswith(wanted), wanted not in name, name

    candidates = ((n, file) for file in files for n in file.analysis.index.names() if in_order.match(n.casefold()))
    found = []
    for name, file in heapq.nsmallest(MOST_MATCHES, candidates, key=rank):
        for declared in file.analysis.index.declarations(name):
            if name.strip() and not declared.implied:
                base, (start, end) = file.document.start_of(declared.segment), name_span(declared.name_node)
                found.append(Match(name, declared.kind, file, (base + start, base + end)))
    local = (match for file in files if query and query in file.text for match in _locals_named(file, query))
    return [*found, *islice(local, max(MOST_MATCHES - len(found), 0))][:MOST_MATCHES]


def _locals_named(file: SourceFile, name: str) -> Iterator[Match]:
    for segment in segments_holding(file.document, name):
        base = file.document.start_of(segment)
        for scope in local_scopes(segment):
            for first in scope.bindings(name)[:1]:
                owner = scope.owner.name
                span = base + first.start, base + first.end
                yield Match(name, first.kind or "", file, span, owner.text if owner else None)
