"""Times start-up, the first open of a large file, a workspace of 2,000 files, and what closing frees."""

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
_BUFFERS = 1000
_SECONDS_BETWEEN_KEYS = [0.25 + 0.005 * turn for turn in range(30)]
"""From the server's pause upwards, so that the keys arrive at each stage of its work on the folder."""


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
            yield from _with_every_files_problems(peer, Path(name))
        yield _check(Path(name))
    yield _closed_buffers()
    yield _after_a_cancelled_dry_run()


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


def _with_every_files_problems(peer: Peer, folder: Path) -> Iterator[Row]:
    module, importer = folder / "policy.axon", folder / "team0" / "program0.axon"
    after_rule = 0, module.read_text().index(" }")

    def until_marked(files: int) -> None:
        while True:
            pushed = (n["params"] for n in peer.notices if n["method"] == "textDocument/publishDiagnostics")
            if sum(map(bool, {params["uri"]: params["diagnostics"] for params in pushed}.values())) == files:
                return
            time.sleep(0.1)
            peer.diagnostics(module.as_uri())

    peer.edit(module.as_uri(), after_rule, after_rule, "x")
    until_marked(_FILES - 1)
    peer.edit(module.as_uri(), after_rule, (0, after_rule[1] + 1), "")
    seconds, _ = _timed(lambda: until_marked(0))
    yield "Mending that anchor, to no mark on any importer", "in the background", f"{seconds:.1f} s"
    with started(AXON) as alone:
        alone.open(module.as_uri(), module.read_text())
        for each in (peer, alone):
            each.open(importer.as_uri(), importer.read_text())
        for name, path in (("an importer", importer), ("the anchor that they all import", module)):
            # Not in turns: the work that a key starts in the large folder would slow the other server too.
            theirs, ours = _slow_keys(alone, path), _slow_keys(peer, path)
            yield ratio_row(f"A key in {name}, at {_FILES:,} files", ours, theirs, "no folder open", 2)


def _slow_keys(peer: Peer, path: Path) -> float:
    """The median milliseconds from a space, typed near the end of the first line, to its diagnostics."""
    place = 0, path.read_text().index("\n") - 1
    times = []
    for seconds in _SECONDS_BETWEEN_KEYS:
        time.sleep(seconds)
        began = time.perf_counter()
        peer.edit(path.as_uri(), place, place, " ")
        peer.diagnostics(path.as_uri())
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def _closed_buffers() -> Row:
    peaks = []
    with TemporaryDirectory() as name, started(AXON) as peer:
        for number in range(_BUFFERS):
            uri = (Path(name) / f"{number}.axon").as_uri()
            peer.open(uri, axon_program(200, f"Kept by team {number}."))
            peer.diagnostics(uri)
            for request in ("semanticTokens/full", "codeLens", "documentSymbol"):
                peer.ask(f"textDocument/{request}", {"textDocument": {"uri": uri}})
            peer.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
            peaks.append(peer.peak_megabytes())
    return ratio_row(
        f"Peak memory after opening and closing {_BUFFERS:,} buffers", peaks[-1], peaks[49], "after 50", 1.1, "MB"
    )


def _after_a_cancelled_dry_run() -> Row:
    def dry_run(sentences: int) -> dict[str, object]:
        claims = [f"Parcel {number} left the depot on day {number % 28 + 1}." for number in range(sentences)]
        evidence = [{"id": str(number), "text": claim} for number, claim in enumerate(claims)]
        case = {"anchors": ["A"], "output": " ".join(claims), "evidence": evidence}
        return {"command": "axon.dryRunAnchor", "arguments": [{"uri": "untitled:a", "case": case}]}

    with started(AXON) as peer:
        peer.open("untitled:a", "anchor A { require: evidence_backed reject: [pii_exposed, phi_leaked] }")
        peer.ask("workspace/executeCommand", dry_run(1))
        whole, _ = _timed(lambda: peer.ask("workspace/executeCommand", dry_run(10_000)))
        request = peer.begin("workspace/executeCommand", dry_run(10_001))
        time.sleep(whole / 4)
        peer.notify("$/cancelRequest", {"id": request})
        wait, _ = _timed(lambda: peer.ask("workspace/executeCommand", dry_run(1)))
    return ratio_row("A short dry run after a long one is cancelled", wait, whole, "the long one", 0.1, "s")


def _check(folder: Path) -> Row:
    command = [sys.executable, "-m", "axon_lsp", "check", str(folder), "--format", "json"]
    before = os.times()
    seconds, _ = _timed(lambda: subprocess.run(command, capture_output=True, check=True))
    after = os.times()
    busy = (after.children_user + after.children_system - before.children_user - before.children_system) / seconds
    return "`check` on them", "every core", f"{seconds:.1f} s, {busy:.1f} of {os.cpu_count()} cores busy"
