"""How `replay` scales with cores and with the length of the log. Run with `python -m`."""

import gzip
import json
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.runtime_speed import emission
from benchmarks.table import Row, print_table, ratio_row

_POLICY = """
anchor Backed { require: evidence_backed confidence_floor: 0.5 }
anchor Clean { require: legal_basis_present reject: [pii_exposed, financial_advice] }
"""
_LONG_ANSWERS, _SPEED_UP = 3000, 1.7


def _lines(count: int, size: int, chunks: int) -> Iterator[dict[str, object]]:
    for number in range(count):
        case = emission(size, chunks)
        evidence = [asdict(chunk) for chunk in case.evidence or ()]
        yield {"output": case.text, "evidence": evidence, "confidence": number % 100 / 100, "day": number % 7}


def _write(path: Path, lines: Iterable[dict[str, object]]) -> Path:
    with gzip.open(path, "wt", compresslevel=1) as log:
        log.writelines(f"{json.dumps(line)}\n" for line in lines)
    return path


def _replay(log: Path, jobs: int) -> tuple[float, float]:
    """Seconds from start to exit, and the peak memory of all its processes in MB."""
    options = ["--anchor", "Backed", "Clean", "--accesses", "[]", "--by", "day", "--format", "html", f"--jobs={jobs}"]
    words = [sys.executable, "-m", "axon_lsp", "replay", str(log.with_name("p.axon")), str(log), *options]
    start = time.perf_counter()
    process, peak = psutil.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL), 0
    # Sampled, since the system's own peak for a child starts from that of its parent.
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
        time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, peak / (1 << 20)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "p.axon").write_text(_POLICY)
        log = _write(folder / "long.gz", _lines(_LONG_ANSWERS, 2000, 10))
        one, two = (_LONG_ANSWERS / _replay(log, jobs)[0] for jobs in (1, 2))
        missed = ", **missed**" * (two < _SPEED_UP * one)
        measured = f"{two / one:.2f} × ({two:.0f} / {one:.0f} lines a second){missed}"
        yield "Replay of 2 KB answers with ten chunks, on two cores", f"at least {_SPEED_UP} × one core", measured
        short, long = (_replay(_write(folder / "short.gz", _lines(count, 100, 1)), 2)[1] for count in (10_000, 100_000))
        yield ratio_row("Its peak memory on 100,000 short answers", long, short, "10,000", 1.1, "MB")


if __name__ == "__main__":
    print_table(rows())
