"""Writes `check`'s findings as text, as JSON and as GitHub annotations."""

import io
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from axon_lsp.analysis.findings import Severity
from axon_lsp.cli.check_files import Report
from axon_lsp.cli.excerpt import underlined
from axon_lsp.cli.terminal import Paint, print_over_progress, safe
from axon_lsp.workspace.discovery import absolute_path

_STYLES = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFORMATION: "blue", Severity.HINT: "cyan"}
_JSON_FIELDS = ("code", "severity", "message", "line", "column", "end_line", "end_column")
_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning"}
_GITHUB_MESSAGE = str.maketrans({char: f"%{ord(char):02X}" for char in "%\r\n"})
_GITHUB_PROPERTY = str.maketrans({char: f"%{ord(char):02X}" for char in "%\r\n:,"})


def write_text(reports: Iterable[Report]) -> None:
    paint = Paint.for_stream(sys.stdout)
    for report in reports:
        style = _STYLES[report.severity]
        place = paint(f"{safe(str(report.path))}:{report.line}:{report.column}:", "bold")
        rows = [f"{place} {paint(f'{report.severity}[{report.code}]', 'bold', style)}: {safe(report.message)}"]
        if report.excerpt:
            before, marked, after = report.excerpt
            # A fault at the end of a line has no character of its own.
            text = before + (marked + after or " ")
            rows += underlined(text, len(before), len(before) + max(len(marked), 1), paint, style, "  ")
        print_over_progress("\n".join((*rows, "")))


def write_json(reports: Iterable[Report]) -> None:
    rows = [
        json.dumps({"path": str(report.path), **{name: getattr(report, name) for name in _JSON_FIELDS}})
        for report in reports
    ]
    print("[\n  " + ",\n  ".join(rows) + "\n]" if rows else "[]")


def write_github(reports: Iterable[Report]) -> None:
    # The runner reads UTF-8, whatever Windows says that a pipe's encoding is.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    for report in reports:
        properties = {"file": from_working_folder(report.path).as_posix(), "line": report.line}
        # GitHub takes columns only within one line.
        if report.line == report.end_line:
            properties |= {"col": report.column, "endLine": report.end_line, "endColumn": report.end_column}
        else:
            properties["endLine"] = report.end_line
        properties["title"] = report.code
        listed = ",".join(f"{key}={str(value).translate(_GITHUB_PROPERTY)}" for key, value in properties.items())
        level = _GITHUB_LEVELS.get(report.severity, "notice")
        print_over_progress(safe(f"::{level} {listed}::{report.message.translate(_GITHUB_MESSAGE)}"))


def from_working_folder(path: Path) -> Path:
    """Code hosts match a finding to a file by its path in the repository. One outside it stays absolute."""
    absolute, here = absolute_path(path), Path.cwd()
    return absolute.relative_to(here) if absolute.is_relative_to(here) else absolute
