"""The server's end of a child process."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Any

from axon_lsp.server.children import launcher
from axon_lsp.server.children.channel import HEADER, end_with_descendants, framed, from_child

_EXIT_SECONDS = 2


class ChildFailed(Exception):
    """`str()` completes a sentence whose subject is the child's Python or its process."""


class Child:
    def __init__(self, process: Process) -> None:
        assert process.stdin and process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout
        self._was_ended = False

    @classmethod
    async def start(cls, module: str, python: Path | None = None, folder: Path | None = None) -> "Child":
        """It runs `module.serve`. What it prints goes to the server's log."""
        libraries = [entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
        words = launcher.__file__, module, str(sys.implementation.cache_tag), *libraries
        # With a safe path nothing is imported from the working folder, by the child or by its workers.
        environment = os.environ | {"PYTHONSAFEPATH": "1", "PYTHONIOENCODING": "utf-8"}
        try:
            process = await asyncio.create_subprocess_exec(
                python or sys.executable,
                *words,
                stdin=PIPE,
                stdout=PIPE,
                cwd=folder,
                env=environment,
                start_new_session=True,
            )
        except OSError as error:
            raise ChildFailed(f"cannot be started: {error.strerror}.") from None
        child = cls(process)
        try:
            await child._await_greeting()
        except BaseException:
            child.end()
            raise
        return child

    async def _await_greeting(self) -> None:
        try:
            await self._output.readuntil(launcher.GREETING)
        except (asyncio.IncompleteReadError, asyncio.LimitOverrunError):
            raise ChildFailed("did not start as Python 3.11 or later does. Check that it runs in a terminal.") from None
        if obstacle := (await self._output.readline()).decode().strip():
            raise ChildFailed(obstacle)

    @property
    def is_alive(self) -> bool:
        return self._process.returncode is None and not self._was_ended

    def send(self, message: object) -> None:
        self._input.write(framed(message))

    async def receive(self) -> Any:
        try:
            header = await self._output.readexactly(HEADER.size)
            return from_child(await self._output.readexactly(*HEADER.unpack(header)))
        except pickle.UnpicklingError as error:
            raise ChildFailed(f"gave a `{error}` where a plain string or number belongs.") from None
        except asyncio.IncompleteReadError:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._process.wait(), _EXIT_SECONDS)
            status = self._process.returncode or 0
            how = f"signal {-status}" if status < 0 else f"exit status {status}"
            raise ChildFailed(f"ended ({how}). The server's log has what it printed.") from None

    def end(self) -> None:
        if not self._was_ended:
            self._was_ended = True
            end_with_descendants(self._process.pid)
            self._input.close()
