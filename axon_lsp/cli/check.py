"""`axon-lsp check`: the editor's diagnostics, for a terminal or for CI."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from axon_lsp.analysis.findings import Severity
from axon_lsp.cli import check_formats, sarif
from axon_lsp.cli.check_files import Report, check_files, fix_files, is_not_axon
from axon_lsp.cli.every_core import in_batches
from axon_lsp.cli.selection import select_files
from axon_lsp.cli.terminal import complain, counted, describe_os_error
from axon_lsp.workspace.config import Configs
from axon_lsp.workspace.discovery import find_files
from axon_lsp.workspace.source_file import SUFFIX

_WRITERS = {
    "text": check_formats.write_text,
    "json": check_formats.write_json,
    "sarif": sarif.write_sarif,
    "github": check_formats.write_github,
}
_NOUNS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "note", Severity.HINT: "hint"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files, or folders to walk (default: .)")
    parser.add_argument("--format", choices=_WRITERS, default="text", help="how to write the findings (default: text)")
    parser.add_argument("--fix", action="store_true", help="first apply the fixes that cannot change a policy")
    parser.add_argument(
        "--force-exclude", action="store_true", help="apply `exclude` in axon-lsp.toml to the files named here, too"
    )


def run(args: argparse.Namespace) -> int:
    selection = select_files(args.paths, force_exclude=args.force_exclude)
    if selection is None:
        return 2
    files, complete = selection
    if foreign := {path for path in files if is_not_axon(path)}:
        for path in sorted(foreign):
            complain(f"{path} is not AXON: its name does not end in `{SUFFIX}`, and it does not read as a program.")
        files, complete = [path for path in files if path not in foreign], False
        if not files and args.format == "text":
            return 2
    fixed = 0
    for outcome in in_batches(fix_files, files) if args.fix else ():
        if isinstance(outcome, OSError):
            complain(describe_os_error(outcome))
            complete = False
        else:
            fixed += 1

    counts: Counter[Severity] = Counter()

    def tallied() -> Iterator[Report]:
        for report in _reports(files):
            counts[report.severity] += 1
            yield report

    _WRITERS[args.format](tallied())
    sys.stdout.flush()
    tally = ", ".join(counted(counts[level], noun) for level, noun in _NOUNS.items() if counts[level])
    summary = f"Checked {counted(len(files), 'file')}{f', fixed {fixed:,}' * bool(fixed)}: {tally or 'no findings'}."
    print(summary, file=sys.stdout if args.format == "text" else sys.stderr)
    return int(counts[Severity.ERROR] > 0) if complete else 2


def _reports(files: list[Path]) -> Iterator[Report]:
    """Those of the files, then the errors in modules that they import, since those fail the importer's build too."""
    imported: set[Path] = set()
    for checked in in_batches(check_files, files):
        imported.update(checked.imported)
        yield from checked.reports
    if not imported:
        return
    configs, done = Configs(), set(map(os.path.realpath, files))
    modules = [
        check_formats.from_working_folder(module)
        for module in find_files(sorted(imported), SUFFIX)
        if os.path.realpath(module) not in done and not configs.for_folder(module.parent).excludes(module)
    ]
    for checked in in_batches(check_files, modules):
        yield from (report for report in checked.reports if report.severity is Severity.ERROR)
