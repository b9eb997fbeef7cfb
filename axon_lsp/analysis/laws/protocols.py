"""Reads the roles of a `session`."""

from axon_lsp.syntax.tree import Node

CHOICES = ("select", "branch")


def roles_of(session: Node) -> list[Node]:
    return [item for item in session.items if item.kind == "role"]


def moves_of(holder: Node) -> list[Node]:
    """The moves of a role, of an arm of a choice, or of a body of an `interrupt`."""
    return holder.all("move")


def message_of(move: Node) -> str:
    name = move.child("type_name")
    return name.text if name else ""


def opens_with(role: Node, word: str) -> bool:
    first = role.child("move")
    return first is not None and first.text == word
