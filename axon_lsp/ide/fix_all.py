"""All the fixes that cannot change what a policy means: `source.fixAll` and `check --fix`."""

import re
from collections.abc import Iterator

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.ide.fixes.attached import attached_fix
from axon_lsp.syntax.tree import Edit, Segment
from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.rewrite import difference, edited
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_MOST_ROUNDS = 5
"""One fix can uncover the next, as in `constrained_by: A, B,`."""
_LINE_TAIL = re.compile(r"[ \t]*(?://[^\r\n]*)?(?:\r?\n|\r)?")


def fix_all(_workspace: Workspace, file: SourceFile) -> list[Edit]:
    """In order, at absolute offsets, and not overlapping. `file` must be refreshed."""
    fixable = [
        segment
        for segment, findings in file.analysis.findings().items()
        if any(finding.fix and finding.fix.safe for finding in findings)
    ]
    return [edit for segment in sorted(fixable, key=lambda s: s.index) for edit in _fix_segment(file, segment)]


def _fix_segment(file: SourceFile, segment: Segment) -> Iterator[Edit]:
    """Tries the fixes on a copy. They stand only if they mend a fault and make the compiler drop nothing."""
    origin = file.document.start_of(segment)
    # A comment on the last line belongs to the next segment, but it may say to ignore something in this one.
    tail = _LINE_TAIL.match(file.text, origin + len(segment.text))
    original = segment.text + (tail[0] if tail else "")
    trial = SourceFile(None, FileAnalysis(original), config=file.config)
    faults, dropped = _harm(trial.analysis)
    best: list[Edit] = []
    for round_ in range(_MOST_ROUNDS):
        if not (edits := _safe_edits(trial)):
            break
        trial.analysis.set_text(edited(trial.text, edits))
        faults_now, dropped_now = _harm(trial.analysis)
        if faults_now < max(faults, 1) and dropped_now <= dropped:
            faults, best = faults_now, [difference(original, trial.text)] if round_ else edits
    return (Edit(origin + start, origin + end, text) for start, end, text in best)


def _harm(analysis: FileAnalysis) -> tuple[int, int]:
    """How many faults there are, and how many stray words. `scan: a b` must not quietly become `scan: [a] b`."""
    strays = (item for facts in analysis.facts.values() for item, _ in facts.dropped if item.kind == "stray")
    return sum(len(segment.faults) for segment in analysis.broken), sum(item.text != "," for item in strays)


def _safe_edits(file: SourceFile) -> list[Edit]:
    edits: list[Edit] = []
    for diagnostic in diagnostics(file):
        fix = attached_fix(diagnostic, file.text)
        if fix and fix.safe and (not edits or edits[-1].end <= min(fix.edits).start):
            edits += sorted(fix.edits)
    return edits
