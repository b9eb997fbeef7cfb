"""What follows a change: pushing diagnostics, and after a pause the saved cases and the rest of the folder."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from axon_lsp.server.diagnostics import Report
from axon_lsp.server.judge import GiveUp
from axon_lsp.workspace.source_file import SourceFile

if TYPE_CHECKING:
    from axon_lsp.server.session import Buffer, Session

_log = logging.getLogger(__name__)

PAUSE_SECONDS = 0.25
_LEAST_REST_SECONDS = 2
_REST_PER_LISTING = 50
"""How many times as long as a listing takes passes before the next, and ten times that if the editor watches files."""


class FollowUp:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._client = session.client
        self._loop = asyncio.get_running_loop()
        self._to_push: set[Buffer] = set()
        self._due = 0.0
        self._is_stale = False
        self._stale_features: set[str] = set()
        self._task: asyncio.Task[None] | None = None
        self._watch = session.spawn(self._watch_the_disk())

    def changed(self, buffer: Buffer | None = None) -> None:
        """Any open file may be affected; `buffer` is the one being typed in."""
        self._due, self._is_stale = self._loop.time() + PAUSE_SECONDS, True
        if self._task is None or self._task.done():
            self._task = self._session.spawn(self._catch_up())
        if buffer and not self._client.pulls_diagnostics:
            # Behind the messages already read, so that a burst of edits is checked once.
            if not self._to_push:
                self._loop.call_soon(self._push_edited)
            self._to_push.add(buffer)

    def all_changed(self) -> None:
        """Any file may be affected, open or not."""
        self._session.problems.all_changed()
        self.changed()

    def closed(self, buffer: Buffer) -> None:
        self._to_push.discard(buffer)
        self._session.publisher.note_closed(buffer.subject)
        if not self._session.problems.covers(buffer.file.path):
            self._session.publisher.withdraw(buffer.subject)
        self.changed()

    def stop(self) -> None:
        self._to_push.clear()
        self._watch.cancel()
        if self._task:
            self._task.cancel()

    async def pause(self) -> None:
        """Returns once nothing has changed for a moment."""
        while (left := self._due - self._loop.time()) > 0:
            await asyncio.sleep(left)

    def report(self, buffer: Buffer) -> Report:
        """Up to date, with what the runtime last found."""
        session = self._session
        view = session.view(buffer.uri)
        assert view
        buffer.report.update(view, session.judge.diagnostics(buffer.file), session.uri_of)
        return buffer.report

    def _push_edited(self) -> None:
        while self._to_push:
            self._offer(self._to_push.pop())

    def _offer(self, buffer: Buffer) -> None:
        publisher, items = self._session.publisher, self.report(buffer).items
        if not self._client.pulls_diagnostics:
            publisher.offer(buffer.subject, buffer.uri, items, buffer.version)
        # A client may open a file that it does not show, and then it pulls nothing for it.
        elif publisher.is_pulled(buffer.subject) or self._session.problems.covers(buffer.file.path):
            publisher.offer(buffer.subject, buffer.uri, items)
        else:
            publisher.withdraw(buffer.subject)

    async def _watch_the_disk(self) -> None:
        """Not every editor watches files, and none watches those outside its folders."""
        indexer, patience = self._session.indexer, 10 if self._client.watches_files else 1
        while True:
            await asyncio.sleep(max(_LEAST_REST_SECONDS, indexer.seconds_to_list * _REST_PER_LISTING * patience))
            await self.pause()
            await indexer.complete()

    async def _catch_up(self) -> None:
        """What the user looks at comes first. A change sends it back to the start, where little is left to do."""
        session = self._session
        while self._is_stale:
            await self.pause()
            self._is_stale = False
            await self._revisit_buffers(session.judge.review)
            await session.problems.catch_up(self._gives_up)
            await self._revisit_buffers(session.judge.review_importers)
            if not self._is_stale:
                session.judge.keep_only(buffer.file for buffer in session.buffers.values())
                named = session.problems.resting_on | session.companions.evidence_paths()
                named |= session.benches.hosts.sources()
                session.indexer.also_watched = dict.fromkeys(named, False) | dict.fromkeys(
                    session.judge.evidence_paths(), True
                )

    def _gives_up(self) -> bool:
        return self._is_stale

    async def _revisit_buffers(self, review: Callable[[SourceFile, GiveUp], Awaitable[None]]) -> None:
        for buffer in list(self._session.buffers.values()):
            await asyncio.sleep(0)
            if not self._is_stale and self._session.buffers.get(buffer.uri) is buffer:
                try:
                    await review(buffer.file, self._gives_up)
                except Exception:
                    _log.exception("Failed to judge the cases of %s", buffer.uri)
                if not self._is_stale:
                    self._show(buffer)
        if self._session.publisher.take_staleness():
            self._stale_features.add("diagnostics")
        if not self._is_stale:
            self._ask_to_refresh()

    def _show(self, buffer: Buffer) -> None:
        file = buffer.file
        self._offer(buffer)
        if self._session.judge.take_news(file):
            self._stale_features.add("codeLens")
        surroundings = file.analysis.linkage.revisions, file.config
        if buffer.surroundings not in (None, surroundings):
            self._stale_features |= {"inlayHint", "semanticTokens"}
        buffer.surroundings = surroundings

    def _ask_to_refresh(self) -> None:
        for feature, method in _REFRESHES.items():
            if feature in self._stale_features and self._client.supports(f"workspace.{feature}.refreshSupport"):
                self._client.request(method)
        self._stale_features.clear()


_REFRESHES = {
    "diagnostics": lsp.WORKSPACE_DIAGNOSTIC_REFRESH,
    "codeLens": lsp.WORKSPACE_CODE_LENS_REFRESH,
    "inlayHint": lsp.WORKSPACE_INLAY_HINT_REFRESH,
    "semanticTokens": lsp.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
}
