"""Reads declarations and flows as the compiler does."""

from collections.abc import Iterator

from axon_lsp.analysis.findings import key_of
from axon_lsp.syntax.tree import Node

_UNVISITED = frozenset({"par", "handle", "quant", "stream"})
_LOOSE_NUMBERS = frozenset({"confidence_floor", "similarity_floor"})
_LISTS_THAT_MAY_BE_EMPTY = frozenset({"relations", "extract"})


def title(declaration: Node) -> Node:
    """Where a remark on a whole declaration sits."""
    return declaration.name or key_of(declaration)


def given(node: Node, key: str) -> Node | None:
    """A field, unless the compiler takes it for absent: it holds only `""`, an empty list, or a word for a number."""
    field = node.field(key)
    if key in _LOOSE_NUMBERS and node.number_of(key) is None:
        return None
    if field and key in _LISTS_THAT_MAY_BE_EMPTY and len(field.children) < 2:
        return None
    values = field.all("value") if field else []
    return None if len(values) == 1 and not values[0].text else field


def is_true(node: Node, key: str) -> bool:
    return node.text_of(key) == "true"


def words(node: Node, key: str) -> set[str]:
    return {value.text for value in node.values(key)}


def effects(declaration: Node) -> list[Node]:
    row = declaration.field("effects")
    return row.all("effect") if row else []


def effect_name(effect: Node) -> str:
    """`stream` for `stream:drop_oldest`."""
    return effect.text.partition(":")[0]


def effect_of(declaration: Node, *names: str) -> Node | None:
    return next((effect for effect in effects(declaration) if effect_name(effect) in names), None)


def checked_statements(flow: Node) -> Iterator[Node]:
    """The steps and statements of a flow, in order, save those within a step or where the compiler does not look."""
    pending = list(reversed(flow.items))
    while pending:
        node = pending.pop()
        if node.kind in ("step", "statement"):
            yield node
        if node.kind in ("body", "branch", "else") or (node.kind == "statement" and node.text not in _UNVISITED):
            pending.extend(reversed(node.children))
