"""Reads an anchor's policy from its tree, with the defaults filled in."""

from axon_lsp.analysis.facts import bound_anchors
from axon_lsp.analysis.scope import Scope
from axon_lsp.language import floor
from axon_lsp.language.anchors import DEFAULT_ENFORCE, DEFAULT_ERROR, entries
from axon_lsp.syntax.tree import Node


def enforce_point(anchor: Node) -> str:
    return anchor.text_of("enforce") or DEFAULT_ENFORCE


def inherits_floor(anchor: Node) -> bool:
    return floor.inherits_floor(anchor.text_of("require"), anchor.field(floor.FLOOR_RULE))


def reaction(anchor: Node) -> tuple[str, str | None]:
    """`raise` and the error, `fallback` and the flow, or a handler and None."""
    field = anchor.field("on_violation")
    word = anchor.text_of("on_violation")
    if field is None or word is None:
        return "raise", DEFAULT_ERROR
    target = field.child("error_name") or field.child("fallback_ref")
    return word, target.text if target else None


def fallback_of(anchor: Node) -> Node | None:
    field = anchor.field("on_violation")
    return field.child("fallback_ref") if field else None


def is_lenient(anchor: Node) -> bool:
    entry = entries("on_violation").get(reaction(anchor)[0])
    return entry is not None and entry.lenient


def stack_of(run: Node, scope: Scope) -> list[tuple[Node, Node]]:
    """Each name that a `run` binds, with the anchor, where that resolves and parses."""
    found = ((name, scope.find(name.text, "anchor")) for name in bound_anchors(run))
    return [(name, anchor) for name, anchor in found if anchor]


def parameters(flow: Node) -> list[tuple[str, str]]:
    """Each name with its type, where `[T]` is spelled `List<T>`."""
    listed = flow.child("parameters")
    typed = [(parameter.text, parameter.child("type")) for parameter in (listed.all("parameter") if listed else ())]
    return [(name, canonical_type(written) if written else "") for name, written in typed]


def canonical_type(written: Node) -> str:
    inner = written.child("type")
    optional = "?" if written.text.endswith("?") else ""
    if inner and written.text.startswith("["):
        return f"List<{canonical_type(inner)}>{optional}"
    return written.text.replace(inner.text, canonical_type(inner), 1) if inner and "[" in inner.text else written.text
