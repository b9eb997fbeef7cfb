"""Runs in a host's process: it loads the file as `--host` does, and then does the server's jobs with it."""

import faulthandler
import os
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import axon_lsp
from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.children.channel import Receive, Send
from axon_lsp.server.hosts.reply import Reply
from axon_lsp.workspace import disk


def serve(receive: Receive, send: Send) -> None:
    sources = _Sources()
    path, seconds = receive()
    try:
        with _at_most(seconds), _without_bytecode():
            bench = Bench(load_host(path))
    except Refusal as refusal:
        send(Reply(None, str(refusal), sources.news(*_files_behind(refusal.__context__))))
        return
    send(Reply(None, None, sources.news()))
    while True:
        job: Callable[[Bench], object]
        job, seconds = receive()
        try:
            with _at_most(seconds):
                value = job(bench)
            send(Reply(value, None, sources.news()))
        except Refusal as refusal:
            send(Reply(None, str(refusal), sources.news()))


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """The server ends a job sooner. If it has died, only this can stop one that holds the interpreter's lock."""
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(2 * seconds, file=nowhere, exit=True)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


@contextmanager
def _without_bytecode() -> Iterator[None]:
    """Python would take a cached module for current after an edit within the second that keeps its length."""
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = before


def _files_behind(error: BaseException | None) -> list[str | None]:
    """A module that fails to import is not in `sys.modules`, and yet it is the one that will be mended."""
    frames = traceback.extract_tb(error.__traceback__) if error else ()
    return [*(frame.filename for frame in frames), error.filename if isinstance(error, SyntaxError) else None]


class _Sources:
    """The team's own modules, as opposed to installed ones."""

    def __init__(self) -> None:
        installed = (entry for entry in sys.path if entry.endswith(("site-packages", "dist-packages")))
        folders = (*installed, sysconfig.get_path("stdlib"), *axon_lsp.__path__)
        self._elsewhere = tuple(f"{folder}{os.sep}" for folder in folders)
        self._seen = set(sys.modules)

    def news(self, *others: str | None) -> dict[Path, object]:
        names = sys.modules.keys() - self._seen
        self._seen |= names
        files = (*(getattr(sys.modules.get(name), "__dict__", {}).get("__file__") for name in names), *others)
        own = (file for file in files if isinstance(file, str) and not file.startswith((*self._elsewhere, "<")))
        return {Path(file).absolute(): disk.stamp(file) for file in own}
