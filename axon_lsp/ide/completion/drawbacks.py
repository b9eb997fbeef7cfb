"""Finds the choices that would be marked as soon as they were accepted, by running the checks on each."""

import re
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from axon_lsp.analysis.checker import Checker
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Finding, Severity
from axon_lsp.ide.completion.offers import Request
from axon_lsp.syntax.tree import Edit

_LONGEST_TRIED = 3000
"""Each choice costs a parse of the declaration."""
_MOST_TRIED = 60
_WORD = re.compile(r"\w[\w.@]*")


@dataclass
class _Tried:
    """The findings for each choice at one place, which stand while only the word there changes."""

    before: str
    after: str
    surroundings: object
    findings: dict[str, list[Finding]] = field(default_factory=dict)

    def holds_for(self, text: str, start: int, end: int) -> bool:
        is_in_place = (len(self.before), len(self.after)) == (start, len(text) - end)
        return is_in_place and text.startswith(self.before) and text.endswith(self.after)


_last: WeakKeyDictionary[FileAnalysis, _Tried] = WeakKeyDictionary()


def drawbacks(request: Request, choices: list[Edit]) -> dict[Edit, Finding]:
    """The finding that each would bring, for those that bring one. All must replace the same text."""
    file, cursor = request.file, request.cursor
    if not cursor.before:
        return {}
    base, segment_end = cursor.base + cursor.before[0].start, cursor.base + len(cursor.segment.text)
    if not 0 < len(choices) <= _MOST_TRIED or max(segment_end, cursor.end) - base > _LONGEST_TRIED:
        return {}
    start, end, _ = choices[0]
    tried, surroundings = _last.get(file.analysis), (file.analysis.linkage.revisions, file.config)
    if tried is None or tried.surroundings != surroundings or not tried.holds_for(file.text, start, end):
        tried = _last[file.analysis] = _Tried(file.text[:start], file.text[end:], surroundings)
    before, after = file.text[base:start], file.text[end:segment_end]

    def findings(text: str) -> list[Finding]:
        if text not in tried.findings:
            made = Checker.try_out(file.analysis, before + text + after, cursor.segment.index)
            tried.findings[text] = [finding for finding in made if _is_shown(finding, request)]
        return tried.findings[text]

    reasons: dict[Edit, Finding] = {}
    for choice in choices:
        # What a word of no meaning would get as well is not this choice's doing.
        anyway = {found.message for found in findings(_WORD.sub("_", choice.text))}
        if reason := next((found for found in findings(choice.text) if found.message not in anyway), None):
            reasons[choice] = reason
    return reasons


def _is_shown(finding: Finding, request: Request) -> bool:
    """A declaration that is tried is a second one of its name, and half-typed text lacks what is yet to come."""
    severity = request.file.config.severity.get(finding.code, finding.severity)
    return severity not in (None, Severity.HINT) and finding.code not in ("syntax", "duplicate-name", "missing-field")
