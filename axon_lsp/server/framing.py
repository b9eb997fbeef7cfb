"""Splits the input into messages. pygls's reader goes deaf after a header in another letter case."""

import re
from collections.abc import Iterator
from typing import IO

MAX_MESSAGE_SIZE = 256 << 20
_LONGEST_HEADER = 1 << 16
_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*(\d{1,18})\s*$", re.IGNORECASE)


class Encoded(str):
    """A result or params that is JSON text already, and is sent as it is."""


def read_bodies(source: IO[bytes]) -> Iterator[bytes]:
    length = None
    while line := source.readline(_LONGEST_HEADER):
        # Searched for, not matched: after a wrong length, the rest of that body comes before the next header.
        if found := _LENGTH.search(line):
            length = int(found[1])
        elif length is not None and line.isspace():
            if length > MAX_MESSAGE_SIZE:
                raise ValueError(f"a message is over the limit of {MAX_MESSAGE_SIZE >> 20} MB.")
            yield source.read(length)
            length = None
