"""Writing to a terminal: colour, users' text made harmless, widths for underlines, and progress."""

import logging
import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

_STYLES = {
    "bold": "1",
    "dim": "2",
    "underline": "4",
    "red": "31",
    "green": "32",
    "yellow": "33",
    "blue": "34",
    "cyan": "36",
}
# Controls can move the cursor or forge a line, and the bidirectional marks can reorder one.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Paint:
    """`paint(text, "bold", "red")` colours the text, or leaves it alone where colour is not wanted."""

    enabled: bool = False

    @classmethod
    def for_stream(cls, stream: TextIO) -> "Paint":
        if os.environ.get("NO_COLOR"):
            return cls(False)
        forced = os.environ.get("FORCE_COLOR", "") not in ("", "0")
        return cls(forced or (stream.isatty() and os.environ.get("TERM") != "dumb"))

    def __call__(self, text: str, *styles: str) -> str:
        if not (self.enabled and text and styles):
            return text
        return f"\x1b[{';'.join(_STYLES[style] for style in styles)}m{text}\x1b[0m"


def safe(text: str) -> str:
    """A user's text as one harmless line: a tab becomes spaces, and other controls show as escapes."""
    shown = _UNSAFE.sub(lambda match: "    " if match[0] == "\t" else ascii(match[0])[1:-1], text)
    if shown.isascii():
        return shown
    # Escaped here rather than by the stream, so that underlines are measured on what is really shown.
    encoding = sys.stdout.encoding or "utf-8"
    return shown.encode(encoding, "backslashreplace").decode(encoding)


def display_width(text: str) -> int:
    """The columns that `text`, already made safe, takes up."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def named(paths: list[Path]) -> str:
    return ", ".join("the current folder" if path == Path() else str(path) for path in paths)


def describe_os_error(error: OSError) -> str:
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}." if error.filename else f"{reason}."


def complain(message: str) -> None:
    print(f"{Paint.for_stream(sys.stderr)('error', 'bold', 'red')}: {safe(message)}", file=sys.stderr)


def log_without_tracebacks() -> None:
    """A check that crashes is logged and skipped. The user gets one line on it, unless they ask for more."""
    if not os.environ.get("AXON_LSP_DEBUG"):
        logging.getLogger("axon_lsp.analysis").addHandler(_ONE_LINE)


class _OneLine(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(f"internal error: {record.getMessage()}. Set AXON_LSP_DEBUG=1 to see where.")


_ONE_LINE = _OneLine()


@contextmanager
def progress(total: int | None, unit: str) -> Iterator[Callable[[int], object]]:
    """Yields `advance(amount)`. Work that takes over a second shows a bar on stderr; a log gets it every 10 s."""
    from tqdm import tqdm

    live = sys.stderr.isatty()
    pace = 0.1 if live else 10
    scale = total is None or total >= 10_000
    with tqdm(total=total, unit=unit, unit_scale=scale, delay=max(1, pace), mininterval=pace, leave=not live) as bar:
        yield bar.update


def print_over_progress(text: str) -> None:
    """Prints on stdout without tearing a progress bar that shares the terminal."""
    if sys.stdout.isatty() and sys.stderr.isatty():
        sys.stderr.write("\r\x1b[K")
        sys.stderr.flush()
    print(text)
