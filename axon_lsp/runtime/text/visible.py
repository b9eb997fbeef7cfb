"""The text that a reader sees, with a map back to the original."""

from array import array
from bisect import bisect_right
from collections.abc import Set
from typing import NamedTuple

from axon_lsp.runtime.text.characters import made_plain, respellings
from axon_lsp.runtime.text.citations import markers
from axon_lsp.runtime.text.edits import Citation, Edit, Span
from axon_lsp.runtime.text.markup import markup
from axon_lsp.runtime.text.passages import Passage, find_passages


class Styled(NamedTuple):
    start: int
    end: int
    style: str


class Visible:
    """What markup hides, such as a link's target, follows the visible text as `hidden` passages, to be read too."""

    def __init__(self, original: str, names: Set[str]) -> None:
        self.passages: list[Passage] = []
        self.citations: list[tuple[int, Citation]] = []
        """Each with the place where it stood."""
        self.styles: list[Styled] = []
        self._original = original
        self._pieces: list[str] = []
        self._length = 0
        self._starts, self._original_starts, self._original_ends = array("l"), array("l"), array("l")
        self._hidden: list[Span] = []
        self._opened: dict[str, int] = {}
        position = 0
        for passage in find_passages(original):
            self._read(position, passage.start)
            start, end = passage.start, passage.end
            self._add_passage(passage, [*markers(original, start, end, names), *markup(original, start, end)])
            position = end
        self._read(position, len(original))
        for start, end in self._hidden:
            self._add("\n\n", start, start)
            self._add_passage(Passage(start, end, "hidden"), [])
        self.styles.sort()
        self.text = made_plain("".join(self._pieces))
        self._pieces.clear()

    def original_span(self, start: int, end: int) -> Span:
        if len(self._starts) == 1 and start < end <= self._length == len(self._original):
            return start, end
        first = self._origin(start)[0]
        # Mapping the last character, not the end, leaves out the markup that follows it.
        return first, max(first, self._origin(end - 1)[1]) if start < end else first

    def _origin(self, offset: int) -> Span:
        piece = bisect_right(self._starts, offset) - 1
        if piece < 0:
            return 0, 0
        start, end = self._original_starts[piece], self._original_ends[piece]
        piece_end = self._starts[piece + 1] if piece + 1 < len(self._starts) else self._length
        if piece_end - self._starts[piece] != end - start:
            return start, end
        start += offset - self._starts[piece]
        return min(start, end), min(start + 1, end)

    def _add_passage(self, passage: Passage, edits: list[Edit]) -> None:
        start = self._length
        self._read(passage.start, passage.end, edits)
        self.passages.append(Passage(start, self._length, *passage[2:]))

    def _read(self, position: int, end: int, edits: list[Edit] | None = None) -> None:
        if position == end:
            return
        edits = [*(edits or ()), *respellings(self._original, position, end)]
        # Of two that start together an insertion comes first, and then the longer one, which swallows the other.
        edits.sort(key=lambda edit: (edit.start, edit.start < edit.end, -edit.end))
        for edit in edits:
            if edit.start >= position:
                self._add(self._original[position : edit.start], position, edit.start)
                self._apply(edit)
                position = edit.end
            elif edit.style == "link" and edit.end > position:
                # `[1](target)`: the marker took the brackets, and the target is left.
                self._apply(edit._replace(start=position))
                position = edit.end
        self._add(self._original[position:end], position, end)

    def _apply(self, edit: Edit) -> None:
        if edit.citation:
            self.citations.append((self._length, edit.citation))
        if edit.hidden:
            self._hidden.append(edit.hidden)
        if edit.style and edit.opens:
            self._opened[edit.style] = self._length
        elif edit.style in self._opened:
            self.styles.append(Styled(self._opened.pop(edit.style), self._length, edit.style))
        self._add(edit.shown, edit.start, edit.end)

    def _add(self, shown: str, start: int, end: int) -> None:
        if shown:
            self._pieces.append(shown)
            self._starts.append(self._length)
            self._original_starts.append(start)
            self._original_ends.append(end)
            self._length += len(shown)
