"""`axon-lsp test`: runs each `NAME.cases.toml` against `NAME.axon`."""

import argparse
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from axon_lsp.cli.junit import Record, write_junit
from axon_lsp.cli.stack_options import add_host_argument
from axon_lsp.cli.terminal import Paint, counted, named, print_over_progress, progress, safe
from axon_lsp.cli.verdict_text import render_checks
from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime.cases import CASES_SUFFIX, CaseFileError, CaseOutcome, SavedCase, parse_case_file, run_saved_case
from axon_lsp.runtime.cases.coverage import Coverage
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.lowering import lower
from axon_lsp.runtime.rules.registry import HostCode
from axon_lsp.runtime.rules.subject import EvidenceCache
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.workspace import disk
from axon_lsp.workspace.config import Configs
from axon_lsp.workspace.discovery import find_files
from axon_lsp.workspace.source_file import SUFFIX, cases_of, program_of
from axon_lsp.workspace.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="case files, their .axon files, or folders (default: .)"
    )
    parser.add_argument("-k", "--filter", metavar="TEXT", help="run only the cases whose name holds this text")
    add_host_argument(parser)
    parser.add_argument("--junit", type=Path, metavar="F", help="also write a JUnit XML report")
    parser.add_argument(
        "--require-coverage",
        action="store_true",
        help="fail unless each rule of each program has a case that passes it and one that fails it",
    )


def run(args: argparse.Namespace) -> int:
    if args.junit and args.junit.suffix in (".axon", ".toml"):
        raise Refusal(f"--junit would overwrite {args.junit}. Name the report first, as in `--junit report.xml`.")
    paths = args.paths or [Path()]
    untested = _untested_programs(paths) if args.require_coverage else []
    files = _case_files([path for path in paths if path not in untested])
    if not files and not untested:
        raise Refusal(_no_cases(paths))
    paint, coverage, workspace = Paint.for_stream(sys.stdout), Coverage(), Workspace()
    host = load_host(args.host)
    if args.host:
        # One host file may serve several projects, so a name need be known to only one.
        host.check_names(*map(_catalog_of, files))
    runs = [_run_file(workspace, file, args.filter, coverage, host) for file in files]
    runs += [_declare_untested(workspace, path, coverage) for path in untested]
    records: list[Record] = []
    with progress(None, " cases") as advance:
        for of_file in runs:
            for position, record in enumerate(of_file):
                if position == 0:
                    print_over_progress(paint(safe(record.file), "bold"))
                print_over_progress(_render(record, paint))
                records.append(record)
                advance(1)
    if not records and (files or not any(coverage.by_file())):
        raise Refusal(f"No case has `{args.filter}` in its name." if files else _no_cases(paths))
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
    return list(files.values())


def _untested_programs(paths: list[Path]) -> list[Path]:
    """Each is counted with its case file, unless it has none or that is passed over as ignored or excluded."""
    tested = {file.parent.resolve() / file.name for file in _case_files(paths) if os.path.lexists(file)}
    programs = find_files([path for path in paths if path.is_dir() or path.suffix == SUFFIX], SUFFIX, _give_up)
    return [path for path in programs if path.parent.resolve() / cases_of(path).name not in tested]


def _catalog_of(file: Path) -> ProjectCatalog:
    return Configs().for_folder(file.absolute().parent).catalog


def _no_cases(paths: list[Path]) -> str:
    return f"No cases in {named(paths)}. Save them in NAME{CASES_SUFFIX}, beside NAME.axon."


def _give_up(error: OSError) -> None:
    """A folder that cannot be listed may hold a failing case."""
    raise error


def _run_file(
    workspace: Workspace, file: Path, wanted: str | None, coverage: Coverage, host: HostCode
) -> Iterator[Record]:
    try:
        cases = _read_cases(file)
        cases = [saved for saved in cases if wanted is None or wanted.casefold() in saved.name.casefold()]
        if not cases:
            return
        program, homes = _load(workspace, program_of(file))
    except Refusal as error:
        line = error.place.line if isinstance(error, CaseFileError) else 0
        yield Record(str(file), file.name, line, "could not run", str(error))
        return
    coverage.declare(str(file), program, homes)
    load_evidence, cache = EvidenceFiles(file.parent), EvidenceCache()
    for saved in cases:
        started = time.perf_counter()
        outcome = run_saved_case(
            program, saved, base=file.parent, load_evidence=load_evidence, host=host, evidence_cache=cache
        )
        if outcome.result is not None:
            coverage.count(program, homes, outcome.result)
        yield _record(str(file), saved, outcome, time.perf_counter() - started)


def _declare_untested(workspace: Workspace, path: Path, coverage: Coverage) -> Iterator[Record]:
    """A program with no case file. Its importers' cases may cover its anchors, and otherwise they are gaps."""
    try:
        coverage.declare(str(path), *_load(workspace, path))
    except Refusal as error:
        yield Record(str(path), path.name, 0, "could not run", str(error))


def _load(workspace: Workspace, path: Path) -> tuple[LoweredProgram, dict[str, str]]:
    """The program, and the file that declares each of its anchors."""
    if (file := workspace.file(path)) is None:
        raise Refusal(f"{path}: there is no such file.")
    program = lower(workspace, file)
    found = {name: file.analysis.resolve(name) for name in program.anchors}
    return program, {name: str(workspace.file_of(home[0]).path) for name, home in found.items() if home}


def _read_cases(file: Path) -> list[SavedCase]:
    try:
        cases = parse_case_file(disk.read_text(file))
    except disk.Unreadable as error:
        raise Refusal(f"The file cannot be read. {error}") from None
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
        yield f"\n{paint('Coverage', 'bold')} of {safe(file)}" + ", which has no case file" * file.endswith(SUFFIX)
        anchor_width = max((len(rule.anchor) for rule in rules), default=0)
        rule_width = max((len(rule.rule or "") for rule in rules), default=0)
        for rule in rules:
            names = safe(f"{rule.anchor:{anchor_width}}  {rule.rule or '':{rule_width}}")
            gap = paint(f"  gap: {rule.gap}", gap_style) if rule.gap else ""
            yield f"  {names}  {rule.passes:3} pass {rule.fails:3} fail{gap}"
