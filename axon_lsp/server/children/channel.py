"""The messages between the server and a child, and the child's end of them."""

import io
import logging
import os
import pickle
import signal
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, NoReturn

HEADER = struct.Struct(">Q")
"""The length of the pickle that follows."""

Receive = Callable[[], Any]
Send = Callable[[object], None]

_PROTOCOL = 5


def _path(written: str) -> Path:
    return Path(written)


def framed(message: object) -> bytes:
    body = io.BytesIO()
    pickler = pickle.Pickler(body, _PROTOCOL)
    # The two ends may be different versions of Python, and pathlib's classes have moved between them.
    pickler.dispatch_table = {type(Path()): lambda path: (_path, (str(path),))}
    pickler.dump(message)
    return HEADER.pack(body.tell()) + body.getvalue()


class _OwnValuesOnly(pickle.Unpickler):
    """An object of a team's own class would have the server import the team's code."""

    def find_class(self, module: str, name: str) -> Any:
        if not module.startswith("axon_lsp.") or "." in name:
            raise pickle.UnpicklingError(f"{module}.{name}")
        return super().find_class(module, name)


def from_child(body: bytes) -> Any:
    return _OwnValuesOnly(io.BytesIO(body)).load()


def end_with_descendants(process_id: int) -> None:
    """On POSIX a child leads a process group, which also holds the workers that have outlived it."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process_id, signal.SIGKILL)
        return
    import psutil

    with suppress(psutil.Error):
        leader = psutil.Process(process_id)
        for process in (*leader.children(recursive=True), leader):
            with suppress(psutil.Error):
                process.kill()


def attend(module: str, source: int, sink: int) -> NoReturn:
    """Runs the module's `serve(receive, send)` on the main thread, where the command line runs a host too."""
    inbox: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(os.fdopen(source, "rb"), inbox), daemon=True).start()
    output = os.fdopen(sink, "wb")

    def send(message: object) -> None:
        output.write(framed(message))
        output.flush()

    status = 0
    try:
        import_module(module).serve(lambda: pickle.loads(inbox.get()), send)
    except SystemExit as request:
        status = request.code if isinstance(request.code, int) else int(request.code is not None)
    except BaseException:
        logging.getLogger(__name__).exception("%s failed", module)
        status = 1
    # An orderly exit would wait for a host's threads.
    os._exit(status)


def _listen(source: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """The input ends when the server does, however that ends."""
    while len(header := source.read(HEADER.size)) == HEADER.size:
        inbox.put(source.read(*HEADER.unpack(header)))
    end_with_descendants(os.getpid())
    os._exit(1)
