"""One file's names and findings. An edit rechecks the segments that it changed, and those that looked at them."""

from typing import Self

from axon_lsp.analysis.checker import Checker
from axon_lsp.analysis.checks.syntax import block_findings
from axon_lsp.analysis.findings import Finding, Severity
from axon_lsp.analysis.ignores import Ignore, ignores_in
from axon_lsp.analysis.index import FAULTS, IN_MODULES, MODULES
from axon_lsp.analysis.linkage import Linkage
from axon_lsp.analysis.module import Module
from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.syntax.document import Splice
from axon_lsp.syntax.limits import MAX_ERRORS
from axon_lsp.syntax.tree import Segment

Findings = dict[Segment, tuple[Finding, ...]]


class FileAnalysis(Module):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.ignores: dict[Segment, list[Ignore]] = {}
        self._checker = Checker()
        self._findings: Findings = {}
        self._block_findings: Findings | None = None
        self._findings_revision = 0
        self._error_count = 0
        self._was_cut_short = False
        self._absorb(Splice([], self.document.segments))

    # Changes

    def edit(self, start: int, end: int, text: str) -> None:
        self._absorb(self.document.edit(start, end, text))

    def set_text(self, text: str) -> None:
        if text != self.document.text:
            self._absorb(self.document.set_text(text))

    def set_catalog(self, catalog: ProjectCatalog) -> None:
        if catalog is not self.catalog and catalog != self.catalog:
            self.catalog = catalog
            self._checker.start_over(self.facts)

    def set_linkage(self, linkage: Linkage[Self]) -> None:
        before = self.linkage
        if linkage == before:
            return
        self.linkage = linkage
        for module in linkage.others.values():
            module.remember_changes()
        changed = linkage.changes_since(before)
        if changed is None:
            moved = before.homes.items() ^ linkage.homes.items()
            self._checker.announce({MODULES, IN_MODULES, *(("name", name) for name, _ in moved)})
        elif changed:
            self._checker.announce({IN_MODULES, *changed})

    def _absorb(self, splice: Splice) -> None:
        removed = [self.facts[segment] for segment in splice.removed]
        changed = self._reindex(splice)
        self._checker.replace(removed, [self.facts[segment] for segment in splice.added])
        self._checker.announce(changed)
        if any(segment.faults for segment in (*splice.removed, *splice.added)):
            self._checker.announce({FAULTS})
        if self._was_cut_short != self.document.is_cut_short:
            self._was_cut_short = self.document.is_cut_short
            self._checker.start_over(self.facts)
        for segment in splice.removed:
            self._keep(segment, ())
            self._findings_revision += self.ignores.pop(segment, None) is not None
        for segment in splice.added:
            if ignores := ignores_in(segment):
                self.ignores[segment] = ignores
                self._findings_revision += 1
        if self._blocks is None or self._blocks.unclosed or self._blocks.stray_closers:
            self._block_findings = None

    def _keep(self, segment: Segment, findings: tuple[Finding, ...]) -> None:
        old = self._findings.pop(segment, ())
        if findings:
            self._findings[segment] = findings
        if old or findings:
            self._findings_revision += 1
            self._error_count += _count_errors(findings) - _count_errors(old)

    # Questions

    @property
    def broken(self) -> set[Segment]:
        return self.document.broken

    @property
    def partly_checked(self) -> set[Segment]:
        """The segments on which a check crashed, so that having no finding proves nothing."""
        return self._checker.crashed

    def findings(self) -> Findings:
        """In no order, for the segments that have any. Severities and ignore comments are not applied."""
        for segment in list(self._checker.stale):
            self._keep(segment, self._checker.check(self, segment))
        if self._block_findings is None:
            self._block_findings = block_findings(self.blocks, self.document, self.broken)
        if not self._block_findings:
            return self._findings
        merged = {s: (*self._findings.get(s, ()), *more) for s, more in self._block_findings.items()}
        return self._findings | merged

    def first_findings(self) -> Findings | None:
        """If the file has too many errors to check it all, the findings up to that point. Otherwise None."""
        stale = self._checker.stale
        if len(stale) == 1:
            self.findings()
        if not stale and self._error_count <= MAX_ERRORS:
            return None
        first: Findings = {}
        errors = 0
        for segment in sorted({*stale, *self._findings}, key=lambda segment: segment.index):
            if segment in stale:
                self._keep(segment, self._checker.check(self, segment))
            if findings := self._findings.get(segment):
                first[segment] = findings
                errors += _count_errors(findings)
                if errors > MAX_ERRORS:
                    return first
        return None

    def findings_stamp(self) -> object:
        """Equal for as long as the findings and the ignore comments are, though they may have moved."""
        if self.first_findings():
            return self._findings_revision, self.revision, self.linkage.revisions, self.catalog
        self.findings()
        return self._findings_revision, self._block_findings


def _count_errors(findings: tuple[Finding, ...]) -> int:
    return sum(finding.severity is Severity.ERROR for finding in findings)
