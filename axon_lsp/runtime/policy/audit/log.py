"""Appends rows to a JSONL hash chain that several processes may share."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from axon_lsp.runtime.inputs.json_lines import MAX_LINE_BYTES, Line
from axon_lsp.runtime.policy.audit.beside import beside, for_the_owner, read_head, salt_of, write_head
from axon_lsp.runtime.policy.audit.chain import FORMAT, KEY_VARIABLE, KEYED, Row, Signer, is_row
from axon_lsp.runtime.values.refusal import Refusal

_LOCK_SECONDS = 60


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps other writers out. The system frees the lock of a process that dies."""
    from filelock import FileLock, Timeout

    try:
        with FileLock(beside(path, ".lock")).acquire(timeout=_LOCK_SECONDS, poll_interval=0.002):
            yield
    except Timeout:
        raise Refusal(f"Another process has held the lock on {path} for {_LOCK_SECONDS} seconds.") from None


class AuditLog:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self.signer = Signer.from_environment()

    @cached_property
    def salt(self) -> bytes:
        self.append([])
        with self._writing():
            return salt_of(self.path)

    def append(self, rows: Sequence[Row]) -> list[Row]:
        """Links the rows to the log's last one, and returns them as written, once they are on disk."""
        with self._writing():
            if not self.path.exists():
                beside(self.path, ".head").unlink(missing_ok=True)
            with open(self.path, "a+b", opener=for_the_owner) as file:
                last = self._last_row(file)
                linked = self.signer.link(rows, self._to_follow(last))
                lines = [json.dumps(row, separators=(",", ":")).encode("ascii") + b"\n" for row in linked]
                if any(len(line) > MAX_LINE_BYTES for line in lines):
                    raise Refusal(f"A row is over the limit of {MAX_LINE_BYTES >> 20} MB.")
                file.write(b"".join(lines))
                file.flush()
                os.fsync(file.fileno())
            if linked:
                write_head(self.path, self.signer, linked[-1])
            if last is None:
                _sync_folder(self.path.parent)
        return linked

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            if self.path.exists() and not self.path.is_file():
                raise Refusal("It is not a regular file.")
            if not self.path.parent.is_dir():
                raise Refusal("Its folder does not exist.")
            with locked(self.path):
                yield
        except OSError as error:
            raise Refusal(f"Cannot write the audit log {self.path}: {error.strerror or error}.") from error
        except Refusal as refusal:
            raise Refusal(f"Cannot write the audit log {self.path}. {refusal}") from None

    def _to_follow(self, last: Row | None) -> Row | None:
        """After a cut the chain goes on from the lost head, so that the gap stays there to be found."""
        head = read_head(self.path, self.signer)
        is_lost = head and (last is None or (last["sequence"] <= head.sequence and last["hash"] != head.hash))
        return head._asdict() if head and is_lost else last

    def _last_row(self, file: BinaryIO) -> Row | None:
        """The row to follow. A row that a crash cut short is removed: its verdict was never returned."""
        size = file.seek(0, os.SEEK_END)
        start, content = _last_line(file, size)
        if not content:
            return None
        unfinished = not content.endswith(b"\n")
        value = _parsed(content)
        if value is not None or not unfinished:
            last = self._followable(value)
            if unfinished:
                file.write(b"\n")
            return last
        # Nothing is cut from a file until it has shown itself to be a log.
        _, before = _last_line(file, start)
        if not before and not (content.startswith(b"{") and b'{"format":'.startswith(content[:10])):
            raise Refusal("It is not an audit log. Name another file.")
        previous = self._followable(_parsed(before)) if before else None
        file.truncate(start)
        return previous

    def _followable(self, value: object) -> Row:
        if not isinstance(value, dict) or not is_row(value):
            raise Refusal("Its last line is not an audit row. Check it with `audit verify`, or name another file.")
        if value["format"] > FORMAT:
            raise Refusal(f"It is in format {value['format']}, from a newer axon-lsp. Upgrade, or name another file.")
        if value["algorithm"] != self.signer.algorithm:
            was, now = ("with", "not set") if value["algorithm"] == KEYED else ("without", "set")
            raise Refusal(f"It was written {was} {KEY_VARIABLE}, which is {now} now. One log cannot mix the two.")
        if value["hash"] != self.signer.row_hash(value):
            cause = f", or {KEY_VARIABLE} is another key" if self.signer.key else ""
            raise Refusal(f"Its last row was edited{cause}. Check it with `audit verify`, or name another file.")
        return value


def _parsed(content: bytes) -> object:
    try:
        return Line(0, content).value()
    except Refusal:
        return None


def _last_line(file: BinaryIO, end: int) -> tuple[int, bytes]:
    """The offset of the last line before `end` that is not blank, and all from there to `end`."""
    window = 4096
    while True:
        start = file.seek(max(0, end - window))
        tail = file.read(end - start)
        line_start = tail.rstrip().rfind(b"\n") + 1
        if line_start or start == 0 or window > MAX_LINE_BYTES:
            return start + line_start, tail[line_start:] if tail.strip() else b""
        window *= 4


def _sync_folder(folder: Path) -> None:
    """Makes a new file's name durable. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
