"""Reads every AXON file in the open folders, a slice at a time, so that requests are answered meanwhile."""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import monotonic

from lsprotocol import types as lsp

from axon_lsp.server.client import Client
from axon_lsp.workspace.workspace import Workspace

_log = logging.getLogger(__name__)
_SLICE_SECONDS = 0.004
_FILES_WORTH_A_BAR = 50
_tokens = count(1)


class Indexer:
    def __init__(self, workspace: Workspace, client: Client) -> None:
        self._workspace = workspace
        self._client = client
        self._read: set[Path] = set()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> "asyncio.Task[None]":
        """A pass that begins no earlier than now, after any that is under way."""
        self._task = asyncio.ensure_future(self._index(self._task))
        return self._task

    def restart(self) -> None:
        self._read = set()
        self.start()

    async def complete(self) -> None:
        """The folders are listed afresh, because an editor need not tell us of new files."""
        await asyncio.shield(self.start())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _index(self, earlier: "asyncio.Task[None] | None") -> None:
        if earlier:
            await earlier
        try:
            # On a thread, because a large tree with few AXON files in it offers no place to pause.
            paths = await asyncio.to_thread(lambda: list(self._workspace.paths_in_folders()))
        except Exception:
            _log.exception("Failed to list the open folders")
            return
        unread = [path for path in paths if path not in self._read]
        token = await self._begin_progress() if len(unread) >= _FILES_WORTH_A_BAR else None
        deadline, shown = monotonic() + _SLICE_SECONDS, 0
        for done, path in enumerate(unread, 1):
            try:
                self._workspace.file(path)
            except Exception:
                _log.exception("Failed to index %s", path)
            if monotonic() > deadline:
                if (percentage := 100 * done // len(unread)) >= shown + 5:
                    shown = percentage
                    self._progress(token, kind="report", percentage=shown, message=f"{done:,} of {len(unread):,}")
                await asyncio.sleep(0)
                deadline = monotonic() + _SLICE_SECONDS
        self._read = set(paths)
        self._progress(token, kind="end")

    async def _begin_progress(self) -> str | None:
        if not self._client.supports("window.workDoneProgress"):
            return None
        token = f"axon/index/{next(_tokens)}"
        with suppress(TimeoutError):
            await asyncio.wait_for(self._client.request(lsp.WINDOW_WORK_DONE_PROGRESS_CREATE, {"token": token}), 1)
            self._progress(token, kind="begin", title="Indexing AXON files", percentage=0)
            return token
        return None

    def _progress(self, token: str | None, **value: object) -> None:
        if token:
            self._client.notify(lsp.PROGRESS, {"token": token, "value": value})
