"""Faults for a bracket or brace that is missing, each with the edit that puts it where the layout suggests."""

import re

from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Edit, Fault, Fix

CLOSERS = {"{": "}", "[": "]", "(": ")", "<": ">"}

_COMMENT_TO_LINE_END = re.compile(r"[ \t]*(?://[^\r\n]*?|/\*[^\r\n]*?\*/)(?=[ \t]*(?:[\r\n]|\Z))")
_ENDS_ITS_LINE = re.compile(r"[ \t]*(?://[^\r\n]*)?(\r\n?|\n)")


def never_closed(opener: str) -> str:
    return f"This `{opener}` is never closed. Add the `{CLOSERS[opener]}` that ends it."


def unclosed(text: str, opener: Token, last: Token | None, owner: Token | None = None) -> Fault:
    """`last` is the last token within it. A closer on a line of its own lines up with `owner`."""
    last = last if last and last.start >= opener.start else opener
    if opener.text in CLOSERS:
        message, closer = never_closed(opener.text), CLOSERS[opener.text]
    else:
        message, closer = "The block that starts here is never closed. Add its `}`.", "}"
    fix = add_closer(text, closer, opener.end, last.end, (owner or opener).start)
    return Fault(opener.start, opener.end, message, fix)


def add_closer(text: str, closer: str, start: int, end: int, owner: int) -> Fix:
    """After `start:end`: on a line of its own if the opener ends its line, and otherwise beside the last item."""
    if line_end := _ENDS_ITS_LINE.match(text, start):
        comment = _COMMENT_TO_LINE_END.match(text, end)
        at = comment.end() if comment else end
        edit = Edit(at, at, line_end[1] + margin_of_line(text, owner) + closer)
    elif closer == "}":
        edit = Edit(end, end, " }" if text.startswith(" ", start) else "}")
    else:
        edit = Edit(end - text.endswith(",", start, end), end, closer)
    return Fix(f"Add the missing `{closer}`", (edit,))


def unopened(before: Token) -> Fault:
    return Fault(before.start, before.end, f"A `{{` is missing after {quoted(before.text)}.", add_opener(before))


def add_opener(before: Token) -> Fix:
    return Fix("Add the missing `{`", (Edit(before.end, before.end, "{" if before.text == "." else " {"),))


def margin_of_line(text: str, offset: int) -> str:
    start = max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset)) + 1
    line = text[start:offset]
    return line[: len(line) - len(line.lstrip(" \t"))]
