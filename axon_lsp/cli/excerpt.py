"""A stretch of a user's text with carets beneath it, cut to the terminal's width."""

import shutil
from collections.abc import Iterator

from axon_lsp.cli.terminal import Paint, display_width, safe

_MOST_UNDERLINED_ROWS = 4


def underlined(text: str, start: int, end: int, paint: Paint, style: str, indent: str) -> Iterator[str]:
    """The words at `start:end` in their line, with carets beneath. Rows are cut to fit, so the carets stay in place."""
    width = room(len(indent) + 2)
    gutter = f"{indent}{paint('|', 'dim')} "
    position = start
    for _ in range(_MOST_UNDERLINED_ROWS):
        if position >= end:
            return
        line_start = text.rfind("\n", 0, position) + 1
        line_end = found if (found := text.find("\n", position)) >= 0 else len(text)
        lead = ""
        if position == start:
            wanted = display_width(safe(text[position : min(end, line_end, position + width)]))
            lead = _tail(text[line_start:position], max(width // 4, width - wanted - 12))
        remaining = text[position : min(end, line_end)].rstrip("\r")
        words = _head(remaining, width - display_width(lead))
        marked, trail = safe(words), ""
        if len(words) == len(remaining):
            rest = text[position + len(words) : line_end].rstrip()
            left = width - display_width(lead + marked)
            trail = safe(rest) if (fits := _head(rest, left)) == rest else safe(_head(fits, left - 3)) + "..."
        if marked.strip() or end <= line_end + 1:
            yield gutter + lead + paint(marked, "bold", "underline", style) + trail
            yield gutter + " " * display_width(lead) + paint("^" * max(1, display_width(marked.rstrip())), style)
        position = position + len(words) if len(words) < len(remaining) else line_end + 1
    if position < end:
        yield gutter + "..."


def _head(text: str, columns: int) -> str:
    """As much of the text's start as fits, ending between words where it can."""
    used = 0
    for position, char in enumerate(text):
        used += display_width(safe(char))
        if used > columns:
            return text[: text.rfind(" ", position // 2, position) + 1 or position]
    return text


def _tail(text: str, columns: int) -> str:
    """As much of the text's end as fits, made safe."""
    backwards = text[: -columns - 2 : -1]
    if _head(backwards, columns) == backwards:
        return safe(text)
    return "..." + safe(_head(backwards, columns - 3)[::-1].lstrip())


def room(indent: int) -> int:
    return min(max(shutil.get_terminal_size((120, 24)).columns, 40), 120) - indent
