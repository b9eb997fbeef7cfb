"""Finds the choices that would be marked as soon as they were accepted, by running the checks on each."""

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


@dataclass
class _Tried:
    """The findings for each choice at one place, which stand while only the word there changes."""

    around: tuple[object, ...]
    findings: dict[str, list[Finding]] = field(default_factory=dict)


_last: WeakKeyDictionary[FileAnalysis, _Tried] = WeakKeyDictionary()


def drawbacks(request: Request, choices: list[Edit]) -> dict[Edit, str]:
    """The message that each would bring, for those that bring one. All must replace the same text."""
    file, cursor = request.file, request.cursor
    base, segment_end = cursor.base, cursor.base + len(cursor.segment.text)
    if not 0 < len(choices) <= _MOST_TRIED or max(segment_end, cursor.end) - base > _LONGEST_TRIED:
        return {}
    start, end, _ = choices[0]
    around = file.text[:start], file.text[end:], file.analysis.linkage.revisions, file.config
    if (tried := _last.get(file.analysis)) is None or tried.around != around:
        tried = _last[file.analysis] = _Tried(around)
    before, after = file.text[base:start], file.text[end:segment_end]
    for choice in choices:
        if choice.text not in tried.findings:
            made = Checker.try_out(file.analysis, before + choice.text + after, cursor.segment.index)
            tried.findings[choice.text] = [finding for finding in made if _is_shown(finding, request)]

    shared = set.intersection(*({found.message for found in tried.findings[choice.text]} for choice in choices))
    reasons: dict[Edit, str] = {}
    for choice in choices:
        for found in tried.findings[choice.text]:
            is_on_it = len(before) <= found.start and found.end <= len(before) + len(choice.text)
            if is_on_it or found.message not in shared:
                reasons.setdefault(choice, found.message)
    return reasons


def _is_shown(finding: Finding, request: Request) -> bool:
    """A declaration that is tried is a second one of its name, and half-typed text lacks what is yet to come."""
    severity = request.file.config.severity.get(finding.code, finding.severity)
    return severity not in (None, Severity.HINT) and finding.code not in ("syntax", "duplicate-name", "missing-field")
