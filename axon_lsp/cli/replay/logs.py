"""Streams the lines of several logs, plain or gzipped, in batches."""

import gzip
import io
import stat
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from axon_lsp.runtime.inputs.json_lines import Line, read_lines
from axon_lsp.runtime.values.refusal import Refusal

_BATCH_BYTES, _BATCH_LINES = 128 << 10, 100
_GZIP = b"\x1f\x8b"


class Batch(NamedTuple):
    log: int
    folder: Path
    lines: list[Line]
    size: int
    """How much of the file, as stored, it took up."""
    damage: tuple[int, str] | None = None
    """The line from which the log cannot be read, and why."""


def total_size(logs: Sequence[str]) -> int | None:
    """`None` if one is a pipe. A log that is missing is found here, before any work is done."""
    statuses = [Path(log).stat() for log in logs if log != "-"]
    for log in logs:
        if log != "-" and Path(log).is_dir():
            raise Refusal(f"{log} is a folder. Name the logs in it, as in {Path(log, '*.jsonl')}.")
    if "-" in logs and (sys.stdin is None or sys.stdin.isatty()):
        raise Refusal("`-` reads a log from standard input, but nothing is piped in.")
    is_known = "-" not in logs and all(stat.S_ISREG(status.st_mode) for status in statuses)
    return sum(status.st_size for status in statuses) if is_known else None


def batches(logs: Sequence[str]) -> Iterator[Batch]:
    for number, log in enumerate(logs):
        with nullcontext(sys.stdin.buffer) if log == "-" else Path(log).open("rb") as opened:
            stored = cast(io.BufferedReader, opened)
            stream = cast(BinaryIO, gzip.GzipFile(fileobj=stored) if stored.peek(2)[:2] == _GZIP else stored)
            yield from _batches_of(number, Path(log).parent, stream, stored.tell if stored.seekable() else None)


def _batches_of(log: int, folder: Path, stream: BinaryIO, tell: Callable[[], int] | None) -> Iterator[Batch]:
    lines: list[Line] = []
    size = told = last = 0
    damage = None

    def batch() -> Batch:
        nonlocal told
        before, told = told, tell() if tell else told + size
        return Batch(log, folder, lines, told - before, damage)

    try:
        for line in read_lines(stream):
            lines.append(line)
            size, last = size + len(line.content), line.number
            if size >= _BATCH_BYTES or len(lines) >= _BATCH_LINES:
                yield batch()
                lines, size = [], 0
    except (EOFError, zlib.error, gzip.BadGzipFile):
        damage = last + 1, "The gzip file is cut short or damaged here, so the rest of it was not read."
    yield batch()
