"""Finds the first row of a log that was edited, removed or moved."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from axon_lsp.runtime.inputs.json_lines import Line, read_lines
from axon_lsp.runtime.policy.audit.beside import read_head
from axon_lsp.runtime.policy.audit.chain import FORMAT, GENESIS, KEY_VARIABLE, KEYED, PLAIN, Row, Signer, is_row
from axon_lsp.runtime.policy.audit.log import locked
from axon_lsp.runtime.values.refusal import Refusal


@dataclass
class Verification:
    rows: int
    """How many rows, from the first, are intact."""
    head: str
    """The hash of the last of those."""
    keyed: bool
    fault: str | None = None
    line: int | None = None
    """Where the fault shows."""
    known_head_row: int | None = None
    has_head: bool = False
    """Whether a head is kept beside the log."""


def verify(
    path: Path,
    known_head: str | None = None,
    advance: Callable[[int], object] = int,
) -> Verification:
    """`known_head` is a head noted earlier, which the chain must still hold. `advance` is told of the bytes read."""
    signer = Signer.from_environment()
    # The head is read first: a writer may add rows meanwhile, but the head then read could be past our last row.
    try:
        kept, head_fault = read_head(path, signer), None
    except Refusal as refusal:
        kept, head_fault = None, str(refusal)
    found = Verification(0, GENESIS, signer.key is not None, has_head=kept is not None)
    holds_kept = False
    with path.open("rb") as stream:
        lines = read_lines(stream)
        for line in lines:
            advance(len(line.content))
            row = row_in(line)
            if row is None and not line.content.endswith(b"\n"):
                # A writer may be in the middle of this row.
                with suppress(OSError), locked(path):
                    line = Line(line.number, line.content + stream.readline())
                row = row_in(line)
            number = found.rows + 1
            found.fault = _unreadable(line, number) if row is None else _fault(row, number, found.head, signer, lines)
            if row is None or found.fault:
                found.line = line.number
                return found
            found.rows, found.head = number, row["hash"]
            holds_kept = holds_kept or kept == (number, found.head)
            found.known_head_row = number if found.head == known_head else found.known_head_row
    if known_head is not None and found.known_head_row is None:
        found.fault = f"No row has the given head: the tail was cut after row {found.rows}, or the chain was rebuilt."
    elif kept and not holds_kept:
        what = f"the tail was cut after row {found.rows}" if found.rows < kept.sequence else "the chain was rebuilt"
        found.fault = f"The head kept beside the log is row {kept.sequence}, and the log lacks it: {what}."
    elif found.rows == 0:
        raise Refusal(f"{path} has no rows to verify.")
    found.fault = found.fault or head_fault
    return found


def row_in(line: Line) -> Row | None:
    try:
        value = line.value()
    except Refusal:
        return None
    return value if isinstance(value, dict) and is_row(value) else None


def _unreadable(line: Line, number: int) -> str:
    if number == 1 and line.content.endswith(b"\n"):
        return "Row 1 was edited, or this is not an audit log: the line is not an audit row."
    if line.content.endswith(b"\n"):
        return f"Row {number} was edited: the line is not an audit row."
    return f"Row {number} is incomplete: a writer crashed in it, or the file was cut. The next writer removes it."


def _fault(row: Row, number: int, previous: str, signer: Signer, later: Iterator[Line]) -> str | None:
    if number == 1 and row["algorithm"] == KEYED and signer.key is None:
        raise Refusal(f"This log was written with a key. Set {KEY_VARIABLE} to verify it.")
    if row["algorithm"] == PLAIN and signer.key is not None:
        # Accepting it would let anyone replace a keyed chain with a plain one.
        return f"Row {number} is not keyed, though {KEY_VARIABLE} is set: it was rebuilt, or written without the key."
    if row["hash"] != signer.row_hash(row):
        wrong_key = f", or {KEY_VARIABLE} is not the key that wrote it" if signer.key and number == 1 else ""
        return f"Row {number} was edited{wrong_key}: its hash does not match its content."
    if row["format"] > FORMAT:
        raise Refusal(f"Row {number} is in format {row['format']}, from a newer axon-lsp. Upgrade to verify it.")
    if row["sequence"] < number:
        return f"Row {number} is out of place: it is a repeat of an earlier row, or comes from another log."
    if row["sequence"] > number:
        was_moved = any((found := row_in(line)) and found["sequence"] == number for line in later)
        return f"Row {number} was {'moved' if was_moved else 'removed'}: a later row stands in its place."
    if row["prev_hash"] != previous:
        if number == 1:
            return "Row 1 was edited: it does not start a chain."
        return f"Row {number} does not follow row {number - 1}: one of the two was replaced."
    return None
