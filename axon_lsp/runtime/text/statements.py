"""A document as statements: its sentences, with each table row and JSON object read as "name: value, name: value"."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import merge
from itertools import chain
from operator import attrgetter

from axon_lsp.runtime.text.context import HUMP
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tables import rows
from axon_lsp.runtime.text.tokens import token_spans, tokenise

_START = attrgetter("start")
_Tokens = tuple[list[str], list[str]]


class Record(Sentence):
    """Its tokens are gathered from several places. Those that only part its fields have empty spans."""

    __slots__ = ("_pieces",)

    def __init__(
        self, text: str, like: Sentence, start: int, fields: Iterable[tuple[Span, Span]], known: dict[str, _Tokens]
    ) -> None:
        """`known` has the tokens of the names and cells read so far, which a table repeats."""
        super().__init__(text, start, start, like.block, like.passage)
        self.heading, self.lead_in = like.heading, like.lead_in
        self._pieces = array("l")
        """For each: its start, its end, and how many tokens it has."""
        for (name_start, name_end), (value_start, self.end) in fields:
            if "," not in text[name_start:name_end]:
                self._part(",", value_start)
            for hump in HUMP.finditer(text, name_start, name_end):
                self._add(name_start, hump.start(), known)
                name_start = hump.start()
            self._add(name_start, name_end, known)
            if value_start < self.end:
                self._part(":", value_start)
                self._add(value_start, self.end, known)

    @property
    def spans(self) -> list[Span]:
        if self._spans is None:
            self._spans = []
            for start, end, count in zip(*[iter(self._pieces)] * 3, strict=True):
                self._spans += token_spans(self._whole, start, end, count) if start < end else [(start, end)] * count
        return self._spans

    def span(self, first: int, last: int) -> Span:
        """A run that goes on from a cell into the next column's name stops at the cell."""
        return self.spans[first][0], max(end for _, end in self.spans[first:last])

    def _add(self, start: int, end: int, known: dict[str, _Tokens]) -> None:
        # The two characters before a piece can decide how its first token is read.
        piece = self._whole[max(0, start - 2) : end].rjust(end - start + 2)
        written, words = known[piece] = known.get(piece) or tokenise(self._whole, start, end)
        self.written += written
        self.words += words
        self._pieces.extend((start, end, len(words)))

    def _part(self, mark: str, offset: int) -> None:
        if self.words and self.words[-1] not in (":", ","):
            self.written.append(mark)
            self.words.append(mark)
            self._pieces.extend((offset, offset, 1))


class Statements:
    """Stands in for its document where a key or a column's name must be read with its value."""

    def __init__(self, document: Document) -> None:
        self._text, self._own = document.text, document.sentences
        self._has_keys = any(passage.keys for passage in document.visible.passages)
        self._rows = document.derived(rows)
        self.vocabulary = document.vocabulary
        if self._has_keys:
            self.vocabulary = set(chain.from_iterable(statement.words for statement in self.sentences))

    @cached_property
    def sentences(self) -> list[Sentence]:
        text, known = self._text, dict[str, _Tokens]()
        own = list(self._with_objects(known)) if self._has_keys else self._own
        numbered = ((row, bisect_right(self._own, row.end - 1, key=_START)) for row in self._rows)
        records = [Record(text, self._own[at - 1], row.start, row.cells(text), known) for row, at in numbered if at]
        if not records:
            return own
        covered = bytearray(len(self._text) + 1)
        for row in self._rows:
            covered[row.start : row.end] = b"\1" * (row.end - row.start)
        others = (each for each in own if not covered[each.start] & covered[each.end - 1])
        return list(merge(others, records, key=_START))

    def number_at(self, offset: int) -> int:
        """Of the last statement that starts at or before `offset`, or else the first."""
        return max(0, bisect_right(self.sentences, offset, key=_START) - 1)

    def _with_objects(self, known: dict[str, _Tokens]) -> Iterator[Sentence]:
        """An object's values join up until a brace, or until one of them starts a second sentence."""
        fields: list[tuple[Span, Span]] = []
        first, reached = self._own[0] if self._own else None, 0
        for sentence in self._own:
            is_keyed = bool(sentence.passage.keys) and sentence.passage.start >= reached
            between = self._text[reached : sentence.start] if is_keyed else "{"
            if first and fields and ("{" in between or "}" in between):
                yield Record(self._text, first, first.start, fields, known)
                fields = []
            if is_keyed:
                first = first if fields else sentence
                fields.append(((reached, sentence.start), (sentence.start, sentence.end)))
            else:
                yield sentence
            reached = sentence.end
        if first and fields:
            yield Record(self._text, first, first.start, fields, known)
