"""A text and its segments, kept equal to a fresh parse through any sequence of edits."""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE, MAX_ERRORS
from axon_lsp.syntax.lines import LineIndex
from axon_lsp.syntax.parser import parse_segment, unread_rest
from axon_lsp.syntax.spares import Spares
from axon_lsp.syntax.starts import Starts
from axon_lsp.syntax.tokens import Source
from axon_lsp.syntax.tree import Fault, Node, Segment

_NEAR = 2048
"""Nearly every segment reads only this far past its end. The few that read further are kept in a set."""


class Splice(NamedTuple):
    removed: list[Segment]
    added: list[Segment]


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = LineIndex(text)
        self.segments: list[Segment] = []
        self._starts = Starts()
        self._far_reaching: set[Segment] = set()
        self.broken: set[Segment] = set()
        """The segments that have faults."""
        self._fault_count = 0
        self._parse_all()

    @property
    def is_cut_short(self) -> bool:
        """It has so many faults that the rest of it was not read."""
        return self._fault_count > MAX_ERRORS

    def start_of(self, segment: Segment) -> int:
        return self._starts[segment.index]

    def segment_at(self, offset: int) -> Segment:
        """The segment that holds `offset`; at a boundary, the one that ends there, unless a token starts there."""
        index = min(max(self._starts.count_below(offset) - 1, 0), len(self.segments) - 1)
        following = self.segments[index + 1] if index + 1 < len(self.segments) else None
        if following and following.kind != "end" and self.start_of(following) + following.node.start == offset:
            return following
        return self.segments[index]

    def set_text(self, text: str) -> Splice:
        """Take a whole new text as one edit of the part that differs."""
        start = _common_prefix(self.text, text)
        kept = _common_prefix(self.text[start:][::-1], text[start:][::-1])
        return self.edit(start, len(self.text) - kept, text[start : len(text) - kept])

    def edit(self, start: int, end: int, inserted: str) -> Splice:
        was_oversized = len(self.text) > MAX_DOCUMENT_SIZE
        self.text = "".join((self.text[:start], inserted, self.text[end:]))
        self.lines.edit(self.text, start, end)
        if was_oversized or len(self.text) > MAX_DOCUMENT_SIZE:
            return self._parse_all()
        growth = len(inserted) - (end - start)
        first = self._first_reaching(start)
        source, spares = Source(self.text), Spares()
        for segment in self.segments[first : self._starts.count_below(end + 1) + 1]:
            spares.salvage(segment, self.start_of(segment), source, start, end, growth)
        offset, stop = self._starts[first], len(self.segments)
        fresh: list[Segment] = []
        for segment in self._parse_from(source, offset, spares, self._faults_before(first)):
            fresh.append(segment)
            offset += len(segment.text)
            if offset >= start + len(inserted) and segment.kind != "end":
                old = max(self._starts.count_below(offset - growth), first + 1)
                lines_up = old < len(self.segments) and self._starts[old] == offset - growth
                if lines_up and not spares.has_spoilt(old) and self._is_cut_as_before(self.segments[first:old], fresh):
                    stop = old
                    break
        return self._replace(first, stop, fresh)

    def _parse_all(self) -> Splice:
        if len(self.text) > MAX_DOCUMENT_SIZE:
            message = f"This file is larger than {MAX_DOCUMENT_SIZE // 10**6} MB, so it is not checked. Split it up."
            whole = Segment("junk", self.text, Node("junk", 0, 0, "", broken=True), 0, (Fault(0, 0, message),))
            fresh = [whole, Segment("end", "", Node("end", 0, 0, ""), 0)]
        else:
            fresh = list(self._parse_from(Source(self.text), 0, Spares(), 0))
        return self._replace(0, len(self.segments), fresh)

    @staticmethod
    def _parse_from(source: Source, offset: int, spares: Spares, faults: int) -> Iterator[Segment]:
        while True:
            if faults > MAX_ERRORS and offset < len(source.text):
                segment = unread_rest(source, offset)
            else:
                segment = parse_segment(source, offset, spares)
            yield segment
            if segment.kind == "end":
                return
            offset += len(segment.text)
            faults += len(segment.faults)

    def _faults_before(self, index: int) -> int:
        return sum(len(segment.faults) for segment in self.broken if segment.index < index)

    def _is_cut_as_before(self, old: list[Segment], fresh: list[Segment]) -> bool:
        more = _count_faults(fresh) - _count_faults(old)
        return more == 0 or max(self._fault_count, self._fault_count + more) <= MAX_ERRORS

    def _first_reaching(self, offset: int) -> int:
        """The first segment whose parse looked at `offset` or beyond."""
        starts = self._starts
        near = self.segments[max(starts.count_below(offset - _NEAR + 1) - 1, 0) : starts.count_below(offset + 1)]
        return min(s.index for s in (*near, *self._far_reaching) if starts[s.index] + s.reach > offset)

    def _replace(self, first: int, stop: int, fresh: list[Segment]) -> Splice:
        old = self.segments[first:stop]
        # A segment that was reparsed only because it had peeked at the edit keeps its identity, and so its findings.
        kept = 0
        while kept < min(len(old), len(fresh)) and _same(old[kept], fresh[kept]):
            old[kept].reach = fresh[kept].reach
            fresh[kept] = old[kept]
            kept += 1
        self._far_reaching.difference_update(old)
        self._far_reaching.update(segment for segment in fresh if segment.reach > len(segment.text) + _NEAR)
        self.broken.difference_update(old)
        self.broken.update(segment for segment in fresh if segment.faults)
        self._fault_count += _count_faults(fresh) - _count_faults(old)
        self.segments[first:stop] = fresh
        self._starts.replace(first, stop, (len(segment.text) for segment in fresh))
        for index, segment in enumerate(fresh if len(fresh) == len(old) else self.segments[first:], first):
            segment.index = index
        return Splice(old[kept:], fresh[kept:])


def _count_faults(segments: list[Segment]) -> int:
    return sum(len(segment.faults) for segment in segments)


def _same(old: Segment, new: Segment) -> bool:
    """Text that parses without a fault has one tree. A long flow, though, has handed its pieces on."""
    return (
        old.text == new.text
        and old.kind == new.kind
        and old.cuts is None
        and new.cuts is None
        and not (old.faults or new.faults or old.stretches)
    )


def _common_prefix(left: str, right: str) -> int:
    """Bisects, so that the comparing is done a slice at a time."""
    low, high = 0, min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        if left[low:middle] == right[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
