"""The word at an offset, and the tokens of the one declaration that it stands in or follows."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex

from axon_lsp.language import words
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.tokens import Token, tokens_and_comments
from axon_lsp.syntax.tree import Segment

_WORD_BEFORE = regex.compile(r"(?r)\w*+")
_WORD_AFTER = regex.compile(r"\w*+")
_LINE_BEFORE = regex.compile(r"(?r)[^\r\n]*+")
_INDENT_BEFORE = regex.compile(r"(?r)(?<![^\r\n])[ \t]*+")
_BLANK_LINE_BEFORE = regex.compile(r"(?r)\n[ \t\r]*+\n[ \t]*+")
_NEXT_ON_LINE = regex.compile(r"[ \t]*+(//|[^\r\n]?)")
_PIECES_NEAR = 2
_CLOSING_QUOTES = "\"'`“”‘’»"


@dataclass(frozen=True)
class Cursor:
    """Offsets are the document's. Those of tokens are relative to `base`."""

    text: str
    start: int
    offset: int
    end: int
    """The word runs from `start` to `end`, and may be empty."""
    segment: Segment
    base: int
    before: list[Token]
    after: list[Token]

    @property
    def typed(self) -> str:
        return self.text[self.start : self.offset]

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @property
    def previous(self) -> str:
        return self.before[-1].text if self.before else ""

    @cached_property
    def next_on_line(self) -> str:
        """The character that follows the word, past spaces; empty if only a comment does."""
        found = _NEXT_ON_LINE.match(self.text, self.end)
        return found[1] if found and found[1] != "//" else ""

    @property
    def is_in_number(self) -> bool:
        """After the point of one, which asks for completion as any dot does."""
        return self.text.endswith(".", 0, self.start) and self.previous not in (".", "..")

    @property
    def colon_follows(self) -> bool:
        return bool(self.after) and self.after[0].text == ":"

    @cached_property
    def indent(self) -> int | None:
        """None unless the word is the first on its line."""
        return _leading_indent(self.text, self.start)

    @property
    def follows_blank_line(self) -> bool:
        return bool(_BLANK_LINE_BEFORE.match(self.text, 0, self.start))

    @cached_property
    def keys_in_body(self) -> set[str]:
        """Those written between the braces around the cursor, other than the word itself."""
        keys = set()
        for tokens, step in ((self.before, -1), (self.after, 1)):
            depth = 0
            for at in range(len(tokens))[::step]:
                depth += step * ((tokens[at].text == "{") - (tokens[at].text == "}"))
                if depth < 0:
                    break
                if not depth and at + 1 < len(tokens) and tokens[at + 1].text in (":", "{"):
                    keys.add(tokens[at].text)
        return keys

    def leads(self, token: Token) -> bool:
        return _leading_indent(self.text, self.base + token.start) is not None

    def indent_of(self, token: Token) -> int:
        """Of the token's line."""
        found = _LINE_BEFORE.match(self.text, 0, self.base + token.start)
        return len(found[0]) - len(found[0].lstrip()) if found else 0

    def is_under(self, token: Token) -> bool:
        """Whether the layout makes the word a continuation of what `token` opens."""
        return self.indent is None or self.indent > self.indent_of(token)


def cursor_at(document: Document, offset: int) -> Cursor:
    text = document.text
    head, tail = _WORD_BEFORE.match(text, 0, offset), _WORD_AFTER.match(text, offset)
    assert head and tail
    start, end = head.start(), tail.end()
    segment = document.segment_at(start)
    if segment.index and document.start_of(segment) + segment.node.start >= start:
        segment = document.segments[segment.index - 1]
    base = document.start_of(segment)
    code = [token for token in _tokens(segment, start - base) if token.kind not in ("COMMENT", "BAD")]
    before = [token for token in code if base + token.end <= start]
    after = [token for token in code if base + token.start >= end]
    cursor = Cursor(text, start, offset, end, segment, base, before, after)
    del before[: _last_declaration(cursor)]
    return cursor


def is_in_prose(document: Document, offset: int) -> bool:
    """In a string or a comment. One that lacks its closer takes the rest of its line."""
    segment = document.segment_at(offset)
    line = _LINE_BEFORE.match(document.text, 0, offset)
    assert line
    # What is cut off an unclosed string may lie in the next segment.
    for holder in document.segments[max(segment.index - 1, 0) : segment.index + 1]:
        base = document.start_of(holder)
        if base + len(holder.text) < line.start():
            continue
        for token in _tokens(holder, offset - base):
            if token.kind not in ("STR", "COMMENT") or base + token.start >= offset:
                continue
            if offset < base + token.end or (base + token.start >= line.start() and _is_open(token, holder)):
                return True
    return False


def _is_open(token: Token, segment: Segment) -> bool:
    if token.kind == "COMMENT":
        return not (token.text.startswith("/*") and token.text.endswith("*/"))
    is_cut = token.start in (segment.cuts or ())
    return is_cut and (len(token.text) == 1 or token.text[-1] not in _CLOSING_QUOTES or token.text[-2] == "\\")


def _tokens(segment: Segment, offset: int) -> tuple[Token, ...]:
    """In a long flow, less the whole statements far from `offset`, which have no bearing on what may stand there."""
    left_out = []
    for pieces in segment.stretches:
        at = bisect_left(pieces, offset, key=lambda piece: piece.node.end)
        for first, stop in ((0, at - _PIECES_NEAR), (at + _PIECES_NEAR, len(pieces))):
            if first < stop:
                left_out.append((pieces[first].node.start, pieces[stop - 1].node.end))
    return _tokens_outside(segment, tuple(left_out))


@lru_cache(maxsize=8)
def _tokens_outside(segment: Segment, spans: tuple[tuple[int, int], ...]) -> tuple[Token, ...]:
    if segment.kind == "junk" and segment.cuts is None:
        return ()
    tokens: list[Token] = []
    offset = 0
    for start, end in (*spans, (len(segment.text), 0)):
        for token in tokens_and_comments(segment.text, segment.cuts, offset):
            if token.start >= start:
                break
            tokens.append(token)
        offset = end
    return tuple(tokens)


def _leading_indent(text: str, start: int) -> int | None:
    found = _INDENT_BEFORE.match(text, 0, start)
    return len(found[0]) if found else None


def _last_declaration(cursor: Cursor) -> int:
    """With a `)` or a `}` lost, one declaration can parse on into the next, which the layout still shows."""
    tokens, keywords = cursor.before, words.top_level()
    holds_statements = bool(tokens) and tokens[0].text in ("flow", "daemon", "savant")
    for at in range(len(tokens) - 2, 0, -1):
        token = tokens[at]
        if token.text in keywords and tokens[at + 1].kind == "ID" and cursor.leads(token):
            is_statement = holds_statements and token.text in words.documented("statements")
            if not is_statement and cursor.indent_of(token) <= cursor.indent_of(tokens[0]):
                return at
    return 0
