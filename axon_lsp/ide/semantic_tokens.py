"""What each token of a segment is, for colouring.

A name takes its colour from the place where it stands, and not from its declaration. So a segment's tokens depend on
that segment alone and can be kept, except for the names in an import list.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.facts import Facts
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.ide.global_names import meaning, mentions
from axon_lsp.ide.local_names import argument_labels, local_scopes, name_span
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.data import catalog
from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Segment

_LINE = re.compile(r"[^\r\n]+")
_BY_TOKEN = {
    **dict.fromkeys(("KEYWORD", "BOOL"), "keyword"),
    **dict.fromkeys(("INT", "FLOAT", "DUR"), "number"),
    "STR": "string",
    "COMMENT": "comment",
}
_BY_NODE = {
    **dict.fromkeys(("keyword", "allow_downgrade", "flag", "move"), "keyword"),
    **dict.fromkeys(("value", "effect", "dialect", "framing"), "enumMember"),
    **dict.fromkeys(("error_name", "column_type"), "type"),
    **dict.fromkeys(("operation", "method"), "function"),
    "key": "property",
    "module_path": "namespace",
}
_BY_DECLARATION = {"type": "type", **dict.fromkeys(("flow", "tool", "compute", "agent", "lambda"), "function")}
_DECLARED = ("declaration",)
_BUILT_IN = ("defaultLibrary",)


class SemanticToken(NamedTuple):
    """On one line. Its span is relative to the segment; its type and modifiers are of `token_legend`."""

    start: int
    end: int
    type: str
    modifiers: tuple[str, ...] = ()


def depends_on_other_files(analysis: FileAnalysis) -> set[Segment]:
    return {segment for segment, _ in analysis.index.subjects("import")}


def segment_tokens(analysis: FileAnalysis, segment: Segment) -> Iterator[SemanticToken]:
    """In order, and without overlaps."""
    text = segment.text
    if len(text) > MAX_DOCUMENT_SIZE:
        return
    facts = analysis.facts[segment]
    # Each source knows more than the one before it.
    known = {
        t.start: t for t in (*_words(segment), *_catalog_values(facts), *_globals(analysis, facts), *_locals(facts))
    }
    pending = sorted(known, reverse=True)
    for token in tokens_and_comments(text, segment.cuts):
        plain, offset = _BY_TOKEN.get(token.kind), token.start
        while pending and pending[-1] < token.end:
            inner = known[pending.pop()]
            if inner.start >= offset and inner.end > inner.start:
                yield from _by_line(text, offset, inner.start, plain)
                offset = min(inner.end, token.end)
                yield from _by_line(text, inner.start, offset, inner.type, inner.modifiers)
        yield from _by_line(text, offset, token.end, plain)


def _by_line(text: str, start: int, end: int, kind: str | None, modifiers: tuple[str, ...] = ()) -> list[SemanticToken]:
    if kind is None or start >= end:
        return []
    return [SemanticToken(*line.span(), kind, modifiers) for line in _LINE.finditer(text, start, end)]


def _words(segment: Segment) -> Iterator[SemanticToken]:
    for parent in segment.node.walk():
        for node in parent.children:
            if node.token not in ("ID", "KEYWORD"):
                continue
            kind = _BY_NODE.get(node.kind)
            is_key = parent.kind == "field" and node is parent.children[0] and node.text not in ("step", "listen")
            if parent.kind == "module_path":
                kind = "namespace"
            elif is_key or (node.kind == "word" and segment.text[node.start - 1] == "."):
                kind = "property"
            elif node.kind == "value" and node.text in ("raise", "fallback") and len(parent.children) > 2:
                kind = "keyword"
            if kind:
                yield SemanticToken(node.start, node.end, kind)


def _catalog_values(facts: Facts) -> Iterator[SemanticToken]:
    for record in facts.records:
        for field in record.node.fields:
            spec = record.spec.fields.get(field.text)
            is_policy = record.spec.name == "anchor" and field.text in CATALOG_FIELDS
            built_in = entries(field.text) if is_policy else spec.values if spec else ()
            for value in field.all("value"):
                if value.text in built_in and value.token != "STR" and value.text not in ("raise", "fallback"):
                    yield SemanticToken(value.start, value.end, "enumMember", _BUILT_IN)


def _globals(analysis: FileAnalysis, facts: Facts) -> Iterator[SemanticToken]:
    expected = {name_span(node)[0]: target.kinds[0] for node, target, _ in facts.references}
    for mention in mentions(facts):
        modifiers: tuple[str, ...] = ()
        if mention.role == "read":
            continue
        if mention.role == "use":
            kind = mention.only_kind or expected.get(mention.start, "")
            modifiers = _BUILT_IN if kind == "type" and mention.name in catalog("builtin_type") else ()
        else:
            found = meaning(analysis, mention)
            kind = found[1].kind if found else ""
            modifiers = _DECLARED if mention.declared else ()
        yield SemanticToken(mention.start, mention.end, _BY_DECLARATION.get(kind, "class"), modifiers)


def _locals(facts: Facts) -> Iterator[SemanticToken]:
    for scope in local_scopes(facts.segment):
        for name, places in scope.places.items():
            resolved = scope.resolved(name)
            for place, binding in resolved:
                kind = "parameter" if binding.kind == "parameter" else "variable"
                yield SemanticToken(place.start, place.end, kind, _DECLARED if place.kind else ())
            # The runtime leaves an unknown `$name` in a string as it is written.
            for place in () if resolved else places:
                if name in scope.tools:
                    yield SemanticToken(place.start, place.end, "function")
                elif not place.in_string:
                    yield SemanticToken(place.start, place.end, "variable")
    for run in facts.nodes("run"):
        yield from (SemanticToken(label.start, label.end, "parameter") for label in argument_labels(facts.segment, run))
