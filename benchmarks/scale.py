"""Times start-up, the first open of a large file, and a workspace of 2,000 files."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks.peers import AXON, IDLE, Peer, position, started
from benchmarks.programs import axon_program, write_workspace
from benchmarks.table import Row, ratio_row

T = TypeVar("T")

_STARTS = 7
_FILES = 2000


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def rows() -> Iterator[Row]:
    ours, idle = zip(*((_startup(AXON), _startup(IDLE)) for _ in range(_STARTS)), strict=True)
    yield ratio_row("Spawn to the `initialize` reply", median(ours), median(idle), "idle pygls", 1.3, "s")
    (small_time, small_memory), (large_time, large_memory) = _first_open(10_000), _first_open(100_000)
    yield ratio_row("First open of 100,000 lines", large_time, small_time, "10,000 lines", 12, "s")
    yield ratio_row("Its peak memory (and under 200 MB)", large_memory, small_memory, "10,000 lines", 12, "MB")
    with TemporaryDirectory() as name:
        write_workspace(Path(name), _FILES)
        with started(AXON, Path(name)) as peer:
            yield from _in_workspace(peer, Path(name))
        yield _check(Path(name))


def _startup(command: tuple[str, ...]) -> float:
    with started(command) as peer:
        return peer.startup


def _first_open(lines: int) -> tuple[float, float]:
    """The best of three, each in a fresh server that has already loaded its grammar."""
    text, runs = axon_program(lines), []
    for _ in range(3):
        with started(AXON) as peer:
            peer.open("file:///small.axon", axon_program(1))
            peer.diagnostics("file:///small.axon")
            began = time.perf_counter()
            peer.open("file:///large.axon", text)
            peer.diagnostics("file:///large.axon")
            runs.append((time.perf_counter() - began, peer.peak_megabytes()))
    return min(runs)


def _in_workspace(peer: Peer, folder: Path) -> Iterator[Row]:
    uri = (folder / "policy.axon").as_uri()
    peer.open(uri, (folder / "policy.axon").read_text())
    peer.diagnostics(uri)
    began, waits = time.perf_counter(), []
    while not any(
        notice["method"] == "$/progress" and notice["params"]["value"]["kind"] == "end" for notice in peer.notices
    ):
        waits.append(1000 * _timed(lambda: peer.diagnostics(uri))[0])
        time.sleep(0.02)
    yield f"Indexing {_FILES:,} files", "in slices, with progress", f"{time.perf_counter() - began:.1f} s"
    yield "A request meanwhile", "answered", f"median {median(waits):.0f} ms, worst {max(waits):.0f} ms"
    at_name = {"textDocument": {"uri": uri}, "position": position(0, 8)}
    seconds, found = _timed(
        lambda: peer.ask("textDocument/references", at_name | {"context": {"includeDeclaration": True}})
    )
    yield "References to an anchor that every file uses", "", f"{seconds:.2f} s for {len(found):,} places"
    seconds, edit = _timed(lambda: peer.ask("textDocument/rename", at_name | {"newName": "Common"}))
    yield "Renaming it", "", f"{seconds:.2f} s for {len(edit.get('documentChanges') or edit['changes']):,} files"


def _check(folder: Path) -> Row:
    command = [sys.executable, "-m", "axon_lsp", "check", str(folder), "--format", "json"]
    before = os.times()
    seconds, _ = _timed(lambda: subprocess.run(command, capture_output=True, check=True))
    after = os.times()
    busy = (after.children_user + after.children_system - before.children_user - before.children_system) / seconds
    return "`check` on them", "every core", f"{seconds:.1f} s, {busy:.1f} of {os.cpu_count()} cores busy"
