"""What a fix, or a completion, needs to know of the files around its own."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest
from pathlib import Path

from rapidfuzz.distance import Prefix

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Severity
from axon_lsp.syntax.tokens import is_name
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.rewrite import edited
from axon_lsp.workspace.source_file import SUFFIX, SourceFile
from axon_lsp.workspace.workspace import Workspace


class OtherFiles:
    def __init__(self, workspace: Workspace, file: SourceFile) -> None:
        self._workspace = workspace
        self._file = file
        self._linkable: dict[SourceFile, bool] = {}

    def importers(self, name: str) -> Iterator[FileAnalysis]:
        for other in self._all():
            if other.analysis.index.imported(name):
                found = self._workspace.refresh(other).analysis.resolve(name)
                if found and found[0] is self._file.analysis:
                    yield other.analysis

    def modules_declaring(self, name: str, kinds: tuple[str, ...]) -> Iterator[str]:
        found = []
        for file in self._all():
            declared = file.analysis.index.declaration(name)
            is_exported = declared and declared.kind in kinds and not (declared.nested or declared.implied)
            if is_exported and (place := self._place_of(file)):
                found.append(place)
        return (dotted for _, dotted in sorted(found))

    def nearest(self, homes: list[SourceFile], most: int) -> Iterator[tuple[str, SourceFile]]:
        """Those that can be imported, with their dotted paths. It makes no trial, so it is quick enough for a key."""
        file, own = self._file, os.fspath(self._file.path or "")
        is_root_settled = (
            file.config.modules_root or os.environ.get("AXON_MODULES_ROOT") or file.analysis.import_paths()
        )

        def distance(home: SourceFile) -> tuple[int, int, str]:
            path = os.fspath(home.path or "")
            return home.analysis not in linked, -Prefix.similarity(path, own), path

        linked = set(file.analysis.linkage.others.values())
        for home in nsmallest(most, homes, key=distance):
            place = self._place_of(home)
            if (
                place
                and not (place[0] and is_root_settled)
                and (home.analysis in linked or self._can_link(home, linked))
            ):
                yield place[1], home

    def _can_link(self, home: SourceFile, linked: set[FileAnalysis]) -> bool:
        """It still exists, does not lead back here, and brings no name that is taken."""
        if home not in self._linkable:
            own = self._file.analysis
            exists = home.path is not None and self._workspace.file(home.path) is home
            reached = (
                {home.analysis, *self._workspace.refresh(home).analysis.linkage.modules.values()} if exists else {own}
            )
            names = (name for module in reached - linked for name in module.index.names())
            self._linkable[home] = own not in reached and not any(
                own.index.declaration(name) or name in own.linkage.homes for name in names
            )
        return self._linkable[home]

    def _place_of(self, other: SourceFile) -> tuple[int, str] | None:
        """How many folders above the present root an import of it would start, and its dotted path."""
        root = self._file.modules_root
        if root is None or other.path is None:
            return None
        # The root is guessed from a file's imports, so the first one may settle it on any folder above.
        for height, base in enumerate((root, *root.parents)):
            if other.path.is_relative_to(base):
                dotted = _dotted(other.path.relative_to(base))
                return (height, dotted) if dotted else None
        return None

    def adds_an_error(self, edits: Sequence[Edit]) -> bool:
        """An import links the whole module in, so it can bring a cycle or a clash of names, or not resolve at all."""
        file = self._file
        trial = self._workspace.refresh(SourceFile(file.path, FileAnalysis(edited(file.text, edits))))
        leads_back = file.analysis in trial.analysis.linkage.modules.values()
        return leads_back or bool(_errors(trial) - _errors(file))

    def read_neighbours(self) -> None:
        """With no folder open, nothing has read the files beside this one."""
        root = self._file.modules_root
        if root and not any(map(root.is_relative_to, self._workspace.folders)):
            with suppress(OSError):
                for path in root.glob(f"*{SUFFIX}"):
                    self._workspace.file(path)

    def _all(self) -> list[SourceFile]:
        self.read_neighbours()
        return [other for other in self._workspace.known_files() if other is not self._file]


def _dotted(path: Path) -> str | None:
    parts = path.with_suffix("").parts
    return ".".join(parts) if all(map(is_name, parts)) else None


def _errors(file: SourceFile) -> Counter[tuple[str, str]]:
    return Counter(
        (finding.code, segment.text[finding.start : finding.end])
        for segment, findings in file.analysis.findings().items()
        for finding in findings
        if finding.severity is Severity.ERROR
    )
