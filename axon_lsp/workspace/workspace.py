"""All the files in play. The disk is asked each time, so nothing is stale in an editor that watches no files."""

import os
from collections.abc import Iterable
from pathlib import Path

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.linkage import Linkage
from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.workspace import disk
from axon_lsp.workspace.broken_imports import broken_imports
from axon_lsp.workspace.config import NO_CONFIG, Configs
from axon_lsp.workspace.discovery import absolute_path, find_files
from axon_lsp.workspace.modules import fixed_modules_root, guessed_root, link
from axon_lsp.workspace.source_file import SUFFIX, SourceFile

_NO_IMPORTS: Linkage[FileAnalysis] = Linkage()


class Workspace:
    def __init__(self, folders: list[Path] | None = None) -> None:
        self.folders = folders or []
        self.unsaved: dict[Path, str] = {}
        """The text of other files, such as case files, that an editor has open."""
        self.configs = Configs(self.unsaved)
        self._files: dict[str, SourceFile] = {}
        self._untitled: list[SourceFile] = []
        self._by_analysis: dict[FileAnalysis, SourceFile] = {}
        self._real_paths: dict[Path, str] = {}
        self._importers: dict[FileAnalysis, dict[SourceFile, None]] = {}

    # Files

    def _key(self, path: Path) -> str:
        """Two paths to one file must not look like two modules."""
        if path not in self._real_paths:
            self._real_paths[path] = os.path.normcase(os.path.realpath(path))
        return self._real_paths[path]

    def _add(self, path: Path | None) -> SourceFile:
        file = SourceFile(path, FileAnalysis(""))
        self._by_analysis[file.analysis] = file
        if path is None or self._key(path) in self._files:
            self._untitled.append(file)
        else:
            self._files[self._key(path)] = file
        return file

    def open(self, path: Path | None, text: str) -> SourceFile:
        file = self._files.get(self._key(path)) if path else None
        # A file open under two paths, through a link, is two buffers that are edited apart. Imports see the first.
        if file is None or (file.is_open and file.path != path):
            file = self._add(path)
        file.path, file.is_open, file.problem = path, True, None
        file.analysis.set_text(text)
        self.note_saved(file)
        return file

    def note_saved(self, file: SourceFile) -> None:
        """An editor hides a byte order mark from us, and writes it back."""
        try:
            file.has_byte_order_mark = bool(file.path and disk.read_text(file.path).startswith(BYTE_ORDER_MARK))
        except disk.Unreadable:
            file.has_byte_order_mark = False

    def close(self, file: SourceFile) -> None:
        file.is_open, file.stamp = False, None
        if file in self._untitled:
            self._untitled.remove(file)
            del self._by_analysis[file.analysis]
            self._set_linkage(file, _NO_IMPORTS)
        elif file.path and not (disk.stamp(file.path) and self._holds(file.path)):
            self._forget(self._key(file.path))

    def keep_only(self, paths: Iterable[Path]) -> list[SourceFile]:
        """Keeps the open files, those at `paths`, and what they import. Returns the files that are only imported."""
        wanted = {self._key(path) for path in paths}
        kept = [*(file for key, file in self._files.items() if file.is_open or key in wanted), *self._untitled]
        reached = {module for file in kept for module in file.analysis.linkage.modules.values()}
        others = {key: file for key, file in self._files.items() if not file.is_open and key not in wanted}
        for key, file in others.items():
            if file.analysis not in reached:
                self._forget(key)
        self._real_paths = {path: key for path, key in self._real_paths.items() if key in self._files}
        return [file for file in others.values() if file.analysis in reached]

    def _forget(self, key: str) -> None:
        if file := self._files.pop(key, None):
            del self._by_analysis[file.analysis]
            # Files that import each other would otherwise wait for the garbage collector.
            self._set_linkage(file, _NO_IMPORTS)

    def _holds(self, path: Path) -> bool:
        """Whether it is in an open folder, by its name or by where its links lead."""
        return any(each.is_relative_to(folder) for each in (path, path.resolve()) for folder in self.folders)

    def file(self, path: Path) -> SourceFile | None:
        """The file as it is now, in an editor or else on disk; None if there is none."""
        path = path if path in self._real_paths else absolute_path(path)
        file = self._files.get(self._key(path))
        if file and file.is_open:
            return file
        stamp = disk.stamp(path)
        if stamp is None:
            self._forget(self._key(path))
            return None
        file = file or self._add(path)
        if file.stamp != stamp:
            file.stamp = stamp
            try:
                text, file.problem = disk.read_text(path), None
            except disk.Unreadable as error:
                text, file.problem = "", str(error)
            file.has_byte_order_mark = text.startswith(BYTE_ORDER_MARK)
            file.analysis.set_text(text.removeprefix(BYTE_ORDER_MARK))
        return file

    def file_of(self, analysis: FileAnalysis) -> SourceFile:
        return self._by_analysis[analysis]

    def files_read(self) -> list[SourceFile]:
        """As they were when last used."""
        return [*self._files.values(), *self._untitled]

    def known_files(self) -> list[SourceFile]:
        """Those read so far, less any since deleted. `scan` makes that all of them."""
        on_disk = [self.file(file.path) for file in list(self._files.values()) if file.path]
        return [*filter(None, on_disk), *self._untitled]

    def paths_in_folders(self, suffix: str = SUFFIX) -> list[Path]:
        """Those that `axon-lsp check` would take."""
        return find_files([folder for folder in self.folders if folder.is_dir()], suffix)

    def scan(self) -> list[SourceFile]:
        for file in filter(None, map(self.file, self.paths_in_folders())):
            self.refresh(file)
        return self.known_files()

    def read_text(self, path: Path) -> str | None:
        """A file that is not AXON, unsaved text first; None if there is none. Raises `disk.Unreadable`."""
        if path in self.unsaved:
            return self.unsaved[path]
        return disk.read_text(path).removeprefix(BYTE_ORDER_MARK) if disk.stamp(path) else None

    def folder_of(self, file: SourceFile) -> Path | None:
        """The open folder that holds a file, or else the file's own: nothing outside it may be read as evidence."""
        if file.path is None:
            return self.folders[0] if self.folders else None
        holders = [folder for folder in self.folders if file.path.is_relative_to(folder)]
        return min(holders, key=lambda folder: len(folder.parts), default=file.path.parent)

    # Imports

    def refresh(self, file: SourceFile) -> SourceFile:
        """Bring a file's configuration and imports up to date. Call it before asking its analysis anything."""
        self._link_up(file)
        file.broken_imports = tuple(broken_imports(file, lambda module: self._link_up(self.file_of(module))))
        return file

    def importers_of(self, module: SourceFile) -> list[SourceFile]:
        """The other files whose imports led to it when they were last refreshed. The disk is not asked."""
        return list(self._importers.get(module.analysis, ()))

    def with_missing_modules(self) -> list[SourceFile]:
        return [file for file in self.files_read() if file.analysis.linkage.failures]

    def version_of(self, file: SourceFile) -> object:
        """Equal for as long as a refreshed file, its modules and their settings are."""
        modules = file.analysis.linkage.others.values()
        settings = [self.file_of(module).config for module in modules]
        return file.analysis.revision, file.config, file.analysis.linkage.revisions, settings

    def _link_up(self, file: SourceFile) -> SourceFile:
        folder = file.path.parent if file.path else self.folder_of(file)
        file.config = self.configs.for_folder(folder) if folder else NO_CONFIG
        file.analysis.set_catalog(file.config.catalog)
        file.modules_root = self._modules_root(file)
        self._set_linkage(file, link(file, self.file) if file.analysis.import_paths() else _NO_IMPORTS)
        return file

    def _set_linkage(self, file: SourceFile, linkage: Linkage[FileAnalysis]) -> None:
        before = set(file.analysis.linkage.others.values())
        file.analysis.set_linkage(linkage)
        # A request that was under way may refresh a file that has since been forgotten.
        now = set(linkage.others.values()) if file.analysis in self._by_analysis else set()
        for module in now - before:
            self._importers.setdefault(module, {})[file] = None
        for module in before - now:
            importers = self._importers.get(module, {})
            importers.pop(file, None)
            if not importers:
                self._importers.pop(module, None)

    def _exists(self, path: Path) -> bool:
        file = self._files.get(self._key(path))
        return bool(file and file.is_open) or disk.stamp(path) is not None

    def _modules_root(self, file: SourceFile) -> Path | None:
        if fixed := fixed_modules_root(file.config):
            return fixed
        if not file.analysis.import_paths():
            return file.path.parent if file.path else self.folder_of(file)
        return guessed_root(file, self.folders, self._exists)
