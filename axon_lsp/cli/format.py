"""`axon-lsp format`: the editor's formatter, for a terminal or for CI."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.cli.every_core import in_batches
from axon_lsp.cli.patch import patch_between, print_patch
from axon_lsp.cli.selection import select_files
from axon_lsp.cli.terminal import complain, counted, describe_os_error, print_over_progress, safe
from axon_lsp.ide.formatting.formatter import format_document
from axon_lsp.ide.formatting.untouchable import unparsed_segments
from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.config import Configs
from axon_lsp.workspace.discovery import absolute_path
from axon_lsp.workspace.rewrite import as_stored, edited, rewrite
from axon_lsp.workspace.source_file import SUFFIX, SourceFile
from axon_lsp.workspace.workspace import Workspace

_STANDARD_INPUT = Path("-")


class _Outcome(NamedTuple):
    path: Path
    differs: bool = False
    left_alone: str | None = None
    problem: str | None = None
    diff: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="files, folders to walk, or - for standard input (default: .)",
    )
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if a file would change")
    parser.add_argument("--diff", action="store_true", help="as --check, and print the changes as a patch")
    parser.add_argument("--stdin-filename", type=Path, metavar="PATH", help="read standard input, as this file's text")
    parser.add_argument(
        "--force-exclude", action="store_true", help="apply `exclude` in axon-lsp.toml to the files named here, too"
    )


def run(args: argparse.Namespace) -> int:
    if args.stdin_filename or _STANDARD_INPUT in args.paths:
        return _format_input(args)
    selection = select_files(args.paths, force_exclude=args.force_exclude)
    if selection is None:
        return 2
    files, complete = selection
    write = not (args.check or args.diff)
    changed = unchanged = 0
    for outcome in in_batches(partial(_format_files, write=write, diff=args.diff), files):
        if outcome.problem:
            complain(outcome.problem)
            complete = False
            continue
        shown = safe(str(outcome.path))
        if outcome.diff:
            print_patch(outcome.diff)
        elif outcome.differs:
            print_over_progress(f"{'Formatted' if write else 'Would format'} {shown}")
        if outcome.left_alone:
            print(f"{shown}:{outcome.left_alone}", file=sys.stderr)
        changed += outcome.differs
        unchanged += not outcome.differs
    summary = f"{counted(changed, 'file')} {'changed' if write else 'would change'}, {unchanged:,} unchanged."
    print(summary, file=sys.stderr if args.diff else sys.stdout)
    return int(not write and changed > 0) if complete else 2


def _format_input(args: argparse.Namespace) -> int:
    if any(path != _STANDARD_INPUT for path in args.paths):
        complain("Give standard input or files to format, not both.")
        return 2
    name: Path | None = args.stdin_filename
    try:
        text = sys.stdin.buffer.read().decode() if sys.stdin else ""
    except UnicodeDecodeError:
        complain("Standard input is not UTF-8.")
        return 2
    file = SourceFile(None, FileAnalysis(text.removeprefix(BYTE_ORDER_MARK)))
    file.has_byte_order_mark = text.startswith(BYTE_ORDER_MARK)
    place = absolute_path(name) if name and args.force_exclude else None
    is_excluded = place is not None and Configs().for_folder(place.parent).excludes(place)
    edits = [] if is_excluded else format_document(file)
    write = not (args.check or args.diff)
    if write:
        sys.stdout.buffer.write(as_stored(file, edited(file.text, edits)))
    elif args.diff:
        print_patch(_diff(name or _STANDARD_INPUT, file, edits))
    if not is_excluded and (left_alone := _left_alone(file, edits if write else [])):
        print(f"{safe(str(name or 'standard input'))}:{left_alone}", file=sys.stderr)
    return int(not write and bool(edits))


def _format_files(paths: list[Path], *, write: bool, diff: bool) -> list[_Outcome]:
    return [_format_file(path, write, diff) for path in paths]


def _format_file(path: Path, write: bool, diff: bool) -> _Outcome:
    if path.suffix.lower() != SUFFIX:
        # A careless `format *` must not respace whatever in other files happens to read as AXON.
        return _Outcome(path, problem=f"{path} cannot be formatted. Its name does not end in `{SUFFIX}`.")
    file = Workspace().file(path)
    if file is None or file.problem:
        reason = file.problem if file else "It is gone, or is a link to nothing."
        return _Outcome(path, problem=f"{path} cannot be formatted. {reason}")
    edits = format_document(file)
    if write and edits:
        try:
            rewrite(file, edits)
        except OSError as error:
            return _Outcome(path, problem=describe_os_error(error))
    patch = _diff(path, file, edits) if diff else ""
    return _Outcome(path, bool(edits), _left_alone(file, edits if write else []), diff=patch)


def _diff(path: Path, file: SourceFile, edits: list[Edit]) -> str:
    mark = BYTE_ORDER_MARK * file.has_byte_order_mark
    return patch_between(path, mark + file.text, mark + edited(file.text, edits))


def _left_alone(file: SourceFile, written: list[Edit]) -> str | None:
    """The first line that could not be formatted, as it is numbered now, and why."""
    text, document = file.text, file.document
    if unparsed := min(unparsed_segments(file.analysis), key=lambda segment: segment.index, default=None):
        offset, reason = document.start_of(unparsed) + unparsed.node.start, "it does not parse"
    elif "\n" not in text and "\r" in (rest := document.segments[-1].text.strip()) and "//" in rest:
        offset, reason = text.rindex(rest) + rest.index("//"), "CR alone does not end a `//` comment"
    else:
        return None
    moved = sum(new.count("\n") - text.count("\n", start, end) for start, end, new in written if end <= offset)
    line = document.lines.position(offset)[0] + moved + 1
    return f"{line}: left as it is, because {reason}. `axon-lsp check` says more."
