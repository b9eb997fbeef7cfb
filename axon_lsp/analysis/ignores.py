"""`// axon-lsp: ignore[code, code]`."""

import re
from bisect import bisect_right
from typing import NamedTuple

from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Node, Segment

_DIRECTIVE = re.compile(r"axon-lsp:\s*ignore\s*\[([^\]\n]{0,500})\]")


class Ignore(NamedTuple):
    start: int
    end: int
    """Of the comment, within its segment."""
    codes: tuple[str, ...]


def ignores_in(segment: Segment) -> list[Ignore]:
    ignores = []
    offset = 0
    while (mention := segment.text.find("axon-lsp:", offset)) >= 0:
        tokens = tokens_and_comments(segment.text, segment.cuts, max(offset, _boundary_before(segment.node, mention)))
        token = next((token for token in tokens if token.end > mention), None)
        if token is None:
            break
        if token.kind == "COMMENT" and (directive := _DIRECTIVE.search(token.text)):
            ignores.append(Ignore(token.start, token.end, tuple(code.strip() for code in directive[1].split(","))))
        offset = token.end
    return ignores


def _boundary_before(root: Node, offset: int) -> int:
    """A place between two tokens, so that a long flow is not lexed from its start."""
    if not (path := root.path_to(offset)):
        return 0
    holder = path[-1]
    before = bisect_right(holder.children, offset, key=lambda child: child.end)
    return holder.children[before - 1].end if before else holder.start
