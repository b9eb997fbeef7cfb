"""A file's saved cases, run against its unsaved text."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.ide.dry_run.case_mistakes import faults_of
from axon_lsp.ide.dry_run.hosting import Hosting
from axon_lsp.ide.dry_run.targets import RunKey
from axon_lsp.language.prose import quoted
from axon_lsp.language.toml_text import Mistake
from axon_lsp.runtime.cases import CaseFileError, CaseOutcome, SavedCase, parse_case_file, run_saved_case
from axon_lsp.runtime.inputs.case import read_selection
from axon_lsp.runtime.lowering import lower
from axon_lsp.runtime.policy.stack import rules_of
from axon_lsp.runtime.values.constraint import AnchorConstraint, Faulty, LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.workspace import disk
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


@dataclass(frozen=True)
class CaseVerdict:
    path: Path
    name: str
    line: int
    passed: bool
    expected: str
    actual: str
    was_refused: bool
    anchors: tuple[str, ...]
    """Its stack."""
    run: RunKey | None
    blamed: tuple[str, ...]
    """The anchors to warn on. None if the case passes, or if an error that is marked already says why it cannot."""
    evidence: Mapping[Path, object] = field(default_factory=dict, compare=False)
    """The stamps of the evidence paths that this case was the first to read."""


@dataclass(frozen=True)
class Verdicts:
    path: Path
    cases: tuple[CaseVerdict, ...]
    error: Mistake | None
    """Why the file's cases could not be read."""
    about: frozenset[str] | None = None
    """Set for the cases of an importer: the anchors that it takes from the file that they are shown in."""
    evidence: Mapping[Path, object] = field(default_factory=dict, compare=False)
    """The stamp that each evidence path had before it was read."""

    def has_same_evidence(self) -> bool:
        return all(disk.deep_stamp(path) == stamp for path, stamp in self.evidence.items())

    def narrowed(self, anchors: frozenset[str]) -> "Verdicts":
        """As the module that declares `anchors` sees them."""

        def within(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name for name in names if name in anchors)

        cases = (replace(c, anchors=within(c.anchors), run=None, blamed=within(c.blamed)) for c in self.cases)
        return replace(self, cases=tuple(case for case in cases if case.anchors), about=anchors)


@dataclass(frozen=True)
class CaseJudge:
    """All that judging a file's cases takes, as values that no edit changes and that can cross to a host's process."""

    path: Path
    program: LoweredProgram | Faulty
    confine: Path | None
    hosting: Hosting
    run: int = field(default_factory=count().__next__, compare=False)

    def stack_of(self, saved: SavedCase) -> tuple[tuple[str, ...], RunKey | None]:
        """As far as the case says, even where the runtime would refuse it."""
        try:
            selection = read_selection(saved.case)
        except Refusal:
            return (), None
        if selection.run is None or isinstance(self.program, Faulty):
            return selection.anchors or (), None
        runs = [binding for binding in self.program.runs if binding.flow == selection.run]
        for position, binding in enumerate(runs):
            if selection.run_index in (None, position) and selection.persona in (None, binding.persona):
                return binding.anchors, (selection.run, position)
        return (() if runs or selection.run not in self.program.flows else tuple(self.program.anchors)), None

    def verdict(self, saved: SavedCase, bench: Bench) -> CaseVerdict:
        program, (anchors, run) = self.program, self.stack_of(saved)
        if isinstance(program, Faulty):
            return replace(self.refused(saved, program.reason), blamed=())
        try:
            bench.host.check_names(program.catalog)
        except Refusal as refusal:
            return self.refused(saved, str(refusal))
        files = bench.files_of(self.run, self.path.parent, self.confine)
        outcome = run_saved_case(
            program,
            saved,
            base=self.path.parent,
            load_evidence=files,
            host=bench.host,
            evidence_cache=bench.evidence_cache,
        )
        is_explained = outcome.refusal and (
            any(isinstance(program.anchors.get(name), Faulty) for name in anchors)
            or any(faults_of(saved.case, program, self.path.parent))
        )
        blamed = () if outcome.passed or is_explained else _blamed(program, anchors, saved.case.get("expect"), outcome)
        shown = outcome.passed, outcome.expected, self.hosting.reworded(outcome.actual), outcome.result is None
        return CaseVerdict(self.path, saved.name, saved.line, *shown, anchors, run, blamed, files.take_stamps())

    def refused(self, saved: SavedCase, reason: str) -> CaseVerdict:
        anchors, run = self.stack_of(saved)
        shown = False, "a verdict", f"refused: {reason}", True
        return CaseVerdict(self.path, saved.name, saved.line, *shown, anchors, run, anchors)

    def passed_over(self, saved: SavedCase, failed: SavedCase, reason: str) -> CaseVerdict:
        """For the cases after the one that a host failed on, whose warning stands for them all."""
        return replace(self.refused(saved, f"It was not tried, after {quoted(failed.name)}. {reason}"), blamed=())


class CaseRun:
    """A case file's text as it stood at one moment, with its judge."""

    def __init__(self, text: str | Mistake, judge: CaseJudge) -> None:
        self.judge = judge
        self.path = judge.path
        self.error = text if isinstance(text, Mistake) else None
        self.basis = text, judge
        """Equal for two runs that agree, unless their evidence has changed."""
        self._text = text if isinstance(text, str) else ""

    def parse(self) -> list[SavedCase]:
        try:
            return parse_case_file(self._text)
        except CaseFileError as error:
            self.error = Mistake(str(error), error.place)
            return []

    def verdicts(self, judged: list[CaseVerdict]) -> Verdicts:
        stamps = {path: stamp for case in reversed(judged) for path, stamp in case.evidence.items()}
        return Verdicts(self.path, tuple(judged), self.error, evidence=stamps)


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


def text_of(workspace: Workspace, path: Path | None) -> str | Mistake | None:
    """Of a case file: why it cannot be read, or None if there is none."""
    try:
        return workspace.read_text(path) if path else None
    except disk.Unreadable as error:
        return Mistake(f"The file cannot be read. {error}")


def lowered(workspace: Workspace, file: SourceFile) -> LoweredProgram | Faulty:
    try:
        return lower(workspace, file)
    except Refusal as refusal:
        return Faulty(str(refusal))


def prepare_cases(workspace: Workspace, file: SourceFile, hosting: Hosting) -> CaseRun | None:
    """None if the file has no case file."""
    text = text_of(workspace, file.cases_path)
    if file.cases_path is None or text is None:
        return None
    return CaseRun(text, CaseJudge(file.cases_path, lowered(workspace, file), workspace.folder_of(file), hosting))


def anchors_taken(importer: SourceFile, module: SourceFile) -> frozenset[str]:
    """The module's anchors that the importer names, and so that its cases can try."""
    found = ((name, importer.analysis.resolve(name)) for name in importer.analysis.index.imported_names())
    return frozenset(name for name, home in found if home and home[0] is module.analysis and home[1].kind == "anchor")
