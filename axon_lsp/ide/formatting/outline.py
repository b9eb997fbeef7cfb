"""What the tree says about a declaration's tokens, by their offsets. The tree itself holds no punctuation."""

from dataclasses import dataclass, field
from itertools import pairwise

from axon_lsp.syntax.tree import Node

_NEVER_FORCED_ONTO_A_LINE = frozenset({"stray", "expression", "skipped"})
_ZONES = {"type": "type", "expression": "expression", "effect": "verbatim", "skipped": "verbatim"}


@dataclass
class Outline:
    bodies: dict[int, Node] = field(default_factory=dict)
    """By the offset of the `{`."""
    items: dict[int, bool] = field(default_factory=dict)
    """Where the items of bodies start, and whether each is sure enough to be one to get a line of its own."""
    owners: dict[int, Node] = field(default_factory=dict)
    """By the offset of a body's `{`, the declaration or item that it is a part of."""
    runs: dict[int, Node] = field(default_factory=dict)
    zones: dict[int, tuple[str, int]] = field(default_factory=dict)
    """Stretches with spacing rules of their own: the kind, and the end."""
    import_lists: set[int] = field(default_factory=set)
    call_parentheses: set[int] = field(default_factory=set)
    joined: set[int] = field(default_factory=set)
    """Tokens that belong on the line of the token before."""
    at_item_level: set[int] = field(default_factory=set)
    """Tokens that are not indented as a continuation when they start a line."""


def outline_of(root: Node, text: str) -> Outline:
    outline = Outline()
    owner_of = {root: root}
    for node in root.walk():
        owner_of.update((child, child if node.kind == "body" else owner_of[node]) for child in node.children)
        if node.kind in _ZONES:
            outline.zones.setdefault(node.start, (_ZONES[node.kind], node.end))
        if node.kind == "body":
            outline.bodies[node.start], outline.owners[node.start] = node, owner_of[node]
            outline.items.update((item.start, _is_whole_item(item, text)) for item in node.children if item.text != ",")
        elif node.kind == "run":
            outline.runs[node.start] = node
        elif node.kind == "import":
            outline.import_lists.update(body.start for body in node.all("body"))
        elif node.kind in ("parameters", "arguments") and node.text == "(":
            outline.call_parentheses.add(node.start)
        elif node.kind in ("name", "flow_ref"):
            outline.joined.add(node.start)
        elif node.kind == "statement":
            for before, word in pairwise(node.children):
                if word.kind == "else" or (word.text == "in" and before.kind == "body"):
                    outline.at_item_level.add(word.start)
                    outline.joined.update((word.start,) if before.text == "{" else ())
    return outline


def _is_whole_item(item: Node, text: str) -> bool:
    """The compiler reads `total: order.sum` in a `persist` as three columns, but its author sees one."""
    if item.kind == "column":
        return item.text.isidentifier() and ":" in text[item.start : item.end]
    return item.kind not in _NEVER_FORCED_ONTO_A_LINE
