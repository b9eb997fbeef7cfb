"""A file's saved cases, run against its unsaved text, and the warnings for those that fail."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from axon_lsp.analysis.findings import Finding
from axon_lsp.analysis.outer_codes import FAILING_CASE
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.cases import CaseFileError, CaseOutcome, SavedCase, parse_case_file, run_saved_case
from axon_lsp.runtime.inputs.case import read_selection
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.lowering import lower
from axon_lsp.runtime.policy.stack import rules_of
from axon_lsp.runtime.values.constraint import AnchorConstraint, Faulty, LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.workspace import disk
from axon_lsp.workspace.diagnostics import Diagnostic, Link
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_EVIDENCE_PATH = re.compile(r"""evidence["']?\s*=\s*["']""")

RunKey = tuple[str, int]
"""A flow, and which of its runs."""


@dataclass(frozen=True)
class CaseVerdict:
    name: str
    line: int
    passed: bool
    expected: str
    actual: str
    was_refused: bool
    anchors: tuple[str, ...]
    """Its stack."""
    run: RunKey | None
    blamed: tuple[str, ...] | None
    """The anchors to warn on. None for no warning: the case passes, or an error in the program already says why not."""


@dataclass(frozen=True)
class Verdicts:
    path: Path
    cases: tuple[CaseVerdict, ...]
    error: tuple[str, int] | None
    """Why the file's cases could not be read, and the line."""
    basis: object = field(default=None, compare=False)


class CaseRun:
    """All that judging a file's cases takes, as values that no later edit changes."""

    def __init__(self, path: Path, text: str, program: LoweredProgram | Faulty, confine: Path | None) -> None:
        self.path = path
        self.error: tuple[str, int] | None = None
        self.basis = None if _EVIDENCE_PATH.search(text) else (text, program)
        """Equal for two runs that must agree. None if they read evidence, which may have changed on disk."""
        self._text = text
        self._program = program
        self._evidence = EvidenceFiles(path.parent, confine)

    def parse(self) -> list[SavedCase]:
        try:
            return parse_case_file(self._text)
        except CaseFileError as error:
            self.error = str(error), error.place.line
            return []

    def stack_of(self, saved: SavedCase) -> tuple[tuple[str, ...], RunKey | None]:
        """As far as the case says, even where the runtime would refuse it."""
        try:
            selection = read_selection(saved.case)
        except Refusal:
            return (), None
        if selection.run is None or isinstance(self._program, Faulty):
            return selection.anchors or (), None
        runs = [binding for binding in self._program.runs if binding.flow == selection.run]
        for position, binding in enumerate(runs):
            if selection.run_index in (None, position) and selection.persona in (None, binding.persona):
                return binding.anchors, (selection.run, position)
        return (() if runs or selection.run not in self._program.flows else tuple(self._program.anchors)), None

    def judge(self, saved: SavedCase) -> CaseVerdict:
        program, (anchors, run) = self._program, self.stack_of(saved)
        blamed = None
        if isinstance(program, Faulty):
            outcome = CaseOutcome(False, "a verdict", f"refused: {program.reason}", refusal=program.reason)
        else:
            outcome = run_saved_case(program, saved, base=self.path.parent, load_evidence=self._evidence)
            is_explained = outcome.refusal and any(isinstance(program.anchors.get(name), Faulty) for name in anchors)
            if not outcome.passed and not is_explained:
                blamed = _blamed(program, anchors, saved.case.get("expect"), outcome)
        shown = outcome.passed, outcome.expected, outcome.actual, outcome.result is None
        return CaseVerdict(saved.name, saved.line, *shown, anchors, run, blamed)


def _blamed(program: LoweredProgram, stack: tuple[str, ...], expect: Any, outcome: CaseOutcome) -> tuple[str, ...]:
    """The anchor that decided, the one that should have, or else those that could have."""
    wanted = expect if isinstance(expect, Mapping) else {}
    decided = None if outcome.result is None else outcome.result.anchor
    if named := [name for name in stack if name in (decided, wanted.get("anchor"))]:
        return tuple(named)
    anchors = [anchor for name in stack if isinstance(anchor := program.anchors.get(name), AnchorConstraint)]
    likely = [
        a.name for a in anchors if wanted.get("rule") in rules_of(a) or wanted.get("target") == a.on_violation.target
    ]
    return tuple(likely) or stack


def prepare_cases(workspace: Workspace, file: SourceFile) -> CaseRun | None:
    """None if the file has no case file."""
    path = file.cases_path
    if path is None:
        return None
    problem = None
    try:
        text = workspace.read_text(path)
    except disk.Unreadable as error:
        text, problem = "", (f"The file cannot be read. {error}", 0)
    if text is None:
        return None
    try:
        program: LoweredProgram | Faulty = lower(workspace, file)
    except Refusal as refusal:
        program = Faulty(str(refusal))
    cases = CaseRun(path, text, program, workspace.folder_of(file))
    if problem:
        cases.error, cases.basis = problem, None
    return cases


def failing_cases(file: SourceFile, verdicts: Verdicts) -> list[Diagnostic]:
    """Placed by name, so they stay on their anchors while the text moves. One with no anchor here goes at the top."""

    def warning(span: tuple[int, int], message: str, line: int, label: str) -> Diagnostic:
        finding = Finding(FAILING_CASE.name, FAILING_CASE.severity, *span, message)
        return Diagnostic(finding, 0, finding.severity, Link(verdicts.path, line, label))

    found = []
    if verdicts.error:
        reason, line = verdicts.error
        found.append(warning((0, 0), f"The cases in {quoted(verdicts.path.name)} cannot run. {reason}", line, reason))
    for case in verdicts.cases:
        if case.blamed is None:
            continue
        if case.was_refused:
            message = f"The saved case {quoted(case.name)} cannot run. {case.actual.removeprefix('refused: ')}"
        else:
            message = f"The saved case {quoted(case.name)} fails: expected {case.expected}, got {case.actual}."
        spans = list(filter(None, (_span_of(file, name) for name in case.blamed))) or [(0, 0)]
        found += [warning(span, message, case.line, "The saved case") for span in dict.fromkeys(spans)]
    return found


def _span_of(file: SourceFile, name: str) -> tuple[int, int] | None:
    index = file.analysis.index
    if declared := index.declaration(name):
        segment, node = declared.segment, declared.name_node
    elif imported := index.imported(name):
        segment, node = imported.segment, imported.node
    else:
        return None
    origin = file.document.start_of(segment)
    return origin + node.start, origin + node.end
