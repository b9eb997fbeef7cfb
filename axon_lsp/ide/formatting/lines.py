"""Where a declaration's lines break, and how far in each one starts."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, pairwise
from typing import NamedTuple

from axon_lsp.ide.formatting.outline import outline_of
from axon_lsp.ide.formatting.spacing import spaces
from axon_lsp.syntax.style import has_line_break
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Node, Segment

LONGEST_LINE = 100
"""Not counting the indent. A wider `run` gets a line for each clause, and a wider body a line for each item."""

_OPENERS = {")": "(", "]": "[", "}": "{"}


class Break(Enum):
    NEVER = auto()
    AS_WRITTEN = auto()
    ALWAYS = auto()
    WITH_BLANK_LINE = auto()


class Place(NamedTuple):
    """Where a token should go."""

    token: Token
    line_break: Break
    level: int
    """Of indentation, should it start a line."""
    spaced: bool = True
    """From the token before, should it not."""
    at_edge: bool = False
    """It follows an opening bracket or is a closing one, so no blank line comes before it."""
    closes: bool = False
    body: int | None = None
    """The offset of the body of which it starts an item."""


@dataclass
class _Bracket:
    opener: Token
    level: int
    """That of its closer."""
    end: int | None = None
    """Only a body's is known. Text that the compiler skips need not be balanced."""
    expands: bool = False
    keeps_inline: bool = False


class Lines:
    """Give `place` a segment's tokens in order, and `start_line` the level of each line that is really started."""

    def __init__(self, segment: Segment, tokens: list[Token], level: int) -> None:
        self._text = segment.text
        self._tokens = tokens
        self._outline = outline_of(segment.node, segment.text)
        self._spaced = list(spaces(tokens, self._outline))
        self._columns = list(
            accumulate((len(t.text) + s for t, s in zip(tokens, self._spaced, strict=True)), initial=0)
        )
        self._level = self._line_level = level
        self._open: list[_Bracket] = []
        self._bodies: list[_Bracket] = []
        self._clauses: dict[int, Break] = {}

    def start_line(self, level: int) -> None:
        self._line_level = level

    def places(self) -> Iterator[Place]:
        for at, token in enumerate(self._tokens):
            if run := self._outline.runs.get(token.start):
                self._clauses.update(dict.fromkeys((c.start for c in run.all("clause")), self._clause_break(run)))
            place = self._place(token, self._tokens[at - 1], self._spaced[at]) if at else None
            yield place or Place(token, Break.ALWAYS, self._level)
            if token.text in ("(", "[", "{") and (token.start in self._outline.bodies or not self._is_stray(token)):
                self._enter(token, self._tokens[at - 1])

    def _is_stray(self, token: Token) -> bool:
        return token.text == "{" and token.start in self._outline.items and token.start not in self._outline.zones

    def _place(self, token: Token, previous: Token, spaced: bool) -> Place:
        outline, body = self._outline, self._bodies[-1] if self._bodies else None
        if body and token.end == body.end:
            self._leave_all_within(body)
            self._open.pop()
            self._bodies.pop()
            line_break = Break.ALWAYS if body.expands and previous is not body.opener else Break.NEVER
            return Place(token, line_break, body.level, spaced, at_edge=True, closes=True)
        is_item = outline.items.get(token.start)
        if body and is_item:
            self._leave_all_within(body)
        inner = self._open[-1] if self._open else None
        if inner and inner.end is None and _OPENERS.get(token.text) == inner.opener.text:
            self._open.pop()
            line_break = Break.NEVER if previous is inner.opener else Break.AS_WRITTEN
            return Place(token, line_break, inner.level, spaced, at_edge=True, closes=True)

        level = inner.level + 1 if inner else self._level
        at_edge = inner is not None and previous is inner.opener
        if body and inner is body and is_item is not None:
            forced = body.expands and (is_item or at_edge)
            return Place(token, Break.ALWAYS if forced else Break.AS_WRITTEN, level, spaced, at_edge, body=body.end)
        opens_body = token.start in outline.bodies or (token.text == "{" and token.start in outline.zones)
        if inner is body and not (opens_body or token.start in outline.at_item_level):
            level += 1
        joined = (opens_body and previous.text not in ("[", ",")) or token.text in (",", ":")
        if joined or token.start in outline.joined or token.start in outline.call_parentheses:
            return Place(token, Break.NEVER, level, spaced)
        return Place(token, self._clauses.get(token.start, Break.AS_WRITTEN), level, spaced, at_edge)

    def _leave_all_within(self, body: _Bracket) -> None:
        while self._open[-1] is not body:
            self._open.pop()

    def _enter(self, opener: Token, previous: Token) -> None:
        node, outer = self._outline.bodies.get(opener.start), self._open[-1] if self._open else None
        if node is None:
            self._open.append(_Bracket(opener, self._line_level))
            return
        # Under a header of several lines, the `}` lines up with the first.
        level = self._line_level if outer and outer.end is None else outer.level + 1 if outer else self._level
        is_value = previous.text in (":", "[", ",") or opener.start in self._outline.import_lists
        may_stay = is_value or self._width(self._outline.owners[opener.start]) <= LONGEST_LINE
        inline = bool(self._bodies and self._bodies[-1].keeps_inline) or (
            may_stay and not has_line_break(self._text[node.start : node.end])
        )
        self._bodies.append(_Bracket(opener, level, node.end, expands=not inline, keeps_inline=inline))
        self._open.append(self._bodies[-1])

    def _width(self, node: Node) -> int:
        """Were it formatted on one line, with no comments."""
        first, stop = (bisect_left(self._tokens, at, key=lambda token: token.start) for at in (node.start, node.end))
        return self._columns[stop] - self._columns[first] - self._spaced[first]

    def _clause_break(self, run: Node) -> Break:
        """All the clauses go on lines of their own, or none does."""
        gaps = (
            self._text[before.end : clause.start]
            for before, clause in pairwise(run.children)
            if clause.kind == "clause"
        )
        return Break.ALWAYS if self._width(run) > LONGEST_LINE or any(map(has_line_break, gaps)) else Break.NEVER
