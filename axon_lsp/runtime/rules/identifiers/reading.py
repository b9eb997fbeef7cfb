"""A whole output as its reader sees it: escapes undone, odd spaces and dashes made plain, tables understood."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import itemgetter

from axon_lsp.runtime.rules.old_text.passages import Passage
from axon_lsp.runtime.rules.old_text.sentences import sentences

Span = tuple[int, int]

_PLAIN = {
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff\r", ""),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    "μ": "µ",
}
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r"}
_DISGUISED = re.compile(rf"\\(?:u[0-9a-fA-F]{{4}}|[ntr\"/\\_.+@()-])|[{''.join(_PLAIN)}]")
_LINE = re.compile(r"^.*+$", re.MULTILINE)
_COLUMN_NAME = re.compile(r"[\s\"*`_]*+(?:[(\[]?[^\W\d_][^\s.!?]*+\.?\s*+){0,5}+|\s*+#\s*+")
_KEY = re.compile(r'"[^"\n]{1,80}+":')
_OBJECT_EDGE = re.compile(r"[{}]")
_WORD = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])|\d++|[^\W\d_]++")
_CLOSE_DIGITS = re.compile(r"\d(?:\D{0,5}+\d){3,}+")
_LETTERS_BEFORE_DIGITS = 16
_LETTERS_AFTER_DIGITS = 32
_LOOK_BACK = 80


class Reading:
    """Unlike `passages`, this keeps JSON keys and numbers in place, since a key says what its value is."""

    def __init__(self, original: str) -> None:
        escapes: list[tuple[int, int]] = []

        def undo(disguise: re.Match[str]) -> str:
            plain = _plain(disguise[0])
            if saved := len(disguise[0]) - len(plain):
                surplus = saved + (escapes[-1][1] if escapes else 0)
                escapes.append((disguise.end() - surplus, surplus))
            return plain

        is_plain = original.isascii() and "\\" not in original and "\r" not in original
        self.text = original if is_plain else _DISGUISED.sub(undo, original)
        self._original = original
        self._passage = Passage(self.text, escapes=tuple(escapes))

    def original_span(self, start: int, end: int) -> Span:
        # Mapping the last character, not the end, leaves out a dropped character that follows the value.
        first, last = self._passage.span(start, end - 1)
        disguise = _DISGUISED.match(self._original, last)
        return first, disguise.end() if disguise else last + 1

    def before(self, offset: int, reach: int = _LOOK_BACK) -> str:
        return self.text[max(0, offset - reach) : offset]

    def words_before(self, offset: int, reach: int = _LOOK_BACK) -> list[str]:
        """The last few words, in lower case. A table's cell starts with the name of its column."""
        cell = self.cell(offset)
        lead = f"{cell[2]} {self.before(offset, min(reach, offset - cell[0]))}" if cell else self.before(offset, reach)
        return list(map(str.lower, _WORD.findall(lead)))

    def cell(self, offset: int) -> tuple[int, int, str] | None:
        """The span and the column name of the table cell at `offset`."""
        index = bisect_right(self.cells, offset, key=itemgetter(0)) - 1
        return self.cells[index] if index >= 0 and offset < self.cells[index][1] else None

    def statement(self, offset: int) -> Span:
        """The sentence, table row or JSON object around `offset`."""
        index = bisect_right(self._statement_edges, offset, hi=len(self._statement_edges) - 1)
        return self._statement_edges[index - 1], self._statement_edges[index]

    def search_near_digits(self, pattern: re.Pattern[str], offset: int) -> re.Match[str] | None:
        """The next match of a pattern for long numbers. Prose with few digits is passed over."""
        stretches = self._numeric_stretches
        for index in range(bisect_right(stretches, offset, key=lambda stretch: stretch[1]), len(stretches)):
            start, end = stretches[index]
            if match := pattern.search(self.text, max(start, offset), end):
                return match
        return None

    def find_near_digits(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        for start, end in self._numeric_stretches:
            yield from pattern.finditer(self.text, start, end)

    @cached_property
    def _numeric_stretches(self) -> list[Span]:
        stretches: list[Span] = []
        for digits in _CLOSE_DIGITS.finditer(self.text):
            start = max(0, digits.start() - _LETTERS_BEFORE_DIGITS)
            if stretches and start <= stretches[-1][1]:
                start = stretches.pop()[0]
            stretches.append((start, digits.end() + _LETTERS_AFTER_DIGITS))
        return stretches

    @cached_property
    def cells(self) -> list[tuple[int, int, str]]:
        return list(_cells(self.text)) if "\n" in self.text else []

    @cached_property
    def _statement_edges(self) -> list[int]:
        starts = {start for start, _ in sentences(self.text)[1:]}
        if '":' in self.text:
            # An object's keys belong together, however it is laid out.
            starts = {start for start in starts if not _KEY.match(self.text, start)}
            starts.update(brace.start() for brace in _OBJECT_EDGE.finditer(self.text))
        return [0, *sorted(starts - {0}), len(self.text)]


@lru_cache(maxsize=4)
def read(text: str) -> Reading:
    return Reading(text)


def _plain(disguise: str) -> str:
    if len(disguise) > 1:
        disguise = chr(int(disguise[2:], 16)) if disguise[1] == "u" else _ESCAPED.get(disguise[1], disguise[1])
    return _PLAIN.get(disguise, disguise)


def _cells(text: str) -> Iterator[tuple[int, int, str]]:
    """Cells of Markdown, CSV and tab-separated tables."""
    separator, columns = "", list[str]()
    for above, line in pairwise(_LINE.finditer(text)):
        if not columns:
            separator = next((mark for mark in "|\t,;" if mark in above[0]), "")
            names = above[0].split(separator) if separator else []
            # A greeting and the next line also hold one comma each.
            is_prose = separator in ",;" and (f"{separator} " in above[0] or "" in names)
            columns = names if not is_prose and all(_COLUMN_NAME.fullmatch(name) for name in names) else []
        if not columns or line[0].count(separator) != len(columns) - 1:
            columns = []
            continue
        start = line.start()
        for column, content in zip(columns, line[0].split(separator), strict=True):
            yield start, start + len(content), column.strip()[:_LOOK_BACK]
            start += len(content) + 1
