"""`dry-run --cases`: judges a JSONL file of any length in constant memory."""

import json
import os
import stat
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from axon_lsp.cli.terminal import Paint, counted, print_over_progress, progress, safe
from axon_lsp.cli.verdict_text import headline, render_checks
from axon_lsp.language.prose import one_of
from axon_lsp.runtime.cases.running import CaseOutcome, against_expectation
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.inputs.case import OUTCOMES, log_keys
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.inputs.json_lines import Line, read_lines
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.policy.audit.trail import Trail
from axon_lsp.runtime.rules.registry import HostCode
from axon_lsp.runtime.rules.subject import EvidenceCache
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result

Judged = tuple[int, Result | str, CaseOutcome | None]
"""A line's number, its result or the reason why it was refused, and how that compares with its `expect`."""

_STATUSES = ("passed", "violated", "unsatisfiable", "skipped")
# Cases share one flush of the audit log, which costs more than judging one does.
_BATCH_CASES = 200
_BATCH_SECONDS = 0.1
_MOST_KEYS_SHOWN = 12


def run_stream(
    program: LoweredProgram,
    host: HostCode,
    source: str,
    fill: Callable[[object], object],
    log: AuditLog | None,
    *,
    in_json: bool,
) -> int:
    path = Path(source)
    if log:
        log.append([])
    load_evidence = EvidenceFiles(path.parent)
    cache = EvidenceCache()
    summary = _Summary()
    show = _json_line if in_json else partial(_as_text, paint=Paint.for_stream(sys.stdout))

    def without_log_keys(value: object) -> object:
        if isinstance(value, dict):
            for key in log_keys(value):
                summary.ignore(key)
                del value[key]
        return value

    def judge(lines: Iterable[Line], advance: Callable[[int], object]) -> Iterator[Judged]:
        for line in lines:
            advance(len(line.content))
            try:
                case, trail = fill(without_log_keys(line.value())), Trail("dry_run", log, writes=False)
                result = dry_run(
                    program, case, load_evidence=load_evidence, host=host, trail=trail, evidence_cache=cache
                )
                yield line.number, result, against_expectation(case, result)
            except Refusal as refusal:
                yield line.number, str(refusal), None

    with nullcontext(sys.stdin.buffer) if source == "-" else path.open("rb") as stream:
        status = os.fstat(stream.fileno())
        size = status.st_size if stat.S_ISREG(status.st_mode) else None
        if log and os.path.samestat(status, log.path.stat()):
            raise Refusal("--cases and --audit-log name the same file.")
        with progress(size, "B") as advance:
            # The writer of a pipe may wait for each answer before it sends the next case.
            for batch in _batches(judge(read_lines(stream), advance), 1 if size is None else _BATCH_CASES):
                for number, result, outcome in _logged(batch, log) if log else batch:
                    summary.add(result, outcome)
                    if shown := show(number, result, outcome):
                        print_over_progress(shown)
                sys.stdout.flush()
    if not summary.outcomes:
        raise Refusal(f"{'Standard input' if source == '-' else source} has no cases.")
    print(summary.render(), file=sys.stderr if in_json else sys.stdout)
    return 2 if summary.outcomes["refused"] else int(summary.has_failed)


def _batches(judged: Iterator[Judged], most: int) -> Iterator[list[Judged]]:
    batch, due = [], time.monotonic() + _BATCH_SECONDS
    for item in judged:
        batch.append(item)
        if len(batch) >= most or time.monotonic() > due:
            yield batch
            batch, due = [], time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch


def _logged(batch: list[Judged], log: AuditLog) -> list[Judged]:
    """The same results, once their rows are on disk, with the rows as the log has them."""
    written = iter(log.append([row for _, result, _ in batch if isinstance(result, Result) for row in result.audit]))
    return [
        (
            number,
            result if isinstance(result, str) else replace(result, audit=tuple(islice(written, len(result.audit)))),
            outcome,
        )
        for number, result, outcome in batch
    ]


def as_json(result: Result, outcome: CaseOutcome | None) -> str:
    expect = (
        {"expect": {"passed": outcome.passed, "expected": outcome.expected, "actual": outcome.actual}}
        if outcome
        else {}
    )
    return json.dumps(result.to_json() | expect)


def mismatch(outcome: CaseOutcome, paint: Paint) -> str:
    return f"{paint('FAIL', 'bold', 'red')}: expected {safe(outcome.expected)}, but got {safe(outcome.actual)}"


def _json_line(number: int, result: Result | str, outcome: CaseOutcome | None) -> str:
    return json.dumps({"error": result, "line": number}) if isinstance(result, str) else as_json(result, outcome)


def _as_text(number: int, result: Result | str, outcome: CaseOutcome | None, paint: Paint) -> str | None:
    """Nothing for a case that is accepted, or as expected: in a long log, those would bury the rest."""
    if isinstance(result, str):
        return f"line {number}: {paint('refused', 'bold', 'red')}: {safe(result)}\n"
    if outcome.passed if outcome else result.accepted:
        return None
    label = f"line {number}" + (f" ({safe(result.name)})" if result.name else "")
    details = (f"  {line}" for line in render_checks(result.checks, paint, only_failed=True) if line)
    return "\n".join((f"{label}: {mismatch(outcome, paint) if outcome else headline(result, paint)}", *details, ""))


class _Summary:
    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self._checks: dict[tuple[str, str], Counter[str]] = {}
        self._notes: dict[str, None] = {}
        self._ignored: dict[str, None] = {}
        self._expected: Counter[bool] = Counter()
        self.has_failed = False

    def ignore(self, key: str) -> None:
        if len(self._ignored) <= _MOST_KEYS_SHOWN:
            self._ignored[key] = None

    def add(self, result: Result | str, outcome: CaseOutcome | None) -> None:
        if isinstance(result, str):
            self.outcomes["refused"] += 1
            return
        self.outcomes[result.outcome] += 1
        self._expected.update([outcome.passed] if outcome else [])
        self.has_failed |= not (outcome.passed if outcome else result.accepted)
        self._notes.update(dict.fromkeys(result.notes))
        for check in result.checks:
            if (check.anchor, check.rule) not in self._checks:
                self._checks[check.anchor, check.rule] = Counter()
            self._checks[check.anchor, check.rule][check.status] += 1

    def render(self) -> str:
        lines = []
        if self._checks:
            rows: list[tuple[str, ...]] = [("anchor", "rule", *_STATUSES)]
            for (anchor, rule), counts in sorted(self._checks.items(), key=lambda item: item[0][0]):
                rows.append((safe(anchor), safe(rule), *(f"{counts[status]:,}" for status in _STATUSES)))
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            for row in rows:
                cells = zip(row, "<<>>>>", widths, strict=True)
                lines.append("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells))
            lines.append("")
        lines += [f"note: {safe(note)}" for note in self._notes]
        if keys := list(self._ignored):
            more = ", among others" * (len(keys) > _MOST_KEYS_SHOWN)
            lines.append(
                f"note: Keys that are no field of a case were ignored: {one_of(keys[:_MOST_KEYS_SHOWN], 'and')}{more}."
            )
        parts = [f"{self.outcomes[name]:,} {name}" for name in (*OUTCOMES, "refused") if self.outcomes[name]]
        lines.append(f"{counted(self.outcomes.total(), 'case')}: {', '.join(parts)}")
        if self._expected:
            passed, failed = self._expected[True], self._expected[False]
            lines.append(f"{passed + failed:,} with `expect`: {passed:,} passed, {failed:,} failed")
        return "\n".join(lines)
