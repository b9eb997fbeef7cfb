"""Applies edits to a text, and to its file on disk."""

from collections.abc import Iterable

from rapidfuzz.distance import Postfix, Prefix

from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.overwrite import overwrite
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


def as_stored(file: SourceFile, text: str) -> bytes:
    return (BYTE_ORDER_MARK * file.has_byte_order_mark + text).encode()


def rewrite(file: SourceFile, edits: Iterable[Edit]) -> None:
    """Keeps the byte order mark, the mode and every link. Raises `OSError`, and then nothing has changed.

    `file` itself is left as it was: ask the workspace for it again.
    """
    assert file.path
    text = edited(file.text, edits)
    if text != file.text:
        try:
            overwrite(file.path.resolve(), as_stored(file, text), file.stamp)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(file.path)) from None
