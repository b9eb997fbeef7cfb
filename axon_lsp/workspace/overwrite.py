"""Gives a file new content, whole or not at all, and leaves nothing beside it."""

import errno
import os
import secrets
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from axon_lsp.workspace import disk


def overwrite(target: Path, content: bytes, stamp: disk.Stamp | None) -> None:
    """`stamp` is the file's when it was read. Raises `OSError`."""
    # Renaming over a file takes only its folder's permission, so the file's own has to be asked for.
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    with _signals_put_off():
        if target.stat().st_nlink == 1 and os.access(target.parent, os.W_OK):
            _replace(target, content, stamp)
        elif (old := target.read_bytes()) != content:
            _ensure_unchanged(target, stamp)
            _write_in_place(target, old, content)


def _ensure_unchanged(target: Path, stamp: disk.Stamp | None) -> None:
    if disk.stamp(target) != stamp:
        raise OSError(errno.EBUSY, "The file changed after it was read, so it was left alone")


def _replace(target: Path, content: bytes, stamp: disk.Stamp | None) -> None:
    draft, status = target.with_name(f".axon-lsp-{secrets.token_hex(8)}.tmp"), target.stat()
    try:
        with ExitStack() as closing:
            nameless = _open_nameless(target.parent)
            flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
            descriptor = os.open(draft, flags, 0o600) if nameless is None else nameless
            closing.callback(os.close, descriptor)
            _write_at(descriptor, 0, content)
            os.fsync(descriptor)
            if nameless is not None:
                # Given a folder's descriptor, which an absolute path overrides, Python follows the link in /proc.
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        # Root, as in a container, must not take the file from its owner. Others may not give a file away.
        with suppress(PermissionError, AttributeError):
            os.chown(draft, status.st_uid, status.st_gid)
        draft.chmod(stat.S_IMODE(status.st_mode))
        _ensure_unchanged(target, stamp)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _open_nameless(folder: Path) -> int | None:
    """Linux can write a file before it has a name, so that even a killed process leaves none behind."""
    with suppress(AttributeError, OSError):
        if Path("/proc/self/fd").is_dir():
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, 0o600)
    return None


def _write_in_place(target: Path, old: bytes, new: bytes) -> None:
    """A rename would part the file from its hard links. It grows first, so a full disk shows before a byte is lost."""
    with target.open("r+b", buffering=0) as stream:
        try:
            _write_at(stream.fileno(), len(old), new[len(old) :])
            _write_at(stream.fileno(), 0, new[: len(old)])
            stream.truncate(len(new))
            os.fsync(stream.fileno())
        except OSError:
            stream.truncate(len(old))
            _write_at(stream.fileno(), 0, old)
            raise


def _write_at(descriptor: int, offset: int, content: bytes) -> None:
    os.lseek(descriptor, offset, os.SEEK_SET)
    while content:
        content = content[os.write(descriptor, content) :]


@contextmanager
def _signals_put_off() -> Iterator[None]:
    """Ctrl-C, a closed terminal or a cancelled job takes effect once the file is in order."""
    names = ("SIGINT", "SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    received: list[int] = []
    handlers = {number: signal.signal(number, lambda number, _frame: received.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)
