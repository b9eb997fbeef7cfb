"""`// axon-lsp: ignore[code, code]`."""

import re
from typing import NamedTuple

from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Segment

_DIRECTIVE = re.compile(r"axon-lsp:\s*ignore\s*\[([^\]\n]{0,500})\]")


class Ignore(NamedTuple):
    start: int
    end: int
    """Of the comment, within its segment."""
    codes: tuple[str, ...]


def ignores_in(segment: Segment) -> list[Ignore]:
    if "axon-lsp:" not in segment.text:
        return []
    return [
        Ignore(token.start, token.end, tuple(code.strip() for code in directive[1].split(",")))
        for token in tokens_and_comments(segment.text, segment.cuts)
        if token.kind == "COMMENT" and (directive := _DIRECTIVE.search(token.text))
    ]
