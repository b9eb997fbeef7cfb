"""Semantic tokens. Each is encoded relative to the one before, so a segment's numbers serve until it is edited."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lsprotocol import types as lsp

from axon_lsp.ide.segment_cache import SegmentCache
from axon_lsp.ide.semantic_tokens import SemanticToken, depends_on_other_files, segment_tokens
from axon_lsp.ide.token_legend import TOKEN_MODIFIERS, TOKEN_TYPES
from axon_lsp.server.session import Session
from axon_lsp.server.view import TextView, View
from axon_lsp.syntax.lines import LineIndex
from axon_lsp.syntax.tree import Segment


class _Encoded(NamedTuple):
    """A segment's tokens, as though it were a file of its own."""

    data: list[int]
    last_line: int
    last_column: int


_by_encoding: dict[str, SegmentCache[_Encoded]] = defaultdict(SegmentCache)


def full(session: Session, params: lsp.SemanticTokensParams) -> dict[str, list[int]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    analysis, encoding = view.file.analysis, session.client.encoding

    def encode(segment: Segment) -> _Encoded:
        return _encode(segment, segment_tokens(analysis, segment), encoding)

    encoded = _by_encoding[encoding].all(analysis, encode)
    encoded.update({segment: encode(segment) for segment in depends_on_other_files(analysis)})
    return {"data": _join(view, encoded)}


def in_range(session: Session, params: lsp.SemanticTokensRangeParams) -> dict[str, list[int]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    document = view.file.document
    start, end = view.span(params.range)
    encoded = {}
    for segment in document.segments[document.segment_at(start).index : document.segment_at(end).index + 1]:
        base = document.start_of(segment)
        tokens = segment_tokens(view.file.analysis, segment)
        shown = (token for token in tokens if base + token.end > start and base + token.start < end)
        encoded[segment] = _encode(segment, shown, session.client.encoding)
    return {"data": _join(view, encoded)}


@cache
def _numbers(kind: str, modifiers: tuple[str, ...]) -> tuple[int, int]:
    return TOKEN_TYPES.index(kind), sum(1 << TOKEN_MODIFIERS.index(modifier) for modifier in modifiers)


def _encode(segment: Segment, tokens: Iterable[SemanticToken], encoding: str) -> _Encoded:
    own = TextView("", segment.text, LineIndex(segment.text), encoding)
    data: list[int] = []
    last_line = last_column = 0
    for start, end, kind, modifiers in tokens:
        line, column = own.line_and_column(start)
        step = column - last_column if line == last_line else column
        data += (line - last_line, step, own.width(segment.text[start:end]), *_numbers(kind, modifiers))
        last_line, last_column = line, column
    return _Encoded(data, last_line, last_column)


def _join(view: View, encoded: dict[Segment, _Encoded]) -> list[int]:
    """Only the first token of each segment depends on what comes before it."""
    joined: list[int] = []
    previous_line = previous_column = 0
    for segment, (data, last_line, last_column) in encoded.items():
        if not data:
            continue
        top, left = view.line_and_column(view.file.document.start_of(segment))
        line, column = top + data[0], data[1] + (0 if data[0] else left)
        first = len(joined)
        joined += data
        joined[first] = line - previous_line
        joined[first + 1] = column - previous_column if line == previous_line else column
        previous_line, previous_column = top + last_line, last_column + (0 if last_line else left)
    return joined
