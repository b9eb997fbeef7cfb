"""A text as the client addresses it: by URI, line, and column in the agreed encoding."""

from collections.abc import Iterable
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.syntax.lines import LineIndex
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.source_file import SourceFile

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class TextView:
    """Good until the text is next edited."""

    def __init__(self, uri: str, text: str, lines: LineIndex, encoding: str) -> None:
        self.uri = uri
        self.text = text
        self.lines = lines
        self._codec, self._unit = _CODECS[encoding]
        self._is_plain = text.isascii() or encoding == "utf-32"
        self._measured = (-1, 0, 0)
        """The last line, offset and column, so that many positions in one long line do not each measure it all."""

    def width(self, text: str) -> int:
        """In the client's units."""
        return len(text) if text.isascii() else len(text.encode(self._codec, "surrogatepass")) // self._unit

    def offset(self, position: lsp.Position) -> int:
        """A position past its line's end is that end, and one inside a character is that character's start."""
        start, end = self.lines.line_span(position.line)
        if self._is_plain:
            return min(start + position.character, end)
        low, high, left = start, min(start + position.character, end), position.character
        while low < high:
            middle = (low + high + 1) // 2
            if (step := self.width(self.text[low:middle])) <= left:
                low, left = middle, left - step
            else:
                high = middle - 1
        return low

    def span(self, where: lsp.Range) -> tuple[int, int]:
        start, end = self.offset(where.start), self.offset(where.end)
        return (start, end) if start <= end else (end, start)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line, column = self.lines.position(offset)
        if self._is_plain:
            return line, column
        _, known, units = self._measured if self._measured[0] == line else (line, offset - column, 0)
        units += self.width(self.text[known:offset]) - self.width(self.text[offset:known])
        self._measured = line, offset, units
        return line, units

    def position(self, offset: int) -> lsp.Position:
        return lsp.Position(*self.line_and_column(offset))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def json_range(self, start: int, end: int) -> dict[str, Any]:
        """For long lists, where lsprotocol's types would cost more than the answer."""
        (first, left), (last, right) = self.line_and_column(start), self.line_and_column(end)
        return {"start": {"line": first, "character": left}, "end": {"line": last, "character": right}}

    def location(self, start: int, end: int) -> lsp.Location:
        return lsp.Location(self.uri, self.range(start, end))

    def text_edits(self, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
        return [lsp.TextEdit(self.range(edit.start, edit.end), edit.text) for edit in edits]


class View(TextView):
    """Of an AXON file."""

    def __init__(self, uri: str, file: SourceFile, encoding: str) -> None:
        super().__init__(uri, file.text, file.document.lines, encoding)
        self.file = file
