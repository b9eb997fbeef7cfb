"""Finds what a law reads elsewhere, no further than the compiler is known to see."""

from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.tree import Node


def visible(scope: Scope, name: str | None, kind: str) -> Node | None:
    """The compiler's laws do not, as a rule, read a declaration that stands in an epistemic block."""
    return scope.find(name, kind, top_level_only=True)


def referent(scope: Scope, statement: Node, reference: NodeKind, kind: str) -> tuple[Node, Node] | None:
    """A statement's name of the tree kind `reference`, and the visible declaration that it names."""
    name = statement.child(reference)
    declaration = visible(scope, name.text, kind) if name else None
    return (name, declaration) if name and declaration else None


def is_in_effect_pass(scope: Scope) -> bool:
    """The compiler's pass over effects has none of the blind spots within a flow that `scope.enforced` stands for."""
    return scope.facts.segment.node.text == "flow" and is_outside_blocks(scope)


def is_outside_blocks(scope: Scope) -> bool:
    """Laws over the whole program may pass an epistemic block by, so there a breach is only a warning."""
    return not scope.blocks_around(scope.facts.segment.node) and not scope.traits.has_epistemic
