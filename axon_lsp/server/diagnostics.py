"""Diagnostics as LSP has them. One that stands is converted once, not on each key."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.analysis.findings import Severity
from axon_lsp.server.view import View
from axon_lsp.workspace.diagnostics import Diagnostic

SOURCE = "axon"

_SEVERITIES = {severity: lsp.DiagnosticSeverity[severity.title()].value for severity in Severity}
_result_ids = count(1)

Json = dict[str, Any]


def to_json(view: View, diagnostic: Diagnostic, uri_of: Callable[[Path], str] = Path.as_uri) -> Json:
    finding, link = diagnostic.finding, diagnostic.link
    item: Json = {
        "range": view.json_range(diagnostic.start, diagnostic.end),
        "severity": _SEVERITIES[diagnostic.severity],
        "code": finding.code,
        "source": SOURCE,
        "message": finding.message,
    }
    if finding.code == "unused-anchor":
        item["tags"] = [lsp.DiagnosticTag.Unnecessary.value]
    if link:
        place = {"line": link.line, "character": 0}
        location = {"uri": uri_of(link.path), "range": {"start": place, "end": place}}
        item["relatedInformation"] = [{"location": location, "message": link.message}]
    return item


class Report:
    """One buffer's diagnostics as they were last worked out."""

    def __init__(self) -> None:
        self.items: list[Json] = []
        self.result_id = ""
        """Changes only when the items do."""
        self.delivered_id: str | None = None
        self._converted: dict[int, tuple[Diagnostic, Json]] = {}
        """By the id of the finding, which the diagnostic keeps alive."""
        self._edited_lines: set[int] = set()

    def note_edit_within(self, line: int) -> None:
        self._edited_lines.add(line)

    def note_lines_moved(self) -> None:
        self._converted = {}

    def update(self, view: View, found: list[Diagnostic], uri_of: Callable[[Path], str]) -> None:
        earlier, edited = self._converted, self._edited_lines
        self._converted, self._edited_lines = {}, set()
        items = []
        for diagnostic in found:
            entry = earlier.get(key := id(diagnostic.finding))
            if entry is None or entry[0].severity is not diagnostic.severity or _touches(entry[1], edited):
                entry = diagnostic, to_json(view, diagnostic, uri_of)
            self._converted[key] = entry
            items.append(entry[1])
        if items != self.items or not self.result_id:
            self.items, self.result_id = items, str(next(_result_ids))


def _touches(item: Json, lines: set[int]) -> bool:
    where = item["range"]
    return where["start"]["line"] in lines or where["end"]["line"] in lines
