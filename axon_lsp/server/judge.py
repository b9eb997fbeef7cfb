"""Runs the runtime on a thread of its own, so that neither loading it nor a long case holds up a keystroke.

Only plain values cross to that thread. The workspace is read on the event loop alone.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from axon_lsp.ide.dry_run.saved_cases import Verdicts, failing_cases, prepare_cases
from axon_lsp.ide.unknown_responses import Rejection, placed, unknown_responses
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

T = TypeVar("T")

_RESPONSES_PER_JOB = 50


class Judge:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._thread = ThreadPoolExecutor(1)
        self._verdicts: dict[SourceFile, Verdicts] = {}
        self._rejections: dict[SourceFile, list[Rejection]] = {}
        self._turns: dict[SourceFile, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._with_news: set[SourceFile] = set()

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)

    async def verdicts(self, file: SourceFile, give_up: Callable[[], bool] = bool) -> Verdicts | None:
        """Of the file's saved cases as things now stand; None if it has none."""
        async with self._turns[file]:
            earlier = self._verdicts.get(file)
            cases = prepare_cases(self._workspace, file)
            if cases is None:
                self._keep(file, None)
                return None
            if earlier and earlier.basis is not None and earlier.basis == cases.basis:
                return earlier
            judged = []
            # A job for each case, so that a dry run need not wait for a whole file of them.
            for saved in await self.run(cases.parse):
                if give_up():
                    return earlier
                judged.append(await self.run(partial(cases.judge, saved)))
            return self._keep(file, Verdicts(cases.path, tuple(judged), cases.error, cases.basis))

    def last_verdicts(self, file: SourceFile) -> Verdicts | None:
        return self._verdicts.get(file)

    def _keep(self, file: SourceFile, verdicts: Verdicts | None) -> Verdicts | None:
        if verdicts != self._verdicts.pop(file, None):
            self._with_news.add(file)
        if verdicts and file.is_open:
            self._verdicts[file] = verdicts
        return verdicts

    async def review(self, file: SourceFile, give_up: Callable[[], bool]) -> None:
        """Brings what `diagnostics` returns up to date."""
        responses = unknown_responses(self._workspace.refresh(file))
        rejections: list[Rejection] = []
        for start in range(0, len(responses), _RESPONSES_PER_JOB):
            batch = responses[start : start + _RESPONSES_PER_JOB]
            rejections += await self.run(partial(list, filter(None, (each.rejection() for each in batch))))
            if give_up():
                return
        self._rejections[file] = rejections
        await self.verdicts(file, give_up)

    def take_news(self, file: SourceFile) -> bool:
        """Whether the verdicts have changed since this was last asked."""
        had_news = file in self._with_news
        self._with_news.discard(file)
        return had_news

    def diagnostics(self, file: SourceFile) -> list[Diagnostic]:
        found = placed(file, self._rejections.get(file, ()))
        return found + failing_cases(file, self._verdicts[file]) if file in self._verdicts else found

    def forget(self, file: SourceFile) -> None:
        for table in (self._verdicts, self._rejections, self._turns):
            table.pop(file, None)
        self._with_news.discard(file)
