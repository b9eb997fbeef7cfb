"""The cells of Markdown, HTML, CSV and tab-separated tables, each with the name of its column."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span

_LINE = re.compile(r"^.*+$", re.MULTILINE)
_SEPARATORS = "|\t,;"
_CELLS = {mark: re.compile(rf'(?:"[^"\n]*+"|[^{mark}\n]*+)(?=[{mark}\n]|\Z)|[^{mark}\n]++') for mark in _SEPARATORS}
_COLUMN_NAME = re.compile(r"[\s#]*+|(?=.*?[^\W\d_])\s*+(?>(?:[^\s.!?:]{1,40}+\.?\s*+){1,6})")
_RULE = re.compile(r"[-=:| ]++")
_MOST_COLUMNS = 100


class Row(NamedTuple):
    start: int
    end: int
    separator: str
    columns: list[Span]
    """Where the header names them."""

    def cells(self, text: str) -> Iterator[tuple[Span, Span]]:
        """Each column's name, and the cell under it. A cell past the last column has no name."""
        names = chain(self.columns, repeat((self.start, self.start)))
        return zip(names, _cells(text, self.start, self.end, self.separator), strict=False)


def rows(document: Document) -> list[Row]:
    """Those under a header, in order."""
    text, found = document.text, []
    separator, columns = "", list[Span]()
    for above, line in pairwise(_LINE.finditer(text)) if "\n" in text else ():
        if not columns:
            separator = next((mark for mark in _SEPARATORS if mark in above[0]), "")
            columns = _header(above, separator) if separator and separator in line[0] else []
        if not columns or line[0].count(separator) < len(columns) - 1:
            columns = []
        elif not _RULE.fullmatch(line[0]):
            found.append(Row(*line.span(), separator, columns))
    return found


def cell_at(document: Document, offset: int) -> tuple[Span, Span] | None:
    """The name of the column at `offset`, and the cell."""
    table = document.derived(rows)
    number = bisect_right(table, (offset + 1,)) - 1
    if number < 0 or offset >= table[number].end:
        return None
    start, end, separator, columns = table[number]
    for column, cell in enumerate(_cells(document.text, start, end, separator)):
        if offset < cell[1]:
            return columns[column] if column < len(columns) else (start, start), cell
    return None


def _header(line: re.Match[str], separator: str) -> list[Span]:
    names = line[0].split(separator)
    # A greeting and the line after it also hold one comma each.
    is_prose = separator in ",;" and (f"{separator} " in line[0] or "" in names)
    is_a_header = not is_prose and len(names) < _MOST_COLUMNS and all(map(_COLUMN_NAME.fullmatch, names))
    return list(_cells(line.string, *line.span(), separator)) if is_a_header else []


def _cells(text: str, start: int, end: int, separator: str) -> Iterator[Span]:
    while cell := _CELLS[separator].match(text, start, end) if start <= end else None:
        yield cell.span()
        start = cell.end() + 1
