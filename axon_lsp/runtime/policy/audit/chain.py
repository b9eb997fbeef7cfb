"""How rows are hashed and linked. It is the same in every format, and old logs must verify for ever."""

import hashlib
import hmac
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

FORMAT = 2
KEY_VARIABLE = "AXON_AUDIT_KEY"
PLAIN, KEYED = "sha256", "hmac-sha256"
GENESIS = "0" * 64

Row = dict[str, Any]
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def canonical(value: object) -> bytes:
    return _CANONICAL.encode(value).encode("ascii")


@dataclass(frozen=True)
class Signer:
    key: bytes | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> "Signer":
        return cls(os.fsencode(os.environ.get(KEY_VARIABLE, "")) or None)

    @property
    def algorithm(self) -> str:
        return PLAIN if self.key is None else KEYED

    def digest(self, data: bytes) -> str:
        return hashlib.sha256(data).hexdigest() if self.key is None else hmac.digest(self.key, data, "sha256").hex()

    def row_hash(self, row: Mapping[str, Any]) -> str:
        body = canonical({key: value for key, value in row.items() if key != "hash"})
        # Whoever can submit a candidate gets its HMAC back. No UTF-8 text holds the byte 0xFF, so with it in front
        # no candidate's digest can be passed off as the hash of a forged row.
        return self.digest(body if self.key is None else b"\xff" + body)

    def link(self, rows: Iterable[Row], after: Row | None) -> list[Row]:
        """Copies of the rows, numbered and hashed so that they follow `after`."""
        linked = []
        for row in rows:
            sequence, previous = (after["sequence"] + 1, after["hash"]) if after else (1, GENESIS)
            after = {**row, "sequence": sequence, "prev_hash": previous}
            after["hash"] = self.row_hash(after)
            linked.append(after)
        return linked


def is_row(value: object) -> bool:
    return (
        isinstance(value, dict)
        and all(type(value.get(key)) is int for key in ("format", "sequence"))
        and all(isinstance(value.get(key), str) for key in ("algorithm", "prev_hash", "hash"))
    )
