"""Unified diffs that `patch -p0` and `git apply -p0` take."""

import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from typing import Any

from rapidfuzz.distance import Levenshtein

from axon_lsp.cli.terminal import Paint, print_over_progress, safe

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_STYLES = {"+": "green", "-": "red", "@": "cyan"}


class _Matcher(SequenceMatcher[str]):
    """difflib's own search takes minutes on a long file in which most lines change."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        self._opcodes = [tuple(opcode) for opcode in Levenshtein.opcodes(old, new)]

    def get_opcodes(self) -> list[Any]:
        return self._opcodes


def patch_between(path: Path, old: str, new: str) -> str:
    if old == new:
        return ""
    name = path.as_posix() if path.as_posix().isprintable() else safe(path.as_posix())
    # Without the tab, a name would end at its first space.
    name += "\t" * (" " in name)
    lines = _hunks(_LINE.findall(old), _LINE.findall(new))
    ended = (line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return f"--- {name}\n+++ {name}\n" + "".join(ended)


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    for group in _Matcher(old, new).get_grouped_opcodes():
        yield f"@@ -{_lines(group[0][1], group[-1][2])} +{_lines(group[0][3], group[-1][4])} @@\n"
        for is_equal, changes in groupby(group, key=lambda opcode: opcode[0] == "equal"):
            first, *_ = run = list(changes)
            yield from ((" " if is_equal else "-") + line for line in old[first[1] : run[-1][2]])
            yield from () if is_equal else ("+" + line for line in new[first[3] : run[-1][4]])


def _lines(start: int, stop: int) -> str:
    return f"{start + (stop > start)},{stop - start}"


def print_patch(patch: str) -> None:
    """Byte for byte, unless it goes to a terminal, which an author's control characters must not reach."""
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(patch.encode(errors="surrogateescape"))
        return
    paint = Paint.for_stream(sys.stdout)
    for line in _LINE.findall(patch):
        style = _STYLES.get(line[0])
        print_over_progress(paint(safe(line.removesuffix("\n").removesuffix("\r")), *[style] if style else []))
