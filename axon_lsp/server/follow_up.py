"""What follows a change: pushing diagnostics, and after a pause the importers and the saved cases."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from axon_lsp.server.diagnostics import Report

if TYPE_CHECKING:
    from axon_lsp.server.session import Buffer, Session

PAUSE_SECONDS = 0.25


class FollowUp:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._client = session.client
        self._loop = asyncio.get_running_loop()
        self._to_push: set[Buffer] = set()
        self._due = 0.0
        self._is_stale = False
        self._task: asyncio.Task[None] | None = None

    def changed(self, buffer: Buffer | None = None) -> None:
        """Anything may have changed; `buffer` is the one being typed in."""
        self._due, self._is_stale = self._loop.time() + PAUSE_SECONDS, True
        if self._task is None or self._task.done():
            self._task = self._session.spawn(self._catch_up())
        if buffer and not self._client.pulls_diagnostics:
            # Behind the messages already read, so that a burst of edits is checked once.
            if not self._to_push:
                self._loop.call_soon(self._push_edited)
            self._to_push.add(buffer)

    def closed(self, buffer: Buffer) -> None:
        self._to_push.discard(buffer)
        if not self._client.pulls_diagnostics:
            self._client.notify(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": buffer.uri, "diagnostics": []})
        self.changed()

    def stop(self) -> None:
        self._to_push.clear()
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
            self._push(self._to_push.pop())

    def _push(self, buffer: Buffer) -> None:
        report = self.report(buffer)
        report.delivered_id = report.result_id
        params = report.with_items("diagnostics", uri=buffer.uri, version=buffer.version)
        self._client.notify(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    async def _catch_up(self) -> None:
        stale: set[str] = set()
        while self._is_stale:
            await self.pause()
            self._is_stale = False
            for buffer in list(self._session.buffers.values()):
                if not self._is_stale:
                    stale |= await self._revisit(buffer)
        for feature, method in _REFRESHES.items():
            if feature in stale and self._client.supports(f"workspace.{feature}.refreshSupport"):
                self._client.request(method)

    async def _revisit(self, buffer: Buffer) -> set[str]:
        """Returns the features whose answers the client should ask for again."""
        session, file = self._session, buffer.file
        await asyncio.sleep(0)
        if session.buffers.get(buffer.uri) is not buffer:
            return set()
        await session.judge.review(file, give_up=lambda: self._is_stale)
        stale = {"codeLens"} if session.judge.take_news(file) else set()
        if self._is_stale:
            return stale
        report = self.report(buffer)
        surroundings = file.analysis.linkage.revisions, file.config
        if buffer.surroundings not in (None, surroundings):
            stale |= {"inlayHint", "semanticTokens"}
        buffer.surroundings = surroundings
        if report.delivered_id not in (None, report.result_id):
            if self._client.pulls_diagnostics:
                stale.add("diagnostics")
            else:
                self._push(buffer)
        return stale


_REFRESHES = {
    "diagnostics": lsp.WORKSPACE_DIAGNOSTIC_REFRESH,
    "codeLens": lsp.WORKSPACE_CODE_LENS_REFRESH,
    "inlayHint": lsp.WORKSPACE_INLAY_HINT_REFRESH,
    "semanticTokens": lsp.WORKSPACE_SEMANTIC_TOKENS_REFRESH,
}
