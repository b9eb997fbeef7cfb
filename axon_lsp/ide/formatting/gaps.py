"""The space before each token and comment of a segment, as it should be."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

from axon_lsp.ide.formatting.lines import Break, Lines, Place
from axon_lsp.syntax.tokens import Token, tokens_and_comments
from axon_lsp.syntax.tree import Segment

IsPinned = Callable[[int], bool]
"""Whether the line that holds an offset in the segment must be neither split nor joined to another."""


@dataclass(slots=True)
class Gap:
    start: int
    end: int
    breaks: int
    """0 within a line, 1 for a new line, 2 for a blank line as well."""
    level: int
    spaces: int


class SegmentGaps:
    def __init__(self, segment: Segment, level: int, is_pinned: IsPinned) -> None:
        self._text = text = segment.text
        self._is_pinned = is_pinned
        self.gaps: list[Gap] = []
        code: list[Token] = []
        comments: list[list[Token]] = [[]]
        for token in tokens_and_comments(text):
            if token.kind == "COMMENT":
                token.end = token.start + len(token.text.rstrip(" \t\r"))
                comments[-1].append(token)
            else:
                code.append(token)
                comments.append([])
        if not code:
            code.append(Token("EOF", "", len(text), len(text)))
        self._lead = comments[0]
        self._first = code[0]
        self._level = level

        lines = Lines(segment, code, level)
        placed: list[tuple[Place, list[Gap]]] = []
        for at, place in enumerate(lines.places()):
            gaps = self._gaps_before(place, code[at - 1].end, comments[at]) if at else []
            if any(gap.breaks for gap in gaps):
                lines.start_line(place.level)
            placed.append((place, gaps))
            self.gaps += gaps
        self.is_tall = any(gap.breaks for gap in self.gaps)
        """It takes several lines, and so stands between blank ones."""
        _keep_columns(placed, text)

    def lead(self, line_break: Break, *, at_edge: bool, closes: bool) -> list[Gap]:
        """The gaps before the first token, which depend on the segment before."""
        return self._gaps_before(Place(self._first, line_break, self._level, True, at_edge, closes), 0, self._lead)

    def _gaps_before(self, place: Place, start: int, comments: list[Token]) -> list[Gap]:
        gaps = []
        for comment in comments:
            gaps.append(self._as_written(start, comment.start, place.level + place.closes))
            start = comment.end
        last = self._as_written(start, place.token.start, place.level)
        # No comma parts the fields on one line, so an author may do it with a second space.
        is_set_apart = place.body is not None and not place.at_edge and last.spaces > 1 and not comments
        last.spaces = 2 if is_set_apart else int(place.spaced or bool(comments))
        gaps.append(last)

        # Comments keep their lines, so the first break among them is the one that parts the two tokens.
        parting = next((gap for gap in gaps if gap.breaks), None)
        if parting is None:
            if place.line_break in (Break.ALWAYS, Break.WITH_BLANK_LINE) and not self._is_pinned(last.end):
                last.breaks = 1 if place.line_break is Break.ALWAYS else 2
        elif self._is_pinned(parting.start):
            pass
        elif place.line_break is Break.NEVER and not comments:
            last.breaks = int(self._is_pinned(last.end))
        elif place.line_break is Break.WITH_BLANK_LINE:
            parting.breaks = 2
        elif place.at_edge and not place.closes:
            parting.breaks = 1
        if place.closes and last.breaks and not self._is_pinned(last.start):
            last.breaks = 1
        return gaps

    def _as_written(self, start: int, end: int, level: int) -> Gap:
        """The space before a comment at the end of a line is kept, since it may line the comment up with others."""
        space = self._text[start:end]
        return Gap(start, end, min(space.count("\n") or space.count("\r"), 2), level, max(space.count(" "), 1))


def _keep_columns(placed: list[tuple[Place, list[Gap]]], text: str) -> None:
    """Values that the author has mostly lined up are all lined up. Others follow their colon by one space."""
    for fields in _paragraphs(placed):
        columns = Counter(value.end - key.start for key, value in fields)
        column, sharers = columns.most_common(1)[0]
        is_padded = any(value.end - key.start == column and text.startswith("  ", value.start) for key, value in fields)
        if is_padded and sharers >= max(2, len(fields) / 2):
            column = max(column, *(len(key.text) + len(": ") for key, _ in fields))
            for key, value in fields:
                value.spaces = column - len(key.text) - len(":")


def _paragraphs(placed: list[tuple[Place, list[Gap]]]) -> Iterator[list[tuple[Token, Gap]]]:
    """The `key: value` lines of one body that no blank line parts, each as its key and the gap before its value."""
    fields: list[tuple[tuple[int, int], Token, Gap]] = []
    blank_lines: Counter[int] = Counter()
    for (key, before), (colon, around), (value, after) in zip(placed, placed[1:], placed[2:], strict=False):
        if key.body is not None:
            blank_lines[key.body] += any(gap.breaks == 2 for gap in before)
            is_plain = len(around) == len(after) == 1 and not (around[0].breaks or after[0].breaks)
            if before[-1].breaks and colon.token.text == ":" and value.token.text not in ("{", "}") and is_plain:
                fields.append(((key.body, blank_lines[key.body]), key.token, after[0]))
    fields.sort(key=lambda field: field[0])
    for _, paragraph in groupby(fields, key=lambda field: field[0]):
        yield [(key, gap) for _, key, gap in paragraph]
