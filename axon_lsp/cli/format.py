"""`axon-lsp format`: the editor's formatter, for a terminal or for CI."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from axon_lsp.cli.every_core import in_batches
from axon_lsp.cli.selection import select_files
from axon_lsp.cli.terminal import complain, counted, describe_os_error, print_over_progress, safe
from axon_lsp.ide.formatting.formatter import format_document
from axon_lsp.ide.formatting.untouchable import unparsed_segments
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.rewrite import rewrite
from axon_lsp.workspace.source_file import SUFFIX, SourceFile
from axon_lsp.workspace.workspace import Workspace


class _Outcome(NamedTuple):
    path: Path
    differs: bool = False
    left_alone: str | None = None
    problem: str | None = None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files, or folders to walk (default: .)")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if a file would change")
    parser.add_argument(
        "--force-exclude", action="store_true", help="apply `exclude` in axon-lsp.toml to the files named here, too"
    )


def run(args: argparse.Namespace) -> int:
    selection = select_files(args.paths, force_exclude=args.force_exclude)
    if selection is None:
        return 2
    files, complete = selection
    changed = unchanged = 0
    for outcome in in_batches(partial(_format_files, write=not args.check), files):
        if outcome.problem:
            complain(outcome.problem)
            complete = False
            continue
        shown = safe(str(outcome.path))
        if outcome.differs:
            print_over_progress(f"{'Would format' if args.check else 'Formatted'} {shown}")
        if outcome.left_alone:
            print(f"{shown}:{outcome.left_alone}", file=sys.stderr)
        changed += outcome.differs
        unchanged += not outcome.differs
    print(f"{counted(changed, 'file')} {'would change' if args.check else 'changed'}, {unchanged:,} unchanged.")
    return int(args.check and changed > 0) if complete else 2


def _format_files(paths: list[Path], *, write: bool) -> list[_Outcome]:
    return [_format_file(path, write) for path in paths]


def _format_file(path: Path, write: bool) -> _Outcome:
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
    return _Outcome(path, bool(edits), _left_alone(file, edits if write else []))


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
