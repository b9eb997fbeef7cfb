"""The verdicts of saved cases as a program shows them: a tally on each lens, and a warning for each failure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from axon_lsp.analysis.findings import Finding
from axon_lsp.analysis.outer_codes import FAILING_CASE
from axon_lsp.ide.dry_run.saved_cases import CaseVerdict, Verdicts
from axon_lsp.ide.dry_run.targets import RunKey
from axon_lsp.language.prose import quoted
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.source_file import Link, SourceFile

_MOST_WARNINGS = 100
"""One edit to a shared anchor can fail thousands of cases, and each warning is placed anew on each key."""


class Tallies:
    """By `Target.key`. An anchor has every case whose stack holds it."""

    def __init__(self, files: Iterable[Verdicts]) -> None:
        self._cases: dict[str | RunKey, list[CaseVerdict]] = defaultdict(list)
        self._unread: list[Verdicts] = []
        for verdicts in files:
            self._unread += [verdicts] * bool(verdicts.error)
            for case in verdicts.cases:
                for key in filter(None, dict.fromkeys((*case.anchors, case.run))):
                    self._cases[key].append(case)

    def cases(self, key: str | RunKey) -> Sequence[CaseVerdict]:
        return self._cases.get(key, ())

    def unread(self, key: str | RunKey) -> list[Verdicts]:
        """The case files that may hold cases for it, but have an error."""
        return [verdicts for verdicts in self._unread if verdicts.about is None or key in verdicts.about]

    def summary(self, key: str | RunKey) -> str:
        """As in `4 pass, 1 fails`; empty if it has no cases."""
        cases, unread = self.cases(key), self.unread(key)
        passed, refused = sum(case.passed for case in cases), sum(case.was_refused for case in cases)
        failed = len(cases) - passed - refused
        parts: Mapping[str, int] = {
            "passes" if passed == 1 else "pass": passed,
            "fails" if failed == 1 else "fail": failed,
            "cannot run": refused,
            "case file has an error" if len(unread) == 1 else "case files have an error": len(unread),
        }
        return ", ".join(f"{number:,} {words}" for words, number in parts.items() if number)


def failures_among(files: Iterable[Verdicts]) -> list[CaseVerdict]:
    """The cases to warn of."""
    return list(islice((case for verdicts in files for case in verdicts.cases if case.blamed), _MOST_WARNINGS))


def failing_cases(file: SourceFile, failures: Iterable[CaseVerdict]) -> list[Diagnostic]:
    """Placed by name, so they stay on their anchors while the text moves."""
    return [warning for case in failures for warning in _warnings(file, case)]


def _warnings(file: SourceFile, case: CaseVerdict) -> Iterator[Diagnostic]:
    subject = f"The saved case {quoted(case.name)}" + f" in {quoted(case.path.name)}" * (case.path != file.cases_path)
    if case.was_refused:
        message = f"{subject} cannot run. {case.actual.removeprefix('refused: ')}"
    else:
        message = f"{subject} fails: expected {case.expected}, got {case.actual}."
    for span in dict.fromkeys(filter(None, (_span_of(file, name) for name in case.blamed))):
        finding = Finding(FAILING_CASE.name, FAILING_CASE.severity, *span, message)
        yield Diagnostic(finding, 0, finding.severity, Link(case.path, case.line, "The saved case"))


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
