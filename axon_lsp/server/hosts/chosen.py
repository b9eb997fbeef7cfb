"""The host files that the user has switched on. Only the editor's plugin names them: no file in a folder can."""

import os
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Literal, TypeVar
from weakref import WeakSet

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.server.children.child import Child
from axon_lsp.server.hosts.process import HostChoice, HostProcess
from axon_lsp.workspace import disk

T = TypeVar("T")

Lane = Literal["dry run", "saved cases"]
"""Each has a process of its own, so that a case which hangs holds up no dry run."""

_generations = count(1)


class Host:
    def __init__(self, choice: HostChoice) -> None:
        self.choice = choice
        self.sources: dict[Path, object] = {choice.file: disk.stamp(choice.file)}
        """The file and the team's modules that it imports, as they stood when they were loaded."""
        self._generation = next(_generations)
        self._processes: dict[Lane, HostProcess] = {}
        self._others: WeakSet[Child] = WeakSet()
        self.is_off = False

    def generation(self) -> int:
        """Looks at the disk, and retires the processes if their code has changed."""
        stamps: dict[Path, object] = {path: disk.stamp(path) for path in self.sources}
        if stamps != self.sources:
            self.sources, self._generation = stamps, next(_generations)
            self._stop("was changed meanwhile. Try again.")
        return self._generation

    async def run(self, lane: Lane, job: Callable[[Bench], T]) -> T:
        if lane not in self._processes:
            self._processes[lane] = HostProcess(self.choice, self._note_sources)
        return await self._processes[lane].run(job)

    async def start(self, module: str) -> Child:
        """A child that loads the file for itself, as a replay does. It outlasts an edit, but not the turning off."""
        self._others.add(child := await self.choice.start(module))
        if self.is_off:
            child.end()
        return child

    def turn_off(self) -> None:
        self.is_off = True
        self._stop("was turned off meanwhile.")
        for child in self._others:
            child.end()

    def _stop(self, why: str) -> None:
        while self._processes:
            self._processes.popitem()[1].stop(why)

    def _note_sources(self, sources: dict[Path, object]) -> None:
        self.sources = sources | self.sources


class Hosts:
    def __init__(self) -> None:
        self._hosts: dict[HostChoice, Host] = {}

    def choose(self, choices: Iterable[HostChoice]) -> None:
        """In place of the earlier ones."""
        earlier = self._hosts
        self._hosts = {choice: earlier[choice] if choice in earlier else Host(choice) for choice in choices}
        for choice in earlier.keys() - self._hosts.keys():
            earlier[choice].turn_off()

    def of(self, program: Path | None) -> Host | None:
        """That of the nearest folder above it."""
        if program is None or not self._hosts:
            return None
        by_folder = {Path(os.path.realpath(choice.folder)): host for choice, host in self._hosts.items()}
        home = Path(os.path.realpath(program.parent))
        return next((by_folder[folder] for folder in (home, *home.parents) if folder in by_folder), None)

    def sources(self) -> set[Path]:
        return {path for host in self._hosts.values() for path in host.sources}
