"""Ends the server when its editor dies without closing our input, as when another child holds the pipe."""

import os
import time
from contextlib import suppress
from threading import Thread

import psutil

_INTERVAL = 1.0


def exit_with(process_id: object) -> None:
    if type(process_id) is not int:
        return
    try:
        editor = psutil.Process(process_id)
    except (psutil.Error, ValueError, OverflowError):
        # The editor runs on another machine or outside our container, so its id means nothing here.
        return
    # On a thread, because the event loop may be deep in a huge file.
    Thread(target=_watch, args=(editor,), daemon=True).start()


def _watch(editor: psutil.Process) -> None:
    with suppress(psutil.AccessDenied):
        with suppress(psutil.NoSuchProcess):
            while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_INTERVAL)
        os._exit(1)
