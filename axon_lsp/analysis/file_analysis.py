"""One file's names and findings. An edit rechecks the segments that it changed, and those that looked at them."""

from __future__ import annotations

import logging
from collections import defaultdict
from typing import Self

from axon_lsp.analysis.checks.syntax import block_findings, without_echoes
from axon_lsp.analysis.facts import Subject
from axon_lsp.analysis.findings import SEGMENT, Finding
from axon_lsp.analysis.ignores import Ignore, ignores_in
from axon_lsp.analysis.index import IN_MODULES, MODULES, Key
from axon_lsp.analysis.linkage import Linkage
from axon_lsp.analysis.module import Module
from axon_lsp.analysis.registry import checks_by_subject
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.syntax.document import Splice
from axon_lsp.syntax.tree import Segment

_log = logging.getLogger(__name__)


class FileAnalysis(Module):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.ignores: dict[Segment, list[Ignore]] = {}
        self._findings_revision = 0
        self.broken: set[Segment] = set()
        self.partly_checked: set[Segment] = set()
        """The segments on which a check crashed, so that having no finding proves nothing."""
        self._block_findings: dict[Segment, tuple[Finding, ...]] | None = None
        self._findings: dict[Segment, tuple[Finding, ...]] = {}
        self._stale: set[Segment] = set()
        self._looked_up: dict[Segment, tuple[Key, ...]] = {}
        self._watchers: dict[Key, set[Segment]] = defaultdict(set)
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
            self._stale.update(self.facts)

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
            self._announce({MODULES, IN_MODULES, *(("name", name) for name, _ in moved)})
        elif changed:
            self._announce({IN_MODULES, *changed})

    def _absorb(self, splice: Splice) -> None:
        changed = self._reindex(splice)
        for segment in splice.removed:
            self._forget(segment)
            self._findings_revision += self.ignores.pop(segment, None) is not None
        for segment in splice.added:
            if ignores := ignores_in(segment):
                self.ignores[segment] = ignores
                self._findings_revision += 1
        self._stale.difference_update(splice.removed)
        self._stale.update(splice.added)
        self.broken.difference_update(splice.removed)
        self.broken.update(segment for segment in splice.added if segment.faults)
        if self._blocks is None or self._blocks.unclosed or self._blocks.stray_closers:
            self._block_findings = None
        self._announce(changed)

    def _announce(self, changed: set[Key]) -> None:
        for key in changed:
            self._stale.update(self._watchers.get(key, ()))

    def _forget(self, segment: Segment) -> None:
        self._findings_revision += self._findings.pop(segment, None) is not None
        self.partly_checked.discard(segment)
        for key in self._looked_up.pop(segment, ()):
            watchers = self._watchers[key]
            watchers.discard(segment)
            if not watchers:
                del self._watchers[key]

    # Questions

    def findings(self) -> dict[Segment, tuple[Finding, ...]]:
        """In no order, for the segments that have any. Severities and ignore comments are not applied."""
        while self._stale:
            self._check(self._stale.pop())
        if self._block_findings is None:
            self._block_findings = block_findings(self.blocks, self.document, self.broken)
        if not self._block_findings:
            return self._findings
        merged = {s: (*self._findings.get(s, ()), *more) for s, more in self._block_findings.items()}
        return self._findings | merged

    def findings_stamp(self) -> object:
        """Equal for as long as the findings and the ignore comments are, though they may have moved."""
        self.findings()
        return self._findings_revision, self._block_findings

    def _check(self, segment: Segment) -> None:
        self._forget(segment)
        facts = self.facts[segment]
        scope = Scope(self, facts)
        checks = checks_by_subject(with_laws=not segment.faults)
        found: list[Finding] = []
        for subject in (Subject(SEGMENT, segment.node, True), *facts.subjects):
            scope.enforced = subject.enforced
            for check in checks.get(subject.key, ()):
                try:
                    found += check(subject.node, scope)
                except Exception:
                    self.partly_checked.add(segment)
                    _log.exception("The check %s.%s failed, and was skipped", check.__module__, check.__name__)
        if segment.faults:
            found = without_echoes(found, segment)
        if found:
            self._findings_revision += 1
            self._findings[segment] = tuple(sorted(found, key=lambda finding: (finding.start, finding.code)))
        if scope.looked_up:
            self._looked_up[segment] = tuple(scope.looked_up)
            for key in scope.looked_up:
                self._watchers[key].add(segment)
