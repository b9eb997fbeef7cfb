"""The diagnostics of every file but the open programs: what `axon-lsp check` finds, and mistakes in TOML files.

They are pushed, to a client that pulls too: few ask about a file that is not open.
"""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from axon_lsp.analysis.findings import Severity
from axon_lsp.ide.unknown_responses import placed
from axon_lsp.server.diagnostics import encoded
from axon_lsp.server.publisher import NOTHING
from axon_lsp.server.view import View
from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.modules import module_file
from axon_lsp.workspace.source_file import CASES_SUFFIX, SourceFile, is_companion, program_of
from axon_lsp.workspace.workspace import Workspace

if TYPE_CHECKING:
    from axon_lsp.server.session import Session

_log = logging.getLogger(__name__)


class FolderProblems:
    def __init__(self, session: Session) -> None:
        self.resting_on: set[Path] = set()
        """The paths, listed or not, whose coming, going or changing may change a result."""
        self._session = session
        self._workspace = session.workspace
        self._due: dict[Path, None] = {}
        self._files_due: dict[SourceFile, None] = {}
        """Each stands for its path and its case file's. Working out thousands of those at once would hold up a key."""
        self._is_all_due = False
        self._is_stock_due = False
        """Taking stock visits every file without a break, so it waits until the files in play may be others."""
        self._edited: dict[SourceFile, tuple[str, ...]] = {}
        """Each with what it imported before."""
        self._unlisted: set[Path] = set()
        """Covered though not listed: the modules, settings and case files that listed or open files rest on."""

    # What is due

    def all_changed(self) -> None:
        self._is_all_due = self._is_stock_due = True

    def before_edit(self, file: SourceFile) -> None:
        """Its importers are looked for later, not on the keystroke."""
        if file not in self._edited:
            self._edited[file] = file.analysis.import_paths()

    def came_or_went(self, file: SourceFile) -> None:
        """A buffer was opened or closed, so its path may now have another text, or none."""
        self._edited.pop(file, None)
        self._files_due.pop(file, None)
        self._is_stock_due = True
        # By path, so that a file which was closed is not kept alive.
        self._due.update(dict.fromkeys(path for path in (file.cases_path, file.path) if path and self.covers(path)))
        self._add((*self._workspace.importers_of(file), *self._workspace.with_missing_modules()))

    def companion_changed(self, path: Path) -> None:
        self._due[path] = None
        self._is_stock_due |= not (self.covers(path) and path in self._workspace.unsaved)

    def covers(self, path: Path | None) -> bool:
        listing = self._session.indexer.listing
        return path in listing.programs or path in listing.companions or path in self._unlisted

    def _add(self, files: Iterable[SourceFile]) -> None:
        self._files_due.update(dict.fromkeys(files))

    # Catching up

    async def catch_up(self, give_up: Callable[[], bool]) -> None:
        """A file at a time. What is left when it gives up stays due."""
        if self._session.indexer.is_reading:
            return
        if self._is_all_due:
            self._is_all_due, listing = False, self._session.indexer.listing
            self._workspace.configs.forget()
            self._due.update(dict.fromkeys((*listing.programs, *listing.companions, *self._unlisted)))
        while self._edited:
            edited, imports = self._edited.popitem()
            self._is_stock_due |= imports != edited.analysis.import_paths()
            self._add((edited, *self._workspace.importers_of(edited)))
        while not give_up():
            if not self._due and self._files_due:
                file, _ = self._files_due.popitem()
                self._due.update(dict.fromkeys(filter(None, (file.cases_path, file.path))))
                continue
            if not self._due and self._is_stock_due:
                self._is_stock_due = False
                self._take_stock()
            if not self._due:
                return
            # From the end, since a dict is slow to find its first key again after each deletion.
            path, _ = self._due.popitem()
            try:
                await self._visit(path)
            except Exception:
                _log.exception("Failed to check %s", path)
            await asyncio.sleep(0)

    async def _visit(self, path: Path) -> None:
        session = self._session
        if not self.covers(path) and path not in self._workspace.unsaved:
            return
        items = await session.companions.items(path) if is_companion(path) else await self._of_program(path)
        if items is not None:
            session.publisher.offer(path, session.uri_of(path), items)

    async def _of_program(self, path: Path) -> str | None:
        """None if it is open, and so is reported as it is typed."""
        session, file = self._session, self._workspace.file(path)
        if file is None:
            return NOTHING
        rejections = [] if file.is_open else await session.judge.rejections(file)
        if file.is_open:
            return None if file.path == path else NOTHING
        found = diagnostics(file, placed(file, rejections))
        if path in self._unlisted:
            found = [each for each in found if each.severity is Severity.ERROR]
        return encoded(View(path.as_uri(), file, session.client.encoding), found, session.uri_of)

    def _take_stock(self) -> None:
        """Forgets the files that nothing needs any more, and makes due those that something now does."""
        session, workspace, listing = self._session, self._workspace, self._session.indexer.listing
        opened = [buffer.file for buffer in session.buffers.values()]
        programs = (program_of(path) for path in workspace.unsaved if path.name.endswith(CASES_SUFFIX))
        modules = workspace.keep_only((*listing.programs, *programs))
        files = workspace.files_read()
        settings = {file.config.path for file in files if file.config.path} - listing.companions.keys()
        cases = {file.cases_path for file in opened if file.cases_path and file.path not in listing.programs}
        # `check` reports the errors of the modules that the listed files import, unless those are excluded.
        reached = {m for file in files if file.path in listing.programs for m in file.analysis.linkage.others.values()}
        paths = (module.path for module in modules if module.path and module.analysis in reached)
        imported = {path for path in paths if not workspace.configs.for_folder(path.parent).excludes(path)}
        unlisted = settings | cases | imported | (workspace.unsaved.keys() - listing.companions.keys())
        self._due.update(dict.fromkeys(unlisted - self._unlisted))
        self._unlisted = unlisted
        open_subjects = {buffer.subject for buffer in session.buffers.values()}
        for subject in session.publisher.pushed() - open_subjects:
            if not (isinstance(subject, Path) and self.covers(subject)):
                session.publisher.withdraw(subject)
        session.companions.keep_only({*listing.companions, *unlisted})
        self.resting_on = {*settings, *cases, *(file.path for file in modules if file.path), *_missing(workspace)}


def _missing(workspace: Workspace) -> Iterator[Path]:
    for file in workspace.with_missing_modules():
        if file.modules_root:
            yield from (module_file(file.modules_root, dotted) for dotted in file.analysis.linkage.failures)
