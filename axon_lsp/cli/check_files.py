"""What `check` does to each file. Its results are plain values, which can come from another process."""

from pathlib import Path
from typing import NamedTuple

from axon_lsp.analysis.findings import Severity
from axon_lsp.analysis.outer_codes import UNREADABLE_FILE
from axon_lsp.ide.unknown_responses import rejected_unknown_responses
from axon_lsp.workspace.diagnostics import Diagnostic, diagnostics
from axon_lsp.workspace.source_file import SUFFIX, SourceFile
from axon_lsp.workspace.workspace import Workspace

# More than the widest terminal that excerpts are cut to, so a line of megabytes is not copied for each finding.
_CONTEXT = 200
_LONGEST_MARK = 80


class Excerpt(NamedTuple):
    before: str
    marked: str
    after: str


class Report(NamedTuple):
    """Lines and columns count from 1, in characters, and the end is exclusive."""

    path: Path
    code: str
    severity: Severity
    message: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    excerpt: Excerpt | None = None


class Checked(NamedTuple):
    reports: list[Report]
    imported: list[Path]
    """Every module that the file's imports reach."""


def is_not_axon(path: Path) -> bool:
    """Under another suffix, a file is only taken for a program if it starts as one, and most of it is one."""
    file = Workspace().file(path) if path.suffix.lower() != SUFFIX else None
    if file is None or file.problem:
        return False
    segments = file.document.segments
    junk = sum(len(segment.text) for segment in segments if segment.kind == "junk")
    return segments[0].kind not in ("declaration", "open") or 2 * junk > len(file.text)


def check_files(paths: list[Path]) -> list[Checked]:
    workspace = Workspace()
    checked = []
    for path in paths:
        file = workspace.file(path)
        if file is None:
            message = "This file cannot be checked. It is gone, or is a link to nothing."
            checked.append(Checked([Report(path, UNREADABLE_FILE.name, UNREADABLE_FILE.severity, message)], []))
            continue
        found = diagnostics(workspace.refresh(file), rejected_unknown_responses(workspace, file))
        modules = [workspace.file_of(module).path for module in file.analysis.linkage.others.values()]
        checked.append(Checked([_report(path, file, diagnostic) for diagnostic in found], list(filter(None, modules))))
    return checked


def fix_files(paths: list[Path]) -> list[Path | OSError]:
    """Each file that was rewritten, and why any other could not be."""
    from axon_lsp.ide.fix_all import fix_all
    from axon_lsp.workspace.rewrite import rewrite

    workspace = Workspace()
    outcomes: list[Path | OSError] = []
    for path in paths:
        if (file := workspace.file(path)) and (edits := fix_all(workspace, workspace.refresh(file))):
            try:
                rewrite(file, edits)
            except OSError as error:
                outcomes.append(error)
            else:
                outcomes.append(path)
    return outcomes


def _report(path: Path, file: SourceFile, diagnostic: Diagnostic) -> Report:
    lines, start, end = file.document.lines, diagnostic.start, diagnostic.end
    (line, column), (end_line, end_column) = lines.position(start), lines.position(end)
    line_start, line_end = lines.line_span(line)
    mark_end = max(start, min(end, line_end, start + _LONGEST_MARK))
    excerpt = Excerpt(
        file.text[max(line_start, start - _CONTEXT) : start],
        file.text[start:mark_end],
        file.text[mark_end : min(line_end, mark_end + _CONTEXT)],
    )
    finding, about_the_whole_file = diagnostic.finding, end == 0
    place = (line + 1, column + 1, end_line + 1, end_column + 1)
    return Report(
        path, finding.code, diagnostic.severity, finding.message, *place, None if about_the_whole_file else excerpt
    )
