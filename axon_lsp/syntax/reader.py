"""The state of one attempt at one declaration. parsimonious passes it along where it would pass the text."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from axon_lsp.language import words
from axon_lsp.syntax.limits import MAX_DECLARATION_TOKENS, MAX_SWALLOWED_DECLARATIONS
from axon_lsp.syntax.spares import Stretch
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Fault, Node

Expression = Any
"""parsimonious has no type annotations."""


class Match:
    """Stands in for a parsimonious node where ours is already built. `node` is None for punctuation."""

    __slots__ = ("end", "node", "start")

    def __init__(self, start: int, end: int, node: Node | None) -> None:
        self.start = start
        self.end = end
        self.node = node


class Mismatch(Exception):
    """A failure past a cut."""


class GaveUp(Exception):
    """The strict attempt met one of the limits."""


class TooManyFaults(Exception):
    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults


class TooDeep(Exception):
    def __init__(self, token: Token) -> None:
        self.token = token


class Recovering(Protocol):
    """What the grammar's expressions ask and tell the second attempt, which `recovery.py` makes."""

    matched: dict[int, Match]
    attempted: dict[int, list[Expression]]

    def expect(self, token: Token, expected: tuple[str, ...]) -> None: ...
    def ends_item(self, token: Token) -> bool: ...
    def closes_skipped(self, opener: Token, token: Token) -> bool: ...
    def read_body(self, rule: Expression, opener: Token, offset: int, items: list[Node]) -> int: ...


class Reader:
    def __init__(self, text: str, origin: int, indent: int, lex: Callable[[int], Token]) -> None:
        self.text = text
        self.origin = origin
        """The segment's start, to which nodes are relative."""
        self.indent = indent
        self.lex = lex
        self.tokens: dict[int, Token] = {}
        self.depth = 0
        self.recovery: Recovering | None = None
        """Absent in the strict attempt, which is exactly the compiler's reading and stops at the first failure."""
        self.holds_anchor = False
        self.spares: Mapping[int, Stretch] = {}
        """By their start, statements that the strict attempt need not read."""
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
