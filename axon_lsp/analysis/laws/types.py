"""Reads written types, and what the declared ones hold."""

from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.reading import words
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

LITERAL_TYPES = {"INT": "Int", "FLOAT": "Float", "BOOL": "Bool"}

_MOST_TYPES_FOLLOWED = 200
"""Keeps a long chain of types from making each of its users slow. Stopping early can only miss a fault."""


def type_at(node: Node, key: str) -> Node | None:
    field = node.field(key)
    return field.child("type") if field else None


def head_of(written: Node) -> str:
    """`List` for both `List<T>` and `[T]`."""
    name = written.child("type_name")
    return name.text if name else "List"


def argument_of(written: Node) -> Node | None:
    head = written.child("type_name")
    is_generic = head is None or written.text.startswith(f"{head.text}<")
    return written.child("type") if is_generic else None


def is_optional(written: Node) -> bool:
    return written.text.endswith("?")


def spelling(written: Node) -> str:
    """One spelling for each type, whether it is optional or not."""
    argument = argument_of(written)
    return f"{head_of(written)}<{spelling(argument)}>" if argument else head_of(written)


def members_of(record: Node | None) -> dict[str, Node]:
    """The types of a `type`'s fields, a tool's `parameters` or an endpoint's `query`, by name."""
    return {item.text: written for item in (record.items if record else ()) if (written := item.child("type"))}


def parameters_of(flow: Node) -> dict[str, Node]:
    listed = flow.child("parameters")
    return {item.text: written for item in (listed.children if listed else ()) if (written := item.child("type"))}


def marks_within(scope: Scope, name: str, key: str) -> set[str]:
    """The `compliance` classes or `identifier` kinds of a type, and of all the types that it holds."""
    marks: set[str] = set()
    seen, pending = {name}, [name]
    for current in pending:
        if (declaration := visible(scope, current, "type")) is None:
            continue
        marks |= words(declaration, key)
        for node in declaration.walk():
            if node.kind == "type_name" and node.text not in seen and len(seen) < _MOST_TYPES_FOLLOWED:
                seen.add(node.text)
                pending.append(node.text)
    return marks


def local_type(path: str, scope: Scope) -> str | None:
    """That of a parameter or a step of the flow, if nothing else binds its name."""
    name, _, member = path.partition(".")
    bindings = scope.bindings(name)
    if scope.traits.flows != 1 or len(bindings) != 1:
        return None
    binder, written = bindings[0].binder, None
    if binder.kind == "parameter" and not member:
        written = binder.child("type")
    elif binder.kind == "step" and bindings[0].is_outermost and member in ("", "output"):
        written = type_at(binder, "output")
    return head_of(written) if written else None


def parameter_type(name: str, scope: Scope) -> str | None:
    bindings = scope.bindings(name)
    return local_type(name, scope) if bindings and bindings[0].binder.kind == "parameter" else None
