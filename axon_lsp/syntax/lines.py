"""Offsets to lines and columns and back. Lines end at LF, CRLF or CR, as in LSP, and at nothing else."""

import re
from bisect import bisect_right
from itertools import accumulate

_LINE_END = re.compile(r"\r\n?|\n")
_BLOCK_SIZE = 4096


def _count_line_ends(text: str, start: int, end: int) -> int:
    return text.count("\n", start, end) + text.count("\r", start, end) - text.count("\r\n", start, end)


class LineIndex:
    """Counts lines in blocks of whole lines, so that an edit recounts one block and not the file."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._sizes: list[int] = []
        self._line_counts: list[int] = []
        self._line_starts: list[list[int] | None] = []
        """Relative to the block, and found when first asked for."""
        self._replace_blocks(0, 0, 0, len(text))

    def edit(self, text: str, start: int, old_end: int) -> None:
        """`text` is the old one with `start:old_end` replaced."""
        # One character more on each side, because an edit can join or split a CRLF.
        first, last = self._block_at(max(start - 1, 0)), self._block_at(old_end + 1)
        growth = len(text) - len(self._text)
        self._text = text
        self._replace_blocks(first, last + 1, self._offsets[first], self._offsets[last + 1] + growth)

    def _replace_blocks(self, first: int, stop: int, start: int, end: int) -> None:
        bounds = [start]
        while end - bounds[-1] > 2 * _BLOCK_SIZE:
            line_end = _LINE_END.search(self._text, bounds[-1] + _BLOCK_SIZE, end)
            if line_end is None or line_end.end() == end:
                break
            bounds.append(line_end.end())
        spans = list(zip(bounds, [*bounds[1:], end], strict=True))
        self._sizes[first:stop] = [b - a for a, b in spans]
        self._line_counts[first:stop] = [_count_line_ends(self._text, a, b) for a, b in spans]
        self._line_starts[first:stop] = [None] * len(spans)
        self._offsets = list(accumulate(self._sizes, initial=0))
        self._first_lines = list(accumulate(self._line_counts, initial=0))

    def _block_at(self, offset: int) -> int:
        return min(bisect_right(self._offsets, offset), len(self._sizes)) - 1

    def _starts_in(self, block: int) -> list[int]:
        starts = self._line_starts[block]
        if starts is None:
            text = self._text[self._offsets[block] : self._offsets[block + 1]]
            # With a byte for each character, `splitlines` breaks exactly where LSP does, and far quicker than a search.
            lines = text.encode("ascii", "replace").splitlines(keepends=True)[: self._line_counts[block]]
            starts = self._line_starts[block] = list(accumulate(map(len, lines), initial=0))
        return starts

    @property
    def line_count(self) -> int:
        return self._first_lines[-1] + 1

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 0, in characters."""
        block = self._block_at(offset)
        starts = self._starts_in(block)
        relative = offset - self._offsets[block]
        line = bisect_right(starts, relative) - 1
        return self._first_lines[block] + line, relative - starts[line]

    def line_span(self, line: int) -> tuple[int, int]:
        """A line's offsets, without its line end. A line past the last is empty, at the end of the text."""
        if line >= self.line_count:
            return len(self._text), len(self._text)
        block = min(bisect_right(self._first_lines, line), len(self._sizes)) - 1
        starts, base = self._starts_in(block), self._offsets[block]
        within = line - self._first_lines[block]
        if within + 1 == len(starts):
            return base + starts[within], len(self._text)
        start, after = base + starts[within], base + starts[within + 1]
        return start, after - (2 if self._text.endswith("\r\n", start, after) else 1)

    def line_text(self, line: int) -> str:
        start, end = self.line_span(line)
        return self._text[start:end]
