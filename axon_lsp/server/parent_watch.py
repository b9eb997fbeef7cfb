"""Ends the server when its editor dies without closing our input, as when another child holds the pipe."""

import os
import sys
import time
from contextlib import suppress
from threading import Thread

_INTERVAL = 1.0
_FIRST_PARENT = os.getppid()


def is_near(process_id: int) -> bool:
    """Whether the id names an editor that is or was beside us. One on another machine or outside our container is not.

    Asked before the reply to `initialize`, since the editor may die as soon as it has that.
    """
    if process_id == _FIRST_PARENT:
        return True
    if sys.platform == "win32":
        import psutil

        return psutil.pid_exists(process_id)
    with suppress(ProcessLookupError, OverflowError):
        with suppress(PermissionError):
            os.kill(process_id, 0)
        return True
    return _is_orphan()


def _is_orphan() -> bool:
    """A process that leads no session shares its parent's, unless that parent has died and another took it over."""
    with suppress(OSError):
        return sys.platform != "win32" and os.getsid(0) not in (os.getpid(), os.getsid(os.getppid()))
    return False


def exit_with(process_id: int) -> None:
    # On a thread, because the event loop may be deep in a huge file.
    Thread(target=_watch, args=(process_id,), daemon=True).start()


def _watch(process_id: int) -> None:
    import psutil

    with suppress(psutil.AccessDenied):
        with suppress(psutil.NoSuchProcess):
            editor = psutil.Process(process_id)
            while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_INTERVAL)
        os._exit(1)
