"""Reads and extends files, and says in the user's terms why one cannot be read."""

import os
import stat
from pathlib import Path

from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE

Stamp = tuple[int, int, int, int]
"""Changes whenever a file's content may have."""


class Unreadable(Exception):
    pass


def stamp(path: str | Path) -> Stamp | None:
    """None if there is no such file."""
    try:
        status = os.stat(path)  # noqa: PTH116 (on every keystroke's path, and pathlib's is slower)
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)


def deep_stamp(path: Path) -> object:
    """Of a file, or of a folder with all that is in it and not hidden."""
    stamps = [(str(path), stamp(path))]
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        files = (os.path.join(parent, name) for name in sorted(names) if not name.startswith("."))  # noqa: PTH118
        stamps += [(file, stamp(file)) for file in files]
    # A folder's own stamp moves with every hidden file, such as an editor's swap file.
    return stamps[1:] or stamps


def append(path: Path, addition: bytes) -> None:
    """All of it or, raising `OSError`, none: on a full disk, a fragment would break what the file already holds."""
    existed = path.exists()
    with path.open("ab", buffering=0) as stream:
        size = stream.tell()
        try:
            while addition:
                addition = addition[stream.write(addition) :]
            os.fsync(stream.fileno())
        except OSError:
            stream.truncate(size)
            if not existed:
                stream.close()
                path.resolve().unlink()
            raise


def read_text(path: Path) -> str:
    """The text exactly as stored: line ends and any byte order mark are kept."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("It is not a regular file.")
        if status.st_size > MAX_DOCUMENT_SIZE:
            raise Unreadable(f"It is larger than the limit of {MAX_DOCUMENT_SIZE // 10**6} MB. Split it up.")
        text = path.read_bytes().decode("utf-8")
        if "\0" in text[:2]:
            raise Unreadable("It starts with a NUL byte, as UTF-16 does, so it is not UTF-8. Save it as UTF-8.")
        return text
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"It is not UTF-8 (see line {line}). Save it as UTF-8.") from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
