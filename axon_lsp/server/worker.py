"""The thread on which the runtime judges. A job whose caller is cancelled stops, so the next need not wait for it."""

import asyncio
import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from traceback import walk_stack
from typing import TypeVar

T = TypeVar("T")

_RETRY_SECONDS = 0.02


class _Interrupted(KeyboardInterrupt):
    """The runtime fails closed: it would take any other error for a rule's failure, refuse, and carry on."""


class Worker:
    """It interrupts as Ctrl-C would, so that no loop in the runtime has to ask whether it is still wanted."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._lock = threading.Lock()
        self._running: tuple[object, int] | None = None
        """The job under way, and its thread."""

    async def run(self, job: Callable[[], T]) -> T:
        ticket, cancelled = object(), threading.Event()

        def work() -> T:
            try:
                with self._lock:
                    if cancelled.is_set():
                        raise _Interrupted
                    self._running = ticket, threading.get_ident()
                return job()
            finally:
                with self._lock:
                    self._running = None

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except asyncio.CancelledError:
            cancelled.set()
            self._interrupt(ticket)
            raise

    def _interrupt(self, ticket: object) -> None:
        with self._lock:
            if self._running is None or self._running[0] is not ticket:
                return
            thread = self._running[1]
            if _is_importing(thread):
                # A library that is cut off as it loads may never load again.
                asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._interrupt, ticket)
                return
            self._running = None
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Interrupted))


def _is_importing(thread: int) -> bool:
    frames = walk_stack(sys._current_frames()[thread])
    return any(frame.f_code.co_filename.startswith("<frozen importlib") for frame, _ in frames)
