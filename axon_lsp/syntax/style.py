"""A file's own indent and line ends."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from axon_lsp.syntax.document import Document

DEFAULT_INDENT = "    "

_USUAL_INDENTS = ("\t", "  ", "   ", DEFAULT_INDENT, " " * 8)
_MOST_SAMPLED = 200


class Style(NamedTuple):
    indent: str
    newline: str


def style_of(document: Document, indent: str | None = None) -> Style:
    return Style(indent or _usual_indent(document), _usual_line_end(document.text))


def has_line_break(text: str) -> bool:
    return "\n" in text or "\r" in text


def margin_at(text: str, offset: int) -> str | None:
    """The indent before `offset`; None if something else precedes it on its line."""
    start = offset
    while start and text[start - 1] in " \t":
        start -= 1
    return text[start:offset] if not start or text[start - 1] in "\r\n\ufeff" else None


def _usual_line_end(text: str) -> str:
    """CR alone does not end a `//` comment, so it never takes the place of an LF."""
    if feeds := text.count("\n"):
        return "\r\n" if 2 * text.count("\r\n") > feeds else "\n"
    return "\r" if "\r" in text else "\n"


def _usual_indent(document: Document) -> str:
    """How much further in than its keyword a declaration's first item stands."""
    votes: Counter[str] = Counter()
    for segment in islice((s for s in document.segments if s.node.items and not s.faults), _MOST_SAMPLED):
        origin = document.start_of(segment)
        outer = margin_at(document.text, origin + segment.node.start)
        inner = margin_at(document.text, origin + segment.node.items[0].start)
        if outer is not None and inner is not None and inner.removeprefix(outer) in _USUAL_INDENTS:
            votes[inner.removeprefix(outer)] += 1
    return votes.most_common(1)[0][0] if votes else DEFAULT_INDENT
