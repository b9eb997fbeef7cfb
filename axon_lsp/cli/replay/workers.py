"""Judges batches on every core, in order, with only a few of them in memory."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import redirect_stdout
from itertools import chain, islice
from pathlib import Path

from axon_lsp.cli.every_core import process_pool
from axon_lsp.cli.replay.logs import Batch
from axon_lsp.runtime.cases.replay.replayer import Judged, Plan, Replayer
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.values.refusal import Refusal

Verdicts = list[Judged | str]

_FEWEST_BATCHES_FOR_A_POOL = 3
_AHEAD_FOR_EACH_WORKER = 3
_replayer: Replayer | None = None
"""A forked worker inherits it, with all that it has loaded. A spawned one makes its own."""


def judged_batches(
    replayer: Replayer,
    plan: Plan,
    host: Path | None,
    batches: Iterator[Batch],
    sated: Callable[[], frozenset[str]],
    jobs: int,
) -> Generator[tuple[Batch, Verdicts], None, None]:
    global _replayer
    _replayer = replayer
    opening = list(islice(batches, _FEWEST_BATCHES_FOR_A_POOL))
    rest = chain(opening, batches)
    is_pooled = jobs > 1 and len(opening) == _FEWEST_BATCHES_FOR_A_POOL
    for batch in islice(rest, 1 if is_pooled else None):
        yield batch, _judge(batch, sated())
    if not is_pooled:
        return
    pending: deque[tuple[Batch, Future[Verdicts]]] = deque()
    try:
        # A host's clients and threads do not survive a fork.
        with process_pool(jobs, _prepare, plan, host, may_fork=host is None) as pool:
            for batch in rest:
                pending.append((batch, pool.submit(_judge, batch, sated())))
                if len(pending) > jobs * _AHEAD_FOR_EACH_WORKER:
                    yield pending[0][0], pending.popleft()[1].result()
            yield from ((batch, future.result()) for batch, future in pending)
    except BrokenExecutor:
        raise Refusal("A worker process died, perhaps for want of memory. Try --jobs 1.") from None


def _prepare(plan: Plan, host: Path | None) -> None:
    global _replayer
    if _replayer is None:
        _replayer = Replayer(plan, load_host(host))


def _judge(batch: Batch, sated: frozenset[str]) -> Verdicts:
    assert _replayer is not None
    # What a host's rule prints must not end up in the report.
    with redirect_stdout(sys.stderr):
        return [_replayer.judge(line, batch.folder, sated) for line in batch.lines]
