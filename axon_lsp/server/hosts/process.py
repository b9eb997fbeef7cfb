"""One process that runs a host file. It starts with the first job, and again after whatever ends it."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.children.child import Child, ChildFailed
from axon_lsp.server.hosts.reply import Reply

T = TypeVar("T")

LOAD_SECONDS = 120
JOB_SECONDS = 30
_GRACE_SECONDS = 2
"""A cancelled job gets this long to finish, or each key typed in the dry run would cost a start of the host."""


class HostFailed(Refusal):
    """The host did not load, died or hung, so the next case would fare no better."""


class HostChoice(NamedTuple):
    folder: Path
    """It judges the programs in here, and runs here."""
    file: Path
    python: Path | None
    """None for the server's own."""

    async def start(self, module: str) -> Child:
        if not self.file.is_file():
            raise HostFailed(f"The host file {self.file} is not there. Choose another, or turn it off.")
        try:
            return await Child.start(module, self.python, self.folder)
        except ChildFailed as failure:
            raise HostFailed(f"The host file's Python, {self.python or sys.executable}, {failure}") from None

    def explained(self, failure: str) -> str:
        """Of a host file that does not load."""
        failure = failure.replace(str(self.file), self.file.name, 1)
        if "ModuleNotFoundError" not in failure:
            return failure
        python = self.python or "the server's own Python"
        advice = "Choose the host file again, with a Python that has your packages."
        return f"{failure.rstrip('.')}. It ran in {python}. {advice}"


class HostProcess:
    def __init__(self, choice: HostChoice, on_sources: Callable[[dict[Path, object]], None]) -> None:
        self._choice, self._on_sources = choice, on_sources
        self._name = quoted(choice.file.name)
        self._turn = asyncio.Lock()
        self._child: Child | None = None
        self._loading: asyncio.Task[Any] | None = None
        self._working: asyncio.Task[Any] | None = None
        self._why_stopped: str | None = None

    async def run(self, job: Callable[[Bench], T]) -> T:
        async with self._turn:
            if self._working and not self._working.done():
                await asyncio.wait([self._working])
            # A load goes on though its caller is cancelled: it may be slow, and the next job needs it too.
            if self._loading is None or (self._loading.done() and not (self._child and self._child.is_alive)):
                self._refuse_if_stopped()
                self._loading = _in_background(self._load())
            await self._outcome_of(self._loading)
            self._working = working = _in_background(self._work(job))
            try:
                value: T = await self._outcome_of(working)
            except asyncio.CancelledError:
                asyncio.get_running_loop().call_later(_GRACE_SECONDS, working.cancel)
                raise
            return value

    def stop(self, why: str) -> None:
        """For good. `why` completes "The host file...", for the jobs that are waiting."""
        self._why_stopped = why
        for task in filter(None, (self._loading, self._working)):
            task.cancel()
        if self._child:
            self._child.end()

    def _refuse_if_stopped(self) -> None:
        if self._why_stopped:
            raise HostFailed(f"The host file {self._name} {self._why_stopped}")

    async def _outcome_of(self, task: asyncio.Task[Any]) -> Any:
        await asyncio.wait([task])
        self._refuse_if_stopped()
        return task.result()

    async def _load(self) -> None:
        if self._child:
            self._child.end()
        try:
            async with asyncio.timeout(LOAD_SECONDS):
                self._child = child = await self._choice.start("axon_lsp.server.hosts.inside")
                reply = await self._exchange(child, (self._choice.file, LOAD_SECONDS))
        except TimeoutError:
            raise HostFailed(f"The host file {self._name} did not load in {LOAD_SECONDS} seconds.") from None
        if reply.refusal:
            child.end()
            raise HostFailed(self._choice.explained(reply.refusal))

    async def _work(self, job: Callable[[Bench], object]) -> Any:
        assert self._child
        try:
            async with asyncio.timeout(JOB_SECONDS):
                reply = await self._exchange(self._child, (job, JOB_SECONDS))
        except TimeoutError:
            stuck = f"The host file {self._name} gave no verdict in {JOB_SECONDS} seconds, so it was stopped."
            raise HostFailed(stuck) from None
        if reply.refusal:
            raise Refusal(reply.refusal)
        return reply.value

    async def _exchange(self, child: Child, message: object) -> Reply:
        try:
            child.send(message)
            reply: Reply = await child.receive()
        except BaseException as error:
            child.end()
            if isinstance(error, ChildFailed):
                raise HostFailed(f"The process of the host file {self._name} {error}") from None
            raise
        self._on_sources(reply.sources)
        return reply


def _in_background(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    """If nobody is left to hear of its failure, the next job meets the same one."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: task.cancelled() or task.exception())
    return task
