"""A file's findings as its user sees them: in order, at absolute offsets, with severities and ignores applied."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from axon_lsp.analysis.file_analysis import Findings
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.outer_codes import BYTE_ORDER_MARK, TOO_MANY_FINDINGS, UNREADABLE_FILE
from axon_lsp.syntax.limits import MAX_ERRORS
from axon_lsp.syntax.tree import Edit, Fix
from axon_lsp.workspace.source_file import Link, SourceFile

MAX_DIAGNOSTICS = 1000

_SPACE = re.compile(r"\s*")
_RANK = {severity: rank for rank, severity in enumerate(Severity)}


class Diagnostic(NamedTuple):
    finding: Finding
    """The same object for as long as it stands, so what is made from it can be kept."""
    origin: int
    """The offset to which the finding's are relative."""
    severity: Severity
    link: Link | None = None

    @property
    def start(self) -> int:
        return self.origin + self.finding.start

    @property
    def end(self) -> int:
        return self.origin + self.finding.end

    @property
    def fix(self) -> Fix | None:
        """At absolute offsets."""
        fix = self.finding.fix
        if fix is None:
            return None
        edits = tuple(Edit(self.origin + edit.start, self.origin + edit.end, edit.text) for edit in fix.edits)
        return Fix(fix.title, edits, fix.safe)


def diagnostics(file: SourceFile, extra: Iterable[Diagnostic] = ()) -> list[Diagnostic]:
    """`file` must be refreshed. `extra` are those that the runtime found."""
    if file.problem:
        return [_on_file(UNREADABLE_FILE, f"This file cannot be checked. {file.problem}")]
    extra = list(extra)
    if first := file.analysis.first_findings():
        found = _as_shown(file, first, extra)
        # Otherwise most of those are ignored or switched off, and what matters may lie further on.
        if sum(diagnostic.severity is Severity.ERROR for diagnostic in found) > MAX_DIAGNOSTICS:
            return _capped(found, f"This file has over {MAX_ERRORS:,} errors, so the check stopped early.")
    found = _as_shown(file, file.analysis.findings(), extra)
    more = len(found) - MAX_DIAGNOSTICS
    return _capped(found, f"{more:,} more findings are not shown.") if more > 0 else found


def _as_shown(file: SourceFile, by_segment: Findings, extra: list[Diagnostic]) -> list[Diagnostic]:
    found = list(_about_the_file(file))
    start_of = file.document.start_of
    for segment, findings in sorted(by_segment.items(), key=lambda item: item[0].index):
        origin = start_of(segment)
        found += [Diagnostic(finding, origin, finding.severity) for finding in findings]
    if extra := [*extra, *_broken_imports(file)]:
        found = sorted((*found, *extra), key=lambda diagnostic: diagnostic.start)
    if levels := file.config.severity:
        found = [d._replace(severity=level) for d in found if (level := levels.get(d.finding.code, d.severity))]
    if found and file.analysis.ignores:
        ignored, position = _ignored_codes(file), file.document.lines.position
        found = [d for d in found if d.finding.code not in ignored.get(position(d.start)[0], ())]
    return found


def _on_file(code: Code, message: str) -> Diagnostic:
    return Diagnostic(Finding(code.name, code.severity, 0, 0, message), 0, code.severity)


def _broken_imports(file: SourceFile) -> Iterator[Diagnostic]:
    for segment, finding, link in file.broken_imports:
        if segment in file.analysis.facts:
            yield Diagnostic(finding, file.document.start_of(segment), finding.severity, link)


def _about_the_file(file: SourceFile) -> Iterator[Diagnostic]:
    if file.has_byte_order_mark or file.text.startswith("\ufeff"):
        message = "The compiler refuses a file that starts with a byte order mark. Save it as UTF-8 without one."
        yield _on_file(BYTE_ORDER_MARK, message)


def _ignored_codes(file: SourceFile) -> dict[int, set[str]]:
    """By line. A comment alone on its line silences the next; any other, its own."""
    ignored: dict[int, set[str]] = defaultdict(set)
    lines = file.document.lines
    for segment, ignores in file.analysis.ignores.items():
        for ignore in ignores:
            origin = file.document.start_of(segment)
            line, _ = lines.position(origin + ignore.start)
            start, end = lines.line_span(line)
            is_first = _SPACE.fullmatch(file.text, start, origin + ignore.start)
            is_last = _SPACE.fullmatch(file.text, min(origin + ignore.end, end), end)
            ignored[line + bool(is_first and is_last)].update(ignore.codes)
    return ignored


def _capped(found: list[Diagnostic], reason: str) -> list[Diagnostic]:
    gravest = sorted(range(len(found)), key=lambda at: _RANK[found[at].severity])[:MAX_DIAGNOSTICS]
    message = f"{reason} The limit is {MAX_DIAGNOSTICS:,} a file."
    return [*(found[at] for at in sorted(gravest)), _on_file(TOO_MANY_FINDINGS, message)]
