"""Where a case is judged: on the server's own thread, or in the process of the program's host file."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.ide.dry_run.hosting import Hosting
from axon_lsp.ide.dry_run.saved_cases import CaseJudge, CaseVerdict
from axon_lsp.runtime.cases import SavedCase
from axon_lsp.server.hosts.chosen import Hosts, Lane
from axon_lsp.server.hosts.process import HostFailed
from axon_lsp.server.worker import Worker

T = TypeVar("T")


class Benches:
    def __init__(self, host_command: str | None) -> None:
        self.hosts = Hosts()
        self.on_thread = Worker().run
        """For work that needs no host."""
        self._host_command = host_command
        self._own: dict[Lane, Bench] = defaultdict(Bench)

    def hosting(self, program: Path | None) -> Hosting:
        host = self.hosts.of(program)
        return Hosting(host.choice.file if host else None, self._host_command, host.generation() if host else 0)

    async def run(self, program: Path | None, lane: Lane, job: Callable[[Bench], T]) -> T:
        """`job` must be fit to pickle."""
        if host := self.hosts.of(program):
            return await host.run(lane, job)
        return await self.on_thread(partial(job, self._own[lane]))

    async def verdicts(self, judge: CaseJudge, cases: Iterable[SavedCase]) -> AsyncGenerator[CaseVerdict, None]:
        """A job for each case, so that a dry run need not wait for a whole file of them."""
        failure: tuple[SavedCase, str] | None = None
        for saved in cases:
            if failure:
                yield judge.passed_over(saved, *failure)
                continue
            try:
                yield await self.run(judge.path, "saved cases", partial(judge.verdict, saved))
            except HostFailed as error:
                failure = saved, str(error)
                yield judge.refused(saved, str(error))
