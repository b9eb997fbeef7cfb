"""Keeps what is worked out from one segment alone, so that a request after an edit pays only for the edit."""

from collections.abc import Callable
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.syntax.tree import Segment

T = TypeVar("T")


class SegmentCache(Generic[T]):
    def __init__(self) -> None:
        self._by_file: WeakKeyDictionary[FileAnalysis, dict[Segment, T]] = WeakKeyDictionary()

    def all(self, analysis: FileAnalysis, compute: Callable[[Segment], T]) -> dict[Segment, T]:
        """For each segment of the file, in order. What was kept for segments since replaced is dropped."""
        kept = self._by_file.get(analysis, {})
        current = {s: kept[s] if s in kept else compute(s) for s in analysis.document.segments}
        self._by_file[analysis] = current
        return current
