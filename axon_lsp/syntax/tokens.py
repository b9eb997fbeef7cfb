"""The lexer. It works on demand from any offset, and remembers how far it has read."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

import regex

from axon_lsp.language import words

BYTE_ORDER_MARK = "\ufeff"

_TOKEN_PATTERN = r"""
    (?: [ \t\r\n]++ | //[^\n]*+ )*+
    (?: (?P<ID>    [\p{Alphabetic}_] [\p{Alphabetic}\p{N}_]*+ )
      | (?P<OPEN_COMMENT> /\* )
      | (?P<STR>   " [^"\\]*+ (?: \\. [^"\\]*+ )*+ " )
      | (?P<DUR>   -? [0-9]++ (?: \.[0-9]++ )? (?: ms | [smhd] ) (?! [\p{Alphabetic}] ) )
      | (?P<FLOAT> -? [0-9]++ \. [0-9]++ )
      | (?P<INT>   -? [0-9]++ (?! \.(?!\.) ) )
      | (?P<PUNCT> -> | \.\. | [=!<>]= | -(?![0-9]) | [{}()\[\]:,.?@<>=+*/%] )
      | (?P<BAD>   -? [0-9]++ \. | \\["\\] | . )
      | (?P<EOF>   \Z ) )
    """
_TOKEN = regex.compile(_TOKEN_PATTERN, regex.VERBOSE | regex.DOTALL)
# `re` has no Unicode properties, but is twice as quick, and most programs are ASCII.
_ASCII_TOKEN = re.compile(
    _TOKEN_PATTERN.replace(r"\p{Alphabetic}", "A-Za-z").replace(r"\p{N}", "0-9"), re.VERBOSE | re.DOTALL
)
_COMMENT = regex.compile(r"//[^\n]*+|/\*.*?\*/", regex.DOTALL)
_ESCAPE = regex.compile(r"\\(.)", regex.DOTALL)
_LOOKAHEAD = 3
"""The most characters past a token that decide where it ends, as in `5msec`."""


class Token:
    """`kind` is ID, KEYWORD, BOOL, STR, INT, FLOAT, DUR, PUNCT, BAD, EOF, or COMMENT."""

    __slots__ = ("end", "indent", "is_key", "kind", "leads", "line", "previous", "start", "text", "within")

    # Recovery alone reads the layout, and `extent.py` fills it in.
    line: int
    indent: int
    """Of the token's line."""
    leads: bool
    """It is the first on its line."""
    is_key: bool
    """It stands where a value should, but is plainly the key of the next field."""
    previous: "Token | None"
    within: "Token | None"
    """The innermost `(` or `[` still open."""

    def __init__(self, kind: str, text: str, start: int, end: int) -> None:
        self.kind = kind
        self.text = text
        self.start = start
        self.end = end

    @property
    def value(self) -> str:
        """The text, or the content of a string."""
        if self.kind != "STR":
            return self.text
        content = self.text[1:-1].replace("\r\n", "\n")
        if "\\" not in content:
            return content
        return _ESCAPE.sub(lambda escape: {"n": "\n", "t": "\t"}.get(escape[1], escape[1]), content)


class Source:
    """A text, with what lexers at different offsets would each have to search for."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def last_comment_close(self) -> int:
        return self.text.rfind("*/")


class Lexer:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.reach = 0
        self._reserved = words.reserved()
        self._match = _ASCII_TOKEN.match if self.text.isascii() else _TOKEN.match

    def lex(self, offset: int) -> Token:
        """The first token at or after `offset`."""
        text = self.text
        if offset == 0 and text.startswith(BYTE_ORDER_MARK):
            offset = 1
        while True:
            found = self._match(text, offset)
            assert found and found.lastgroup
            kind = found.lastgroup
            start, end = found.span(kind)
            if kind != "OPEN_COMMENT":
                break
            if end > self.source.last_comment_close:
                self.reach = len(text) + 1
                return Token("BAD", "/*", start, end)
            offset = text.index("*/", end) + 2
        spelling = text[start:end]
        if kind == "ID":
            if spelling in self._reserved:
                kind = "KEYWORD"
            elif spelling in ("true", "false"):
                kind = "BOOL"
        elif spelling == '"':
            self.reach = len(text) + 1
        if end + _LOOKAHEAD > self.reach:
            self.reach = end + _LOOKAHEAD
        return Token(kind, spelling, start, end)


def tokens_and_comments(text: str, cuts: Mapping[int, int] | None = None, offset: int = 0) -> Iterator[Token]:
    """Everything in a segment's text but space. `cuts` are the segment's own, and `offset` is between two tokens."""
    lexer = Lexer(Source(text))
    while True:
        token = lexer.lex(offset)
        if cuts and token.start in cuts:
            end = cuts[token.start]
            kind = "COMMENT" if token.text in ("#", "/*") else "STR"
            token = Token(kind, text[token.start : end], token.start, end)
        if "/" in text[offset : token.start]:
            for comment in _COMMENT.finditer(text, offset, token.start):
                spelling = comment[0].rstrip("\r")
                yield Token("COMMENT", spelling, comment.start(), comment.start() + len(spelling))
        if token.kind == "EOF":
            return
        yield token
        offset = token.end


def is_name(text: str) -> bool:
    """Whether `text` can name a declaration."""
    token = Lexer(Source(text)).lex(0)
    return token.kind == "ID" and token.text == text
