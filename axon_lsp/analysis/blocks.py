"""Pairs the openers and closers of top-level epistemic blocks, which are segments of their own."""

from bisect import bisect_right

from axon_lsp.syntax.tree import Segment


class Blocks:
    def __init__(self, markers: set[Segment]) -> None:
        self._markers = sorted(markers, key=lambda marker: marker.index)
        self._enclosing: list[tuple[Segment, ...]] = []
        """After each marker, the innermost opener of each level of belief."""
        self.closer_of: dict[Segment, Segment] = {}
        self.stray_closers: list[Segment] = []
        self.unclosed: list[Segment] = []
        within: list[tuple[Segment, ...]] = [()]
        for marker in self._markers:
            if marker.kind == "open":
                self.unclosed.append(marker)
                within.append((*(outer for outer in within[-1] if outer.node.text != marker.node.text), marker))
            elif self.unclosed:
                self.closer_of[self.unclosed.pop()] = marker
                within.pop()
            else:
                self.stray_closers.append(marker)
            self._enclosing.append(within[-1])

    def around(self, segment: Segment) -> tuple[str, ...]:
        """The keywords of the blocks that hold a segment, outermost first."""
        before = bisect_right(self._markers, segment.index - 1, key=lambda marker: marker.index)
        return tuple(opener.node.text for opener in self._enclosing[before - 1]) if before else ()

    @property
    def keywords(self) -> set[str]:
        return {marker.node.text for marker in self._markers if marker.kind == "open"}
