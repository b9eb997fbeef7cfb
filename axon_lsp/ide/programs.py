"""Which files of a workspace are linked into one program. Files that no import joins are strangers."""

from collections import defaultdict
from functools import cached_property

from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


class Programs:
    """Good for one request. It reads a file's imports from the disk only if they could matter, and only once."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._refreshed: set[SourceFile] = set()
        self._entries: dict[SourceFile, list[SourceFile]] = {}
        self._linked: dict[SourceFile, set[SourceFile]] = {}

    @cached_property
    def files(self) -> list[SourceFile]:
        return self.workspace.known_files()

    def refreshed(self, file: SourceFile) -> SourceFile:
        if file not in self._refreshed:
            self._refreshed.add(self.workspace.refresh(file))
        return file

    def entries_reaching(self, module: SourceFile) -> list[SourceFile]:
        """The file itself, and each whose imports lead to it."""
        if module not in self._entries:
            candidates, seen = [module], {module}
            stems: set[str] = set()
            for candidate in candidates:
                if candidate.path and (stem := candidate.path.stem.casefold()) not in stems:
                    stems.add(stem)
                    importers = [file for file in self._importers_by_stem.get(stem, ()) if file not in seen]
                    candidates += importers
                    seen.update(importers)
            self._entries[module] = [
                file
                for file in candidates
                if file is module or module.analysis in self.refreshed(file).analysis.linkage.modules.values()
            ]
        return self._entries[module]

    def linked_with(self, module: SourceFile) -> set[SourceFile]:
        """Every file of every program that holds this one."""
        if module not in self._linked:
            entries = self.entries_reaching(module)
            reached = {other for file in entries for other in self.refreshed(file).analysis.linkage.modules.values()}
            self._linked[module] = {*entries, *map(self.workspace.file_of, reached)}
        return self._linked[module]

    @cached_property
    def _importers_by_stem(self) -> dict[str, list[SourceFile]]:
        importers = defaultdict(list)
        for file in self.files:
            for stem in {path.rpartition(".")[2].casefold() for path in file.analysis.import_paths()}:
                importers[stem].append(file)
        return importers
