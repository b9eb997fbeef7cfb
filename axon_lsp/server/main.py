"""Runs the server on standard input and output."""

import asyncio
import gc
import logging
import os
import sys
import time
from threading import Thread
from typing import BinaryIO, NoReturn

from lsprotocol.converters import get_converter
from pygls.io_ import StdoutWriter
from pygls.server import JsonRPCServer

from axon_lsp.server.framing import read_bodies
from axon_lsp.server.protocol import Protocol

_GRACE_SECONDS = 10
"""After the input ends, how long the messages already read may take."""


def serve() -> NoReturn:
    output = sys.stdout.buffer
    sys.stdout = sys.stderr  # A stray `print` would corrupt the stream.
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # Trees are many small objects with no cycles: at the default thresholds, collecting costs more than parsing.
    gc.set_threshold(20_000, 2, 1000)
    # A keystroke waits this long for the thread that judges cases, each time that it needs the interpreter.
    sys.setswitchinterval(0.0005)
    try:
        status = asyncio.new_event_loop().run_until_complete(_converse(sys.stdin.buffer, output))
    except KeyboardInterrupt:
        status = 130
    sys.stderr.flush()
    # An orderly exit would wait for the threads, one of which is blocked on the input.
    os._exit(status)


async def _converse(source: BinaryIO, sink: BinaryIO) -> int:
    protocol = JsonRPCServer(Protocol, get_converter).protocol
    assert isinstance(protocol, Protocol)
    protocol.set_writer(StdoutWriter(sink))
    loop = asyncio.get_running_loop()

    def listen() -> None:
        try:
            for body in read_bodies(source):
                loop.call_soon_threadsafe(protocol.receive, protocol.decode(body))
        except (OSError, ValueError) as error:
            logging.getLogger(__name__).error("Cannot read from the editor: %s", error)
        finally:
            loop.call_soon_threadsafe(protocol.finish)
            time.sleep(_GRACE_SECONDS)
            os._exit(1)

    Thread(target=listen, daemon=True).start()
    return await protocol.exit_status
