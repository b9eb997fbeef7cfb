"""The state of one attempt at one declaration. parsimonious passes it along where it would pass the text."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from axon_lsp.language import words
from axon_lsp.syntax.limits import MAX_DECLARATION_TOKENS, MAX_SWALLOWED_DECLARATIONS
from axon_lsp.syntax.tokens import Token

if TYPE_CHECKING:
    from axon_lsp.syntax.recovery import Recovery


class Mismatch(Exception):
    """A failure past a cut."""


class GaveUp(Exception):
    """The strict attempt met one of the limits."""


class TooDeep(Exception):
    def __init__(self, token: Token) -> None:
        self.token = token


class Reader:
    def __init__(self, text: str, origin: int, indent: int, lex: Callable[[int], Token]) -> None:
        self.text = text
        self.origin = origin
        """The segment's start, to which nodes are relative."""
        self.indent = indent
        self.lex = lex
        self.tokens: dict[int, Token] = {}
        self.depth = 0
        self.recovery: Recovery | None = None
        """Absent in the strict attempt, which is exactly the compiler's reading and stops at the first failure."""
        self.holds_anchor = False
        self._swallowed: set[int] = set()

    def __len__(self) -> int:
        # parsimonious stops repeating at the end of its input; our tokens say where that is.
        return sys.maxsize

    def token(self, offset: int) -> Token:
        token = self.tokens.get(offset)
        if token is None:
            if len(self.tokens) > MAX_DECLARATION_TOKENS:
                raise GaveUp
            token = self.tokens[offset] = self.lex(offset)
        return token

    def at_anchor(self, token: Token) -> bool:
        """Whether `anchor Name {` starts here."""
        if token.text != "anchor":
            return False
        name = self.token(token.end)
        return name.kind == "ID" and self.token(name.end).text == "{"

    def swallow(self, token: Token, offset: int) -> None:
        """Note a keyword, lexed from `offset`, that the grammar passes over unread."""
        if self.recovery is not None or token.text not in words.top_level() or self.token(token.end).kind != "ID":
            return
        line_start = self.text.rfind("\n", offset, token.start) + 1
        outdented = line_start > 0 and token.start - line_start <= self.indent
        if outdented or token.text == self.token(self.origin).text:
            self._swallowed.add(token.start)
            if len(self._swallowed) > MAX_SWALLOWED_DECLARATIONS:
                raise GaveUp
