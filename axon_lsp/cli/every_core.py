"""Works through files in batches, with progress, and on every core when there is enough to repay starting them."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from axon_lsp.cli.terminal import log_without_tracebacks, progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Item = TypeVar("_Item")

_BATCH_BYTES = 100_000
# What opening and configuring a file costs, as the length of text that takes as long to check.
_BYTES_PER_FILE = 500
_FEWEST_BATCHES_FOR_A_POOL = 3
# The most that a pool takes on Windows.
_MOST_WORKERS = 61


def in_batches(work: Callable[[list[Path]], list[_Item]], files: list[Path]) -> Iterator[_Item]:
    """What `work` returns for each batch, in the order of `files`. It may run in another process."""
    batches = _batches(files)
    with _results(work, batches) as results, progress(len(files), " files") as advance:
        for batch, items in zip(batches, results, strict=True):
            yield from items
            advance(len(batch))


def _batches(files: list[Path]) -> list[list[Path]]:
    batches: list[list[Path]] = []
    size = _BATCH_BYTES
    for file in files:
        if size >= _BATCH_BYTES:
            batches.append([])
            size = 0
        batches[-1].append(file)
        size += _BYTES_PER_FILE
        with suppress(OSError):
            size += file.stat().st_size
    return batches


@contextmanager
def _results(work: Callable[[list[Path]], _Item], batches: list[list[Path]]) -> Iterator[Iterable[_Item]]:
    workers = min(cores(), len(batches))
    if workers < 2 or len(batches) < _FEWEST_BATCHES_FOR_A_POOL:
        yield map(work, batches)
        return
    with process_pool(workers) as pool:
        yield pool.map(work, batches)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def process_pool(
    workers: int, prepare: Callable[..., object] = tuple, *args: object, may_fork: bool = True
) -> Iterator["Executor"]:
    """Each worker starts with `prepare(*args)`, and ends with the command, however that ends."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    context = get_context(None if may_fork else "spawn")
    pool = ProcessPoolExecutor(min(workers, _MOST_WORKERS), context, initializer=partial(_start_worker, prepare, *args))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(prepare: Callable[..., object], *args: object) -> None:
    log_without_tracebacks()
    # Ctrl-C reaches the workers too, and each would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    prepare(*args)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
