"""`axon-lsp check`: the editor's diagnostics, for a terminal or for CI."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from axon_lsp.analysis.findings import Severity
from axon_lsp.cli import check_formats, sarif
from axon_lsp.cli.check_files import Report, check_files
from axon_lsp.cli.every_core import in_batches
from axon_lsp.cli.terminal import complain, counted, describe_os_error
from axon_lsp.runtime.refusal import Refusal
from axon_lsp.workspace.config import Configs
from axon_lsp.workspace.discovery import absolute_path, find_files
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
    parser.add_argument(
        "--force-exclude", action="store_true", help="apply `exclude` in axon-lsp.toml to the files named here, too"
    )


def run(args: argparse.Namespace) -> int:
    paths: list[Path] = args.paths or [Path()]
    out_of_reach: list[OSError] = []
    found = find_files(_existing(paths, out_of_reach), SUFFIX, out_of_reach.append)
    for error in out_of_reach:
        complain(describe_os_error(error))
    if not found:
        if out_of_reach:
            return 2
        raise Refusal(f"Nothing to check in {', '.join(map(str, paths))}: no {SUFFIX} file, or only excluded ones.")

    configs = Configs()
    governing = {file: configs.for_folder(absolute_path(file).parent) for file in found}
    if faulty := {config.path: config.problems for config in governing.values() if config.problems}:
        for config_path, problems in faulty.items():
            for problem in problems:
                complain(f"{config_path}: {problem}")
        return 2
    # pre-commit may name only excluded files, and that commit must go through.
    files = [file for file in found if not (args.force_exclude and governing[file].excludes(absolute_path(file)))]

    counts: Counter[Severity] = Counter()

    def reports() -> Iterator[Report]:
        for report in in_batches(check_files, files):
            counts[report.severity] += 1
            yield report

    _WRITERS[args.format](reports())
    sys.stdout.flush()
    tally = ", ".join(counted(counts[level], noun) for level, noun in _NOUNS.items() if counts[level])
    summary = f"Checked {counted(len(files), 'file')}: {tally or 'no findings'}."
    print(summary, file=sys.stdout if args.format == "text" else sys.stderr)
    return 2 if out_of_reach else int(counts[Severity.ERROR] > 0)


def _existing(paths: list[Path], errors: list[OSError]) -> Iterator[Path]:
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            errors.append(error)
        else:
            yield path
