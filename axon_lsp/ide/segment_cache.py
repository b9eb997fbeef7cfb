"""Keeps what is worked out from one segment alone, so that a request after an edit pays only for the edit."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.syntax.tree import Segment

T = TypeVar("T")


_kept: WeakKeyDictionary[FileAnalysis, dict["SegmentCache[Any]", dict[Segment, Any]]] = WeakKeyDictionary()


def forget_segments(analysis: FileAnalysis) -> None:
    """For a file that is closed, but stays in memory as one of the folder's."""
    _kept.pop(analysis, None)


class SegmentCache(Generic[T]):
    def all(self, analysis: FileAnalysis, compute: Callable[[Segment], T]) -> dict[Segment, T]:
        """For each segment of the file, in order. What was kept for segments since replaced is dropped."""
        kept = _kept.setdefault(analysis, {}).get(self, {})
        current = {s: kept[s] if s in kept else compute(s) for s in analysis.document.segments}
        _kept[analysis][self] = current
        return current
