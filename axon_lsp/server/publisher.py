"""Gets each file's diagnostics to the client by one way only, since a client shows what it pulls and what is pushed."""

import json
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp

from axon_lsp.server.client import Client
from axon_lsp.server.framing import Encoded

NOTHING = "[]"

Subject = Path | str
"""A file's path, which a client may spell in several ways; or the URI of a buffer that has none."""


class _Pushed(NamedTuple):
    uri: str
    items: str
    version: int | None


class Publisher:
    """A file is pushed until the client pulls it while it is open. Items are JSON text."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._pushed: dict[Subject, _Pushed] = {}
        self._pulled: dict[Subject, str] = {}
        self._is_pull_stale = False

    def offer(self, subject: Subject, uri: str, items: str, version: int | None = None) -> None:
        """With a `version`, even no change is news: it tells the client that this version has been checked."""
        if subject in self._pulled:
            self._is_pull_stale |= self._pulled[subject] != items
            self._pulled[subject] = items
            return
        now, last = _Pushed(uri, items, version), self._pushed.get(subject)
        if items == NOTHING and version is None:
            self.withdraw(subject)
        elif now != last:
            if last and last.uri != uri:
                self.withdraw(subject)
            self._pushed[subject] = now
            self._push(now)

    def withdraw(self, subject: Subject) -> None:
        if last := self._pushed.pop(subject, None):
            self._push(_Pushed(last.uri, NOTHING, None))

    def pushed(self) -> set[Subject]:
        return set(self._pushed)

    def note_pull(self, subject: Subject, items: str) -> None:
        if self._client.pulls_diagnostics:
            self.withdraw(subject)
            self._pulled[subject] = items

    def is_pulled(self, subject: Subject) -> bool:
        return subject in self._pulled

    def note_closed(self, subject: Subject) -> None:
        self._pulled.pop(subject, None)

    def take_staleness(self) -> bool:
        """Whether something that the client pulled has changed since."""
        is_stale, self._is_pull_stale = self._is_pull_stale, False
        return is_stale

    def _push(self, pushed: _Pushed) -> None:
        version = "" if pushed.version is None else f'"version":{pushed.version},'
        params = Encoded(f'{{"uri":{json.dumps(pushed.uri)},{version}"diagnostics":{pushed.items}}}')
        self._client.notify(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
