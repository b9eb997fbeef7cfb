"""Where each segment starts. An edit costs its distance from the last edit, not the length of the file."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate


class Starts:
    """One offset for each segment, and a last one for the end of the text."""

    def __init__(self) -> None:
        self._stored = [0]
        self._pivot = 1
        self._shift = 0
        """Owed to every offset from the pivot on."""

    def __getitem__(self, index: int) -> int:
        return self._stored[index] + self._shift if index >= self._pivot else self._stored[index]

    def count_below(self, offset: int) -> int:
        found = bisect_left(self._stored, offset, hi=self._pivot)
        return found if found < self._pivot else bisect_left(self._stored, offset - self._shift, lo=self._pivot)

    def replace(self, first: int, stop: int, sizes: Iterable[int]) -> None:
        """The segments `first:stop` give way to segments of these sizes."""
        self._move_pivot(stop + 1)
        fresh = list(accumulate(sizes, initial=self._stored[first]))
        self._shift += fresh[-1] - self._stored[stop]
        self._stored[first : stop + 1] = fresh
        self._pivot = first + len(fresh)

    def _move_pivot(self, pivot: int) -> None:
        low, high = sorted((pivot, self._pivot))
        change = self._shift if pivot > self._pivot else -self._shift
        if change:
            self._stored[low:high] = [offset + change for offset in self._stored[low:high]]
        self._pivot = pivot
