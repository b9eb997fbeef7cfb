"""Keeps what the runtime says of each file: its saved cases, and its `unknown_response`s.

Only plain values cross to the thread or the process that judges. The workspace is read on the event loop alone.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from axon_lsp.ide.dry_run.saved_cases import CaseRun, CaseVerdict, Verdicts, anchors_taken, prepare_cases, text_of
from axon_lsp.ide.dry_run.tallies import failing_cases, failures_among
from axon_lsp.ide.unknown_responses import Rejection, placed, unknown_responses
from axon_lsp.server.benches import Benches
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

GiveUp = Callable[[], bool]

_RESPONSES_PER_JOB = 50


class _Judged(NamedTuple):
    verdicts: Verdicts
    version: object
    """Of the texts. It is quick to compare, but moves with every edit."""
    basis: object


class _Hosted(NamedTuple):
    """Cases that a host's process is judging."""

    task: asyncio.Task[None]
    basis: object


class Judge:
    def __init__(self, workspace: Workspace, benches: Benches, on_late_verdicts: Callable[[], None]) -> None:
        self._workspace = workspace
        self._benches = benches
        self._run = benches.on_thread
        self._on_late_verdicts = on_late_verdicts
        self._hosted: dict[SourceFile, _Hosted] = {}
        self._judged: dict[SourceFile, _Judged] = {}
        self._turns: dict[SourceFile, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._of_importers: dict[SourceFile, dict[SourceFile, Verdicts]] = {}
        self._failures: dict[SourceFile, list[CaseVerdict]] = {}
        self._rejections: dict[SourceFile, list[Rejection]] = {}
        self._with_news: set[SourceFile] = set()

    # Bringing up to date

    async def review(self, file: SourceFile, give_up: GiveUp = bool) -> None:
        """A file's own cases, and its `unknown_response`s."""
        rejections = await self.rejections(file, give_up)
        if not give_up():
            if file.is_open:
                self._rejections[file] = rejections
            await self._verdicts(file, give_up)

    async def review_importers(self, module: SourceFile, give_up: GiveUp = bool) -> None:
        """The cases that other programs have for a file's anchors."""
        found = {}
        for importer in self._workspace.importers_of(module) if module.analysis.index.has("anchor") else ():
            await asyncio.sleep(0)
            if give_up():
                return
            if (verdicts := await self._verdicts(importer, give_up)) and (taken := anchors_taken(importer, module)):
                found[importer] = verdicts.narrowed(taken)
        if not give_up() and found != self._of_importers.get(module, {}):
            self._of_importers[module] = found
            self._note_news(module)

    async def rejections(self, file: SourceFile, give_up: GiveUp = bool) -> list[Rejection]:
        responses = unknown_responses(self._workspace.refresh(file))
        rejections: list[Rejection] = []
        for start in range(0, len(responses), _RESPONSES_PER_JOB):
            if not give_up():
                batch = responses[start : start + _RESPONSES_PER_JOB]
                rejections += await self._run(partial(list, filter(None, (each.rejection() for each in batch))))
        return rejections

    async def _verdicts(self, file: SourceFile, give_up: GiveUp) -> Verdicts | None:
        """Of the file's saved cases as things now stand; None if it has none."""
        async with self._turns[file]:
            earlier = self._judged.get(file)
            if earlier and earlier.verdicts.evidence and not await self._run(earlier.verdicts.has_same_evidence):
                earlier = earlier._replace(version=None, basis=None)
            if (text := text_of(self._workspace, file.cases_path)) is None:
                return self._keep(file, None)
            hosting, folder = self._benches.hosting(file.path), self._workspace.folder_of(file)
            version = text, self._workspace.version_of(self._workspace.refresh(file)), folder, hosting
            if earlier and earlier.version == version:
                return self._keep(file, earlier)
            if (cases := prepare_cases(self._workspace, file, hosting)) is None:
                return self._keep(file, None)
            if earlier and earlier.basis == cases.basis:
                return self._keep(file, earlier._replace(version=version))
            if hosting.file:
                self._start_hosted(file, cases, version)
            elif judged := await self._judge(cases, version, give_up):
                return self._keep(file, judged)
            return earlier.verdicts if earlier else None

    async def _judge(self, cases: CaseRun, version: object, give_up: GiveUp = bool) -> _Judged | None:
        judged = []
        async with aclosing(self._benches.verdicts(cases.judge, await self._run(cases.parse))) as verdicts:
            async for verdict in verdicts:
                if give_up():
                    return None
                judged.append(verdict)
        return _Judged(cases.verdicts(judged), version, cases.basis)

    def _start_hosted(self, file: SourceFile, cases: CaseRun, version: object) -> None:
        """Nothing waits for it, since a host may hang. The earlier verdicts stand until it is done."""

        async def judge() -> None:
            try:
                judged = await self._judge(cases, version)
            finally:
                if self._hosted.get(file) is hosted:
                    del self._hosted[file]
            # Cases that were cut off by an edit to the host file did not fail.
            if self._benches.hosting(file.path) == cases.judge.hosting:
                self._keep(file, judged)
            self._on_late_verdicts()

        if file not in self._hosted or self._hosted[file].basis != cases.basis:
            self._drop_hosted(file)
            self._hosted[file] = hosted = _Hosted(asyncio.create_task(judge()), cases.basis)

    def _drop_hosted(self, file: SourceFile) -> None:
        if hosted := self._hosted.pop(file, None):
            hosted.task.cancel()

    async def await_hosts(self) -> bool:
        """Whether any was judging."""
        was_judging = bool(self._hosted)
        while self._hosted:
            await asyncio.wait([hosted.task for hosted in self._hosted.values()])
        return was_judging

    def stop(self) -> None:
        for file in list(self._hosted):
            self._drop_hosted(file)

    def _keep(self, file: SourceFile, judged: _Judged | None) -> Verdicts | None:
        self._drop_hosted(file)
        earlier = self._judged.pop(file, None)
        if judged:
            self._judged[file] = judged
        if (judged and judged.verdicts) != (earlier and earlier.verdicts):
            self._note_news(file)
        return judged.verdicts if judged else None

    def _note_news(self, file: SourceFile) -> None:
        self._with_news.add(file)
        self._failures[file] = failures_among(self.verdicts(file))

    # What was last found

    def verdicts(self, file: SourceFile) -> list[Verdicts]:
        """Of its own case file, then of its importers'."""
        own = [self._judged[file].verdicts] if file in self._judged else []
        return [*own, *self._of_importers.get(file, {}).values()]

    def diagnostics(self, file: SourceFile) -> list[Diagnostic]:
        return placed(file, self._rejections.get(file, ())) + failing_cases(file, self._failures.get(file, ()))

    def evidence_paths(self) -> set[Path]:
        return {path for judged in self._judged.values() for path in judged.verdicts.evidence}

    def take_news(self, file: SourceFile) -> bool:
        """Whether the verdicts have changed since this was last asked."""
        had_news = file in self._with_news
        self._with_news.discard(file)
        return had_news

    def keep_only(self, shown: Iterable[SourceFile]) -> None:
        """Forgets all that the files on show do not need, which is not known while a host is judging."""
        if self._hosted:
            return
        kept = {each for file in shown for each in (file, *self._of_importers.get(file, ()))}
        for file in {file for table in self._tables() for file in table} - kept:
            self.forget(file)

    def forget(self, file: SourceFile) -> None:
        self._drop_hosted(file)
        for table in self._tables():
            table.pop(file, None)
        self._with_news.discard(file)

    def _tables(self) -> tuple[dict[SourceFile, Any], ...]:
        return self._judged, self._of_importers, self._failures, self._rejections, self._turns
