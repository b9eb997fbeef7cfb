"""Ends the server when its editor dies without closing our input, as when another child holds the pipe."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import psutil

_INTERVAL = 1.0


async def wait_for_exit(process_id: object, then: Callable[[], None]) -> None:
    if type(process_id) is not int:
        return
    try:
        editor = psutil.Process(process_id)
    except (psutil.Error, ValueError, OverflowError):
        # The editor runs on another machine or outside our container, so its id means nothing here.
        return
    try:
        with suppress(psutil.NoSuchProcess):
            while editor.is_running() and editor.status() != psutil.STATUS_ZOMBIE:
                await asyncio.sleep(_INTERVAL)
    except psutil.AccessDenied:
        return
    then()
