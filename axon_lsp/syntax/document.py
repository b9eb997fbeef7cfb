"""A text and its segments, kept equal to a fresh parse through any sequence of edits."""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE
from axon_lsp.syntax.lines import LineIndex
from axon_lsp.syntax.parser import parse_segment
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
        self._replace(0, 0, list(self._parse_from(0)))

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
            return self._replace(0, len(self.segments), list(self._parse_from(0)))
        growth = len(inserted) - (end - start)
        first = self._first_reaching(start)
        offset, stop = self._starts[first], len(self.segments)
        fresh: list[Segment] = []
        for segment in self._parse_from(offset):
            fresh.append(segment)
            offset += len(segment.text)
            if offset >= start + len(inserted) and segment.kind != "end":
                old = max(self._starts.count_below(offset - growth), first + 1)
                if old < len(self.segments) and self._starts[old] == offset - growth:
                    stop = old
                    break
        return self._replace(first, stop, fresh)

    def _parse_from(self, offset: int) -> Iterator[Segment]:
        if len(self.text) > MAX_DOCUMENT_SIZE:
            message = f"This file is larger than {MAX_DOCUMENT_SIZE // 10**6} MB, so it is not checked. Split it up."
            yield Segment("junk", self.text, Node("junk", 0, 0, "", broken=True), 0, (Fault(0, 0, message),))
            yield Segment("end", "", Node("end", 0, 0, ""), 0)
            return
        source = Source(self.text)
        while True:
            segment = parse_segment(source, offset)
            yield segment
            if segment.kind == "end":
                return
            offset += len(segment.text)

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
        self.segments[first:stop] = fresh
        self._starts.replace(first, stop, (len(segment.text) for segment in fresh))
        for index, segment in enumerate(fresh if len(fresh) == len(old) else self.segments[first:], first):
            segment.index = index
        return Splice(old[kept:], fresh[kept:])


def _same(old: Segment, new: Segment) -> bool:
    """Text that parses without a fault has one tree."""
    return (
        old.text == new.text
        and old.kind == new.kind
        and old.cuts is None
        and new.cuts is None
        and not (old.faults or new.faults)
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
