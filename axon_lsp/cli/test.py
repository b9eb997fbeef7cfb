"""`axon-lsp test`: runs each `NAME.cases.toml` against `NAME.axon`."""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from axon_lsp.cli.junit import Record, write_junit
from axon_lsp.cli.terminal import Paint, counted, describe_os_error, named, print_over_progress, progress, safe
from axon_lsp.cli.verdict_text import render_checks
from axon_lsp.runtime.cases import CASES_SUFFIX, CaseFileError, CaseOutcome, SavedCase, parse_case_file, run_saved_case
from axon_lsp.runtime.cases.coverage import Coverage
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.values.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="case files, their .axon files, or folders (default: .)"
    )
    parser.add_argument("-k", "--filter", metavar="TEXT", help="run only the cases whose name holds this text")
    parser.add_argument("--junit", type=Path, metavar="F", help="also write a JUnit XML report")
    parser.add_argument(
        "--require-coverage",
        action="store_true",
        help="fail unless each rule has a case that passes it and one that fails it",
    )


def run(args: argparse.Namespace) -> int:
    if args.junit and args.junit.suffix in (".axon", ".toml"):
        raise Refusal(f"--junit would overwrite {args.junit}. Name the report first, as in `--junit report.xml`.")
    files = _case_files(args.paths or [Path()])
    paint, coverage = Paint.for_stream(sys.stdout), Coverage()
    records: list[Record] = []
    with progress(None, " cases") as advance:
        for file in files:
            for position, record in enumerate(_run_file(file, args.filter, coverage)):
                if position == 0:
                    print_over_progress(paint(safe(record.file), "bold"))
                print_over_progress(_render(record, paint))
                records.append(record)
                advance(1)
    if not records:
        raise Refusal(f"No case has `{args.filter}` in its name.")
    gaps = [(file, rule) for file, rules in coverage.by_file() for rule in rules if rule.gap]
    if args.filter is None or args.require_coverage:
        print("\n".join(_render_coverage(coverage, paint, "red" if args.require_coverage else "yellow")))
    statuses = [record.status for record in records]
    counts = [f"{statuses.count(s):,} {s}" for s in ("passed", "failed", "could not run") if s in statuses]
    if gaps and (args.filter is None or args.require_coverage):
        counts.append(counted(len(gaps), "coverage gap"))
    print(f"\n{', '.join(counts)}")
    if args.require_coverage:
        for shown, rule in gaps:
            name = f"coverage of {rule.anchor} {rule.rule or ''}".rstrip()
            records.append(Record(shown, name, 0, "failed", rule.gap or ""))
    if args.junit:
        write_junit(args.junit, records)
    return 2 if "could not run" in statuses else int(any(record.status == "failed" for record in records))


def _case_files(paths: list[Path]) -> list[Path]:
    from axon_lsp.workspace.discovery import find_files

    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise Refusal(f"{path} does not exist.")
        if path.is_dir():
            found = find_files([path], CASES_SUFFIX, _give_up)
        elif path.name.endswith(CASES_SUFFIX):
            found = [path]
        elif path.suffix == ".axon":
            found = [path.with_suffix(CASES_SUFFIX)]
        else:
            raise Refusal(f"{path} is neither a NAME{CASES_SUFFIX} nor a NAME.axon.")
        for file in found:
            files.setdefault(file.parent.resolve() / file.name, file)
    if not files:
        raise Refusal(f"No cases in {named(paths)}. Save them in NAME{CASES_SUFFIX}, beside NAME.axon.")
    return list(files.values())


def _give_up(error: OSError) -> None:
    """A folder that cannot be listed may hold a failing case."""
    raise error


def _run_file(file: Path, wanted: str | None, coverage: Coverage) -> Iterator[Record]:
    from axon_lsp.runtime.lowering import load_program

    try:
        cases = _read_cases(file)
        cases = [saved for saved in cases if wanted is None or wanted.casefold() in saved.name.casefold()]
        if not cases:
            return
        program = load_program(file.with_name(file.name.removesuffix(CASES_SUFFIX) + ".axon"))
    except (Refusal, OSError) as error:
        message = describe_os_error(error) if isinstance(error, OSError) else str(error)
        line = error.place.line if isinstance(error, CaseFileError) else 0
        yield Record(str(file), file.name, line, "could not run", message)
        return
    coverage.declare(str(file), program)
    load_evidence = EvidenceFiles(file.parent)
    for saved in cases:
        started = time.perf_counter()
        outcome = run_saved_case(program, saved, base=file.parent, load_evidence=load_evidence)
        if outcome.result is not None:
            coverage.count(program, outcome.result)
        yield _record(str(file), saved, outcome, time.perf_counter() - started)


def _read_cases(file: Path) -> list[SavedCase]:
    try:
        cases = parse_case_file(file.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("The file is not UTF-8. Save it as UTF-8.") from None
    if not cases:
        raise Refusal("The file has no cases. Start each with a `[[case]]` line.")
    return cases


def _record(file: str, saved: SavedCase, outcome: CaseOutcome, seconds: float) -> Record:
    if outcome.result is None:
        return Record(file, saved.name, saved.line, "could not run", outcome.refusal or "", seconds)
    if outcome.passed:
        return Record(file, saved.name, saved.line, "passed", seconds=seconds)
    message = f"expected: {outcome.expected}\nactual:   {outcome.actual}"
    return Record(file, saved.name, saved.line, "failed", message, seconds, outcome.result.checks)


def _render(record: Record, paint: Paint) -> str:
    if record.status == "passed":
        return f"  {paint('pass ', 'green')} {safe(record.name)}"
    label = paint("FAIL " if record.status == "failed" else "ERROR", "bold", "red")
    details = [*map(safe, record.message.split("\n")), *render_checks(record.checks, paint, only_failed=True)]
    place = paint(f"({safe(record.file)}:{record.line + 1})", "dim")
    return "\n".join((f"  {label} {safe(record.name)} {place}", *(f"        {line}" for line in details if line)))


def _render_coverage(coverage: Coverage, paint: Paint, gap_style: str) -> Iterator[str]:
    for file, rules in coverage.by_file():
        yield f"\n{paint('Coverage', 'bold')} of {safe(file)}"
        anchor_width = max((len(rule.anchor) for rule in rules), default=0)
        rule_width = max((len(rule.rule or "") for rule in rules), default=0)
        for rule in rules:
            names = safe(f"{rule.anchor:{anchor_width}}  {rule.rule or '':{rule_width}}")
            gap = paint(f"  gap: {rule.gap}", gap_style) if rule.gap else ""
            yield f"  {names}  {rule.passes:3} pass {rule.fails:3} fail{gap}"
