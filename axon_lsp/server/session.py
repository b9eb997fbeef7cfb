"""What the server holds between messages."""

import asyncio
import logging
from collections.abc import Coroutine
from pathlib import Path
from typing import Any

from axon_lsp.server.benches import Benches
from axon_lsp.server.client import Client
from axon_lsp.server.companions import Companions
from axon_lsp.server.diagnostics import Report
from axon_lsp.server.folder_problems import FolderProblems
from axon_lsp.server.follow_up import FollowUp
from axon_lsp.server.indexer import Indexer
from axon_lsp.server.judge import Judge
from axon_lsp.server.publisher import Publisher, Subject
from axon_lsp.server.uris import path_of
from axon_lsp.server.view import TextView, View
from axon_lsp.syntax.lines import LineIndex
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_log = logging.getLogger(__name__)


class Buffer:
    """An AXON file that the editor has open."""

    def __init__(self, uri: str, file: SourceFile, version: int) -> None:
        self.uri = uri
        self.file = file
        self.subject: Subject = file.path or uri
        self.version = version
        self.was_edited = False
        self.report = Report()
        self.surroundings: object = None
        """Its imports and configuration when they were last looked at."""


class Session:
    def __init__(self, client: Client) -> None:
        self.client = client
        self.workspace = Workspace(client.folders())
        self.buffers: dict[str, Buffer] = {}
        self.other_uris: dict[Path, str] = {}
        """Of the files in `workspace.unsaved`."""
        self._tasks: set[asyncio.Task[None]] = set()
        self.benches = Benches(client.host_command)
        self.publisher = Publisher(client)
        self.companions = Companions(self)
        self.problems = FolderProblems(self)
        self.follow_up = FollowUp(self)
        self.judge = Judge(self.workspace, self.benches, self.follow_up.changed)
        self.indexer = Indexer(self.workspace, client, self.follow_up.all_changed)

    # Files

    def buffer(self, uri: str) -> Buffer | None:
        """A client may spell one path in several ways: `C:` and `c%3A`, `~` and `%7E`."""
        if found := self.buffers.get(uri):
            return found
        path = path_of(uri)
        return next((buffer for buffer in self.buffers.values() if path and buffer.file.path == path), None)

    def view(self, uri: str) -> View | None:
        """The AXON file at a URI, open or on disk, and refreshed; None if there is none."""
        if buffer := self.buffer(uri):
            file: SourceFile | None = buffer.file
        else:
            path = path_of(uri)
            file = self.workspace.file(path) if path and not is_toml(path) else None
        return View(uri, self.workspace.refresh(file), self.client.encoding) if file else None

    def view_of(self, file: SourceFile) -> View:
        """Under the client's own URI, if it has the file open. It is not refreshed."""
        if file.is_open:
            uri = next(buffer.uri for buffer in self.buffers.values() if buffer.file is file)
        else:
            assert file.path
            uri = file.path.as_uri()
        return View(uri, file, self.client.encoding)

    def view_of_text(self, path: Path, text: str) -> TextView:
        """Of a file that is not AXON, such as a case file."""
        return TextView(self.uri_of(path), text, LineIndex(text), self.client.encoding)

    def uri_of(self, path: Path) -> str:
        return self.other_uris.get(path) or path.as_uri()

    def revision_of(self, uri: str | None) -> int | None:
        buffer = self.buffer(uri) if uri else None
        return buffer.file.analysis.revision if buffer else None

    # Background work

    def spawn(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._on_done)
        return task

    def _on_done(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            _log.error("Background work failed", exc_info=task.exception())

    def stop(self) -> None:
        self.follow_up.stop()
        self.indexer.stop()
        self.judge.stop()
        self.benches.hosts.choose(())


def is_toml(path: Path) -> bool:
    """A plugin sends case files and `axon-lsp.toml`, so that their unsaved text counts. No TOML is a program."""
    return path.suffix == ".toml"
