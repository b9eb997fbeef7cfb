"""The two small files beside a log: its head, and the salt of its digests."""

import json
import os
import secrets
from pathlib import Path
from typing import NamedTuple

from axon_lsp.runtime.policy.audit.chain import Row, Signer
from axon_lsp.runtime.values.refusal import Refusal

_HEAD_BYTES = 256
_SALT_BYTES = 32


class Head(NamedTuple):
    sequence: int
    hash: str


def for_the_owner(path: str, flags: int) -> int:
    """An `opener` that creates a file which no other user can read."""
    return os.open(path, flags, 0o600)


def beside(log: Path, suffix: str) -> Path:
    """Every name of the log, a symbolic link included, leads to the same file."""
    return Path(os.path.realpath(log) + suffix)


def read_head(log: Path, signer: Signer) -> Head | None:
    """The last row that a writer put on disk; `None` if no head is kept."""
    path = beside(log, ".head")
    try:
        content = path.read_bytes()
        value = json.loads(content) if content.strip() else None
        if value is None:
            return None
        if value["seal"] == signer.row_hash({"head": [value["sequence"], value["hash"]]}):
            return Head(int(value["sequence"]), str(value["hash"]))
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError):
        pass
    raise Refusal(f"{path} was edited, or written with another key. If the log is as it should be, delete that file.")


def write_head(log: Path, signer: Signer, last: Row) -> None:
    head = {"sequence": last["sequence"], "hash": last["hash"]}
    content = json.dumps(head | {"seal": signer.row_hash({"head": [*head.values()]})}).ljust(_HEAD_BYTES - 1) + "\n"
    # One write of a fixed size, in place: a crash leaves the old head or the new, and the old one is still true.
    with open(beside(log, ".head"), "r+b", opener=lambda path, flags: for_the_owner(path, flags | os.O_CREAT)) as file:
        file.write(content.encode("ascii"))


def salt_of(log: Path) -> bytes:
    """Made on first use. The caller holds the log's lock."""
    with open(beside(log, ".salt"), "a+b", opener=for_the_owner) as file:
        file.seek(0)
        if not (salt := file.read().strip()):
            salt = secrets.token_hex(_SALT_BYTES).encode("ascii")
            file.write(salt + b"\n")
    return salt
