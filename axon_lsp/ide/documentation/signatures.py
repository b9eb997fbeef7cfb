"""A declared name as AXON text: its signature, and the doc comment above it."""

import re
from functools import lru_cache
from textwrap import dedent

from axon_lsp.analysis.facts import Declared
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Node, Segment

_DOC_COMMENT = re.compile(r"///(?!/)|/\*\*(?!/)")
_SPACE_IN_BRACKETS = re.compile(r"(?<=[(\[]) | (?=[)\]])")
_SHOWN_WHOLE = frozenset({"field", "member", "signature"})
_MOST_ITEMS = 12
_LONGEST_READ = 4000


def one_line(segment: Segment, start: int, end: int) -> str:
    """As written, without comments and line breaks."""
    return _flattened(segment.text[start : min(end, start + _LONGEST_READ)])


@lru_cache(maxsize=1024)
def _flattened(text: str) -> str:
    parts, previous_end = [], 0
    for token in tokens_and_comments(text):
        if token.kind != "COMMENT":
            parts.append(" " * (token.start > previous_end) + " ".join(token.text.splitlines()))
            previous_end = token.end
    return "".join(parts).strip()


def header(segment: Segment, node: Node) -> str:
    """What stands before the body."""
    body = node.child("body") or node.child("skipped")
    return _SPACE_IN_BRACKETS.sub("", one_line(segment, node.start, body.start if body else node.end))


def signature(declared: Declared) -> str:
    return f"{declared.kind} {declared.name}" if declared.implied else header(declared.segment, declared.node)


def with_fields(segment: Segment, node: Node) -> str:
    """The header, and the fields or members; never a flow's statements."""
    items = [item for item in node.items if item.kind in _SHOWN_WHOLE]
    lines = [
        header(segment, item) if _holds_steps(item) else one_line(segment, item.start, item.end)
        for item in items[:_MOST_ITEMS]
    ]
    lines += [f"// and {len(items) - _MOST_ITEMS} more"] * (len(items) > _MOST_ITEMS)
    return block(header(segment, node), lines)


def _holds_steps(item: Node) -> bool:
    return item.text in ("step", "listen")


def block(head: str, lines: list[str]) -> str:
    return "\n".join((f"{head} {{", *(f"    {line}" for line in lines), "}")) if lines else head


def documented(segment: Segment, node: Node, code: str) -> str:
    """`code`, under the doc comments that stand above `node`."""
    gap_start = max((other.end for other in _before(segment.node, node)), default=0)
    gap = segment.text[gap_start : node.start]
    if "///" not in gap and "/**" not in gap:
        return code
    # A comment on the line of the token before belongs to that token.
    own_from = 0 if segment.index == 0 and node is segment.node else gap.find("\n") + 1
    comments: list[str] = []
    for token in tokens_and_comments(gap):
        if token.kind != "COMMENT":
            comments, own_from = [], gap.find("\n", token.end) + 1
        elif token.start >= own_from and _DOC_COMMENT.match(token.text):
            column = token.start - gap.rfind("\n", 0, token.start) - 1
            comments.append(dedent(" " * column + token.text.replace("\r\n", "\n")).lstrip())
    return "\n".join((*comments, code))


def _before(root: Node, node: Node) -> list[Node]:
    return [child for outer in root.path_to(node.start) for child in outer.children if child.end <= node.start]
