"""Lists the open folders and reads their AXON files, a slice at a time, so that requests are answered meanwhile."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from lsprotocol import types as lsp

from axon_lsp.server.client import Client
from axon_lsp.workspace import disk
from axon_lsp.workspace.source_file import is_companion
from axon_lsp.workspace.workspace import Workspace

_log = logging.getLogger(__name__)
_SLICE_SECONDS = 0.004
_MANY_FILES = 50
_PATIENCE_SECONDS = 1
_tokens = count(1)


class Listing(NamedTuple):
    programs: dict[Path, object]
    companions: dict[Path, object]
    others: dict[Path, object]
    """Each with its stamp."""

    def differs_from(self, earlier: "Listing") -> bool:
        has_other_news = any(earlier.others.get(path) != stamp for path, stamp in self.others.items())
        return has_other_news or (self.programs, self.companions) != (earlier.programs, earlier.companions)


class Indexer:
    def __init__(self, workspace: Workspace, client: Client, on_change: Callable[[], None]) -> None:
        self.listing = Listing({}, {}, {})
        self.also_watched: Mapping[Path, bool] = {}
        """What else bears on the results, such as evidence or a module outside the folders, and whether all that
        is in it does, if it is a folder."""
        self.seconds_to_list = 0.0
        self.is_reading = False
        """If so, `on_change` will be called."""
        self._workspace = workspace
        self._client = client
        self._on_change = on_change
        self._task: asyncio.Task[None] | None = None
        self._is_waiting = False
        self._is_read_or_large = asyncio.Event()

    def start(self) -> "asyncio.Task[None]":
        """A pass that begins no earlier than now, after any that is under way."""
        if self._task is None or not self._is_waiting:
            self._is_waiting = True
            self._task = asyncio.ensure_future(self._index(self._task))
        return self._task

    async def complete(self) -> None:
        """The folders are listed afresh, because an editor need not tell us of new files."""
        await asyncio.shield(self.start())

    @property
    def is_worth_a_wait(self) -> bool:
        """A small folder is read in a moment, and an answer given before that would lack its files for no gain."""
        return bool(self._task and self._workspace.folders) and not self._is_read_or_large.is_set()

    async def briefly(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._is_read_or_large.wait(), _PATIENCE_SECONDS)
        self._is_read_or_large.set()

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _index(self, earlier: "asyncio.Task[None] | None") -> None:
        if earlier:
            await earlier
        self._is_waiting, began = False, monotonic()
        try:
            # On a thread, because a large tree with few AXON files in it offers no place to pause.
            listing = await asyncio.to_thread(self._list, self.also_watched)
        except Exception:
            _log.exception("Failed to list the open folders")
            return
        self.seconds_to_list = monotonic() - began
        known, self.listing = self.listing, listing
        if listing.differs_from(known):
            self.is_reading = True
            await self._read([path for path, stamp in listing.programs.items() if known.programs.get(path, 0) != stamp])
            self.is_reading = False
            self._on_change()
        self._is_read_or_large.set()

    def _list(self, others: Mapping[Path, bool]) -> Listing:
        programs, tomls = self._workspace.paths_in_folders(), self._workspace.paths_in_folders(".toml")
        return Listing(
            {path: disk.stamp(path) for path in programs},
            {path: disk.stamp(path) for path in tomls if is_companion(path)},
            {path: (disk.deep_stamp if is_deep else disk.stamp)(path) for path, is_deep in others.items()},
        )

    async def _read(self, paths: list[Path]) -> None:
        token = None
        if len(paths) >= _MANY_FILES:
            self._is_read_or_large.set()
            token = await self._begin_progress()
        deadline, shown = monotonic() + _SLICE_SECONDS, 0
        for done, path in enumerate(paths, 1):
            try:
                if file := self._workspace.file(path):
                    self._workspace.refresh(file)
            except Exception:
                _log.exception("Failed to index %s", path)
            if monotonic() > deadline:
                if (percentage := 100 * done // len(paths)) >= shown + 5:
                    shown = percentage
                    self._progress(token, kind="report", percentage=shown, message=f"{done:,} of {len(paths):,}")
                await asyncio.sleep(0)
                deadline = monotonic() + _SLICE_SECONDS
        self._progress(token, kind="end")

    async def _begin_progress(self) -> str | None:
        if not self._client.supports("window.workDoneProgress"):
            return None
        token = f"axon/index/{next(_tokens)}"
        with suppress(TimeoutError):
            create = self._client.request(lsp.WINDOW_WORK_DONE_PROGRESS_CREATE, {"token": token})
            if await asyncio.wait_for(create, _PATIENCE_SECONDS) is not Client.REFUSED:
                self._progress(token, kind="begin", title="Indexing AXON files", percentage=0)
                return token
        return None

    def _progress(self, token: str | None, **value: object) -> None:
        if token:
            self._client.notify(lsp.PROGRESS, {"token": token, "value": value})
