"""Room on the stack for deeply nested text. The recursion limit is the host program's, so it is only borrowed."""

import sys
import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from axon_lsp.syntax.limits import MAX_NESTING

_FRAMES_FOR_A_LEVEL = 40
"""Matching recurses through a dozen rules for each level of nesting, and some take two frames."""
_borrowing = threading.RLock()

P = ParamSpec("P")
T = TypeVar("T")


def with_room_to_recurse(walk: Callable[P, T]) -> Callable[P, T]:
    """`walk` starts again if it runs out of stack, so it must leave nothing half done."""

    @wraps(walk)
    def walk_at_any_depth(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return walk(*args, **kwargs)
        except RecursionError:
            pass
        with _borrowing:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit + MAX_NESTING * _FRAMES_FOR_A_LEVEL)
            try:
                return walk(*args, **kwargs)
            finally:
                sys.setrecursionlimit(limit)

    return walk_at_any_depth
