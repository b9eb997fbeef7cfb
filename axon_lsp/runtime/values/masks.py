"""Hides parts of a text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

MASK = "[masked]"
QUOTATION = re.compile(r"`[^`]++`|(?<= )'(?:[^'\\]|\\.)+'(?!\w)|(?<= )\"(?:[^\"\\]|\\.)+\"")
"""How a message quotes a text."""


def merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """In order, with those that overlap made one."""
    found: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if found and start <= found[-1][1]:
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found


def with_masks(text: str, spans: Sequence[tuple[int, int]], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]`, with a mask for what lies in each of the `merged` spans."""
    end = len(text) if end is None else end
    pieces = []
    for first, last in spans[
        bisect_right(spans, start, key=itemgetter(1)) : bisect_left(spans, end, key=itemgetter(0))
    ]:
        pieces += [text[start : max(start, first)], MASK]
        start = min(last, end)
    return "".join([*pieces, text[start:end]])
