"""Applies edits to a text, and to its file on disk in one step that either happens whole or not at all."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rapidfuzz.distance import Postfix, Prefix

from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace import disk
from axon_lsp.workspace.source_file import SourceFile


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap. Insertions at one offset keep their order, as in LSP."""
    parts: list[str] = []
    done = 0
    for start, end, inserted in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        parts += (text[done:start], inserted)
        done = end
    return "".join((*parts, text[done:]))


def difference(old: str, new: str, origin: int = 0) -> Edit:
    """The smallest edit that turns `old`, which starts at `origin`, into `new`. LSP has no position inside a CRLF."""
    start = Prefix.similarity(old, new)
    start -= old.endswith("\r", 0, start)
    kept = Postfix.similarity(old[start:], new[start:])
    if kept and old[-kept - 1 :].startswith("\r\n") and kept < len(old):
        kept -= 1
    return Edit(origin + start, origin + len(old) - kept, new[start : len(new) - kept])


def rewrite(file: SourceFile, edits: Iterable[Edit]) -> None:
    """Keeps the byte order mark, the mode and any symbolic link. Raises `OSError`, and then nothing has changed.

    `file` itself is left as it was: ask the workspace for it again.
    """
    assert file.path
    text = edited(file.text, edits)
    if text == file.text:
        return
    target = file.path.resolve()
    try:
        # Renaming over a file takes only its folder's permission, so the file's own has to be asked for.
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "The file is read-only")
        _replace(target, (BYTE_ORDER_MARK * file.has_byte_order_mark + text).encode(), file.stamp)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file.path)) from None


def _replace(target: Path, content: bytes, stamp: disk.Stamp | None) -> None:
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".axon-lsp-", suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        status = target.stat()
        # Root, as in a container, must not take the file from its owner. Others may not give a file away.
        with suppress(PermissionError, AttributeError):
            os.chown(draft, status.st_uid, status.st_gid)
        shutil.copymode(target, draft)
        if disk.stamp(target) != stamp:
            raise OSError(errno.EBUSY, "The file changed after it was read, so it was left alone")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
