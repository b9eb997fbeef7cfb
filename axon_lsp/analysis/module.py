"""One file's names, as its own checks and the files that import it see them."""

from collections import deque
from itertools import count
from typing import Self

from axon_lsp.analysis.blocks import Blocks
from axon_lsp.analysis.facts import Declared, Facts
from axon_lsp.analysis.gathering import gather
from axon_lsp.analysis.index import BLOCKS, Index, Key
from axon_lsp.analysis.linkage import Linkage
from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.syntax.document import Document, Splice
from axon_lsp.syntax.tree import Segment

_revisions = count(1)
_STRENGTHS = {"anchor": 4, "know": 4, "shield": 3, "believe": 3, "doubt": 2, "speculate": 1}
_CHANGES_REMEMBERED = 64


class Module:
    def __init__(self, text: str) -> None:
        self.document = Document(text)
        self.index = Index()
        self.catalog = ProjectCatalog()
        self.linkage: Linkage[Self] = Linkage()
        self.revision = 0
        """Rises with each edit, and is never that of another file."""
        self.facts: dict[Segment, Facts] = {}
        self._markers: set[Segment] = set()
        self._blocks: Blocks | None = None
        self._import_paths: tuple[str, ...] | None = None
        self._changes: deque[tuple[int, set[Key]]] | None = None
        """The last edits that an importer could notice, each with its revision. None while nothing imports the file."""
        self._remembered_since = 0

    def _reindex(self, splice: Splice) -> set[Key]:
        """Returns the keys whose answers may have changed."""
        self.revision = next(_revisions)
        removed = [self.facts.pop(segment) for segment in splice.removed]
        earlier = max((old.parts for old in removed if old.parts), key=lambda parts: len(parts.pieces), default=None)
        added = [gather(segment, earlier) for segment in splice.added]
        self.facts.update((facts.segment, facts) for facts in added)
        changed = self.index.replace(removed, added)
        if any(segment.kind in ("open", "close") for segment in (*splice.removed, *splice.added)):
            self._markers.difference_update(splice.removed)
            self._markers.update(segment for segment in splice.added if segment.kind in ("open", "close"))
            self._blocks = None
            if changed or [s.node.text for s in splice.removed] != [s.node.text for s in splice.added]:
                changed.add(BLOCKS)
        if ("all", "import") in changed:
            self._import_paths = None
        if changed and self._changes is not None:
            self._changes.append((self.revision, changed))
            if len(self._changes) > _CHANGES_REMEMBERED:
                self._remembered_since, _ = self._changes.popleft()
        return changed

    def remember_changes(self) -> None:
        if self._changes is None:
            self._changes, self._remembered_since = deque(), self.revision

    def changes_since(self, revision: int) -> set[Key] | None:
        """None if that is too long ago to tell."""
        if self._changes is None or revision < self._remembered_since:
            return None
        return {key for at, keys in self._changes if at > revision for key in keys}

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

    def resolve(self, name: str) -> tuple[Self, Declared] | None:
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
