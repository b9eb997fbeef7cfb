"""Reads a JSONL stream in bounded memory, so that one bad line costs only itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from axon_lsp.runtime.inputs.fields import parse_json
from axon_lsp.runtime.values.refusal import Refusal

MAX_LINE_BYTES = 64 << 20


@dataclass(frozen=True)
class Line:
    number: int
    """Counted from 1, blank lines included."""
    content: bytes

    def value(self) -> object:
        if len(self.content) > MAX_LINE_BYTES:
            raise Refusal(f"The line is over the limit of {MAX_LINE_BYTES >> 20} MB.")
        try:
            return parse_json(self.content.decode("utf-8-sig").rstrip("\r\n"))
        except UnicodeDecodeError:
            raise Refusal("The line is not UTF-8. Save the file as UTF-8.") from None
        except Refusal:
            if self.content.strip() == b"[":
                raise Refusal("This opens a JSON list. Write one object a line, as `jq -c '.[]'` does.") from None
            if b"}\r{" in self.content:
                raise Refusal("Lines here end in CR alone. Save the file with LF or CRLF line ends.") from None
            raise


def read_lines(stream: BinaryIO) -> Iterator[Line]:
    """The lines that are not blank."""
    number = 0
    while content := stream.readline(MAX_LINE_BYTES + 1):
        number += 1
        if content.removeprefix(b"\xef\xbb\xbf").strip():
            yield Line(number, content)
        while len(content) > MAX_LINE_BYTES and not content.endswith(b"\n"):
            content = stream.readline(MAX_LINE_BYTES + 1)
