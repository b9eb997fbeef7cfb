"""One file's names and findings. An edit rechecks the segments that it changed, and those that looked at them."""

from __future__ import annotations

import logging
from collections import defaultdict
from itertools import count

from axon_lsp.analysis.blocks import Blocks
from axon_lsp.analysis.checks.syntax import block_findings, without_echoes
from axon_lsp.analysis.facts import Declared, Facts, Subject, gather
from axon_lsp.analysis.findings import SEGMENT, Finding
from axon_lsp.analysis.ignores import Ignore, ignores_in
from axon_lsp.analysis.index import BLOCKS, MODULES, Index, Key
from axon_lsp.analysis.linkage import Linkage
from axon_lsp.analysis.registry import checks_by_subject
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.syntax.document import Document, Splice
from axon_lsp.syntax.tree import Segment

_log = logging.getLogger(__name__)
_revisions = count(1)
_STRENGTHS = {"anchor": 4, "know": 4, "shield": 3, "believe": 3, "doubt": 2, "speculate": 1}


class FileAnalysis:
    def __init__(self, text: str) -> None:
        self.document = Document(text)
        self.index = Index()
        self.catalog = ProjectCatalog()
        self.linkage = Linkage()
        self.revision = 0
        """Rises with each edit, and is never that of another file."""
        self.facts: dict[Segment, Facts] = {}
        self.ignores: dict[Segment, list[Ignore]] = {}
        self._findings_revision = 0
        self.broken: set[Segment] = set()
        self.partly_checked: set[Segment] = set()
        """The segments on which a check crashed, so that having no finding proves nothing."""
        self._markers: set[Segment] = set()
        self._blocks: Blocks | None = None
        self._block_findings: dict[Segment, tuple[Finding, ...]] | None = None
        self._import_paths: tuple[str, ...] | None = None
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

    def set_linkage(self, linkage: Linkage) -> None:
        if linkage != self.linkage:
            moved = self.linkage.homes.items() ^ linkage.homes.items()
            self.linkage = linkage
            self._announce({MODULES, *(("name", name) for name, _ in moved)})

    def _absorb(self, splice: Splice) -> None:
        self.revision = next(_revisions)
        removed = [self.facts.pop(segment) for segment in splice.removed]
        added = [gather(segment) for segment in splice.added]
        self.facts.update((facts.segment, facts) for facts in added)
        for segment in splice.removed:
            self._forget(segment)
            self._findings_revision += self.ignores.pop(segment, None) is not None
        for segment in splice.added:
            if ignores := ignores_in(segment):
                self.ignores[segment] = ignores
                self._findings_revision += 1
        for marked in (self._stale, self._markers, self.broken):
            marked.difference_update(splice.removed)
        self._stale.update(splice.added)
        self._markers.update(segment for segment in splice.added if segment.kind in ("open", "close"))
        self.broken.update(segment for segment in splice.added if segment.faults)

        changed = self.index.replace(removed, added)
        if any(segment.kind in ("open", "close") for segment in (*splice.removed, *splice.added)):
            self._blocks = self._block_findings = None
            changed.add(BLOCKS)
        elif self._blocks and (self._blocks.unclosed or self._blocks.stray_closers):
            self._block_findings = None
        if ("all", "import") in changed:
            self._import_paths = None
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

    @property
    def blocks(self) -> Blocks:
        if self._blocks is None:
            self._blocks = Blocks(self._markers)
        return self._blocks

    def import_paths(self) -> tuple[str, ...]:
        """The dotted paths of the modules that the file loads."""
        if self._import_paths is None:
            statements = [subject.node for _, subject in self.index.subjects("import")]
            paths = [
                node.child("module_path") for node in statements if node.child("body") and not node.child("scoped")
            ]
            self._import_paths = tuple(dict.fromkeys(path.text for path in paths if path))
        return self._import_paths

    def resolve(self, name: str) -> tuple[FileAnalysis, Declared] | None:
        """What a global name means in this file, and the file that declares it."""
        if declared := self.index.declaration(name):
            return self, declared
        imported = self.index.imported(name)
        module = self.linkage.modules.get(imported.module) if imported else None
        declared = module.index.declaration(name) if module else None
        return (module, declared) if module and declared else None

    def strength(self) -> int:
        """The level of assurance that the module's declarations give it, from 0 (exempt) to 4."""
        inner = {subject.node.text for _, subject in self.index.subjects("epistemic")}
        present = {*self.blocks.keywords, *inner, *(kind for kind in ("anchor", "shield") if self.index.has(kind))}
        return max((_STRENGTHS[word] for word in present), default=0)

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
