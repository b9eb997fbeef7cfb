"""The statements of a long flow that an edit left alone, which the next parse takes over instead of reading them."""

from bisect import bisect_left
from dataclasses import dataclass

from axon_lsp.syntax.tokens import Lexer, Source
from axon_lsp.syntax.tree import Node, Piece, Segment

LOOKAHEAD = 3
"""No piece looks at more tokens than this to find that it has ended."""
_READ_BEFORE, _READ_AFTER = 1, 2
"""Recovery looks at the tokens around an item, so it reads this many pieces at each end of a stretch for itself."""


@dataclass(eq=False)
class Stretch:
    """Pieces that follow each other in one block."""

    pieces: list[Piece]
    origin: int
    """The offset in the edited text to which their nodes are relative."""
    home: Segment
    was_moved: bool = False

    @property
    def start(self) -> int:
        return self.origin + self.pieces[0].node.start

    @property
    def end(self) -> int:
        return self.origin + self.pieces[-1].node.end

    def nodes(self, origin: int) -> list[Node]:
        """Moves them, in place, into the segment at `origin`. Their home can then no longer be used."""
        if shift := self.origin - origin:
            self.origin, self.was_moved = origin, True
            for piece in self.pieces:
                for node in piece.nodes:
                    node.start += shift
                    node.end += shift
        return [piece.node for piece in self.pieces]


@dataclass(frozen=True, eq=False)
class Leap:
    """The middle of a tidy stretch, which recovery passes over once it has read the first piece."""

    stretch: Stretch
    end: int
    indent: int

    def nodes(self, origin: int) -> list[Node]:
        return self.stretch.nodes(origin)[_READ_BEFORE:-_READ_AFTER]


class Spares:
    def __init__(self) -> None:
        self.stretches: dict[int, Stretch] = {}
        """By their start."""

    def salvage(self, segment: Segment, origin: int, source: Source, start: int, end: int, growth: int) -> None:
        """Of the segment that stood at `origin` before `start:end` was edited, and the text became `source`."""
        for pieces in segment.stretches:
            before = bisect_left(pieces, start - origin, key=lambda piece: piece.node.end)
            while before and _reach_after(source, origin + pieces[before - 1].node.end) > start:
                before -= 1
            # The first piece after the edit may have been given another indent.
            after = bisect_left(pieces, end - origin, key=lambda piece: piece.node.start) + 1
            for stretch in (
                Stretch(pieces[:before], origin, segment),
                Stretch(pieces[after:], origin + growth, segment),
            ):
                if stretch.pieces:
                    self.stretches[stretch.start] = stretch

    def has_spoilt(self, index: int) -> bool:
        """Whether an attempt that read on too far took pieces from the old segment at `index`, or a later one."""
        return any(stretch.was_moved and stretch.home.index >= index for stretch in self.stretches.values())

    def series(self) -> dict[Node, list[Piece]]:
        """The pieces as a tree may now hold them, by the first: all of a stretch, or what a leap passed over."""
        whole = [stretch.pieces for stretch in self.stretches.values()]
        middles = [pieces[_READ_BEFORE:-_READ_AFTER] for pieces in whole]
        return {pieces[0].node: pieces for pieces in (*whole, *middles) if pieces}

    def leaps(self) -> dict[int, Leap]:
        """By the offset from which each is taken."""
        leaps = {}
        for stretch in self.stretches.values():
            pieces, origin = stretch.pieces, stretch.origin
            if (indent := pieces[0].indent) is not None and len(pieces) > _READ_BEFORE + _READ_AFTER:
                end = origin + pieces[-_READ_AFTER - 1].node.end
                leaps[origin + pieces[_READ_BEFORE - 1].node.end] = Leap(stretch, end, indent)
        return leaps


def _reach_after(source: Source, offset: int) -> int:
    lexer = Lexer(source)
    for _ in range(LOOKAHEAD):
        offset = lexer.lex(offset).end
    return lexer.reach
