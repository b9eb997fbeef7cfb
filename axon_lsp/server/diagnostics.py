"""Diagnostics as LSP has them. One that stands is converted once, not on each key."""

import json
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types as lsp

from axon_lsp.analysis.findings import Severity
from axon_lsp.analysis.registry import codes
from axon_lsp.server.view import TextView, View
from axon_lsp.workspace.diagnostics import Diagnostic, diagnostics

SOURCE = "axon"

_SEVERITIES = {severity: lsp.DiagnosticSeverity[severity.title()].value for severity in Severity}
_result_ids = count(1)
_encode = json.JSONEncoder(separators=(",", ":")).encode

Json = dict[str, Any]


def to_json(view: TextView, diagnostic: Diagnostic, uri_of: Callable[[Path], str] = Path.as_uri) -> Json:
    finding, link = diagnostic.finding, diagnostic.link
    item: Json = {
        "range": view.json_range(diagnostic.start, diagnostic.end),
        "severity": _SEVERITIES[diagnostic.severity],
        "code": finding.code,
        "source": SOURCE,
        "message": finding.message,
    }
    if codes()[finding.code].marks_unused:
        item["tags"] = [lsp.DiagnosticTag.Unnecessary.value]
    if link:
        place = {"line": link.line, "character": 0}
        location = {"uri": uri_of(link.path), "range": {"start": place, "end": place}}
        item["relatedInformation"] = [{"location": location, "message": link.message}]
    return item


def encoded(view: TextView, found: Iterable[Diagnostic], uri_of: Callable[[Path], str] = Path.as_uri) -> str:
    return _encode([to_json(view, diagnostic, uri_of) for diagnostic in found])


class _Converted(NamedTuple):
    diagnostic: Diagnostic
    lines: tuple[int, int]
    """Its first and its last."""
    text: str


class Report:
    """One buffer's diagnostics as they were last worked out."""

    def __init__(self) -> None:
        self.items = "[]"
        """As JSON."""
        self.result_id = ""
        """Changes only when the items do."""
        self._stamp: object = None
        self._converted: dict[int, _Converted] = {}
        """By the id of the finding, which the diagnostic keeps alive."""
        self._marked_lines: set[int] = set()
        self._edited_lines: set[int] = set()

    def note_edit_within(self, line: int) -> None:
        self._edited_lines.add(line)

    def note_lines_moved(self) -> None:
        self._stamp, self._converted = None, {}

    def update(self, view: View, extra: list[Diagnostic], uri_of: Callable[[Path], str]) -> None:
        file, earlier, edited = view.file, self._converted, self._edited_lines
        self._edited_lines = set()
        about_file = file.config, file.has_byte_order_mark, file.text.startswith("\ufeff")
        stamp = file.analysis.findings_stamp(), about_file, file.broken_imports, extra
        if stamp == self._stamp and edited.isdisjoint(self._marked_lines):
            return
        self._stamp, self._converted = stamp, {}
        for diagnostic in diagnostics(file, extra):
            entry = earlier.get(id(diagnostic.finding))
            if not (entry and entry.diagnostic.severity is diagnostic.severity and edited.isdisjoint(entry.lines)):
                item = to_json(view, diagnostic, uri_of)
                lines = item["range"]["start"]["line"], item["range"]["end"]["line"]
                entry = _Converted(diagnostic, lines, _encode(item))
            self._converted[id(diagnostic.finding)] = entry
        self._marked_lines = {line for entry in self._converted.values() for line in entry.lines}
        items = f"[{','.join(entry.text for entry in self._converted.values())}]"
        if items != self.items or not self.result_id:
            self.items, self.result_id = items, str(next(_result_ids))
