"""A `let` takes a reserved name or is defined as itself, or a `grad` has no formula to differentiate.

The names of basic types and constants, such as `list` and `null`, are reserved in any mix of cases. The target of
`grad` is an earlier `let` with a compound expression (T932).

Bad:
```axon
flow Count(guests: Int) { let number = guests + 1 }
```
Good:
```axon
flow Count(guests: Int) { let total = guests + 1 }
```
"""

import re
from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import once_per_segment
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("invalid-binding", Severity.ERROR, __doc__)


@CODE.check("let")
def binding(let: Node, scope: Scope) -> Iterator[Finding]:
    name, value = let.child("local"), let.children[-1]
    if name is None:
        return
    enforced = scope.enforced and let in _statements(scope)
    if name.text.lower() in catalog("reserved_binding"):
        yield CODE.at(name, f"{quoted(name.text)} is reserved. Choose another name.", enforced=enforced)
    elif value.text == name.text and _is_path(value, scope):
        yield CODE.at(
            value, f"{quoted(name.text)} is defined as itself. Give the new value another name.", enforced=enforced
        )


@CODE.check("statement:grad")
def formula(grad: Node, scope: Scope) -> Iterator[Finding]:
    target, formulas = grad.child("use"), _formulas(scope)
    if target and formulas.get(target.text, grad.start) >= grad.start:
        advice = "Define it first, with a `let` such as `let cost = a * b`."
        yield CODE.at(target, f"{quoted(target.text)} is not an earlier formula. {advice}", enforced=scope.enforced)


def _is_path(value: Node, scope: Scope) -> bool:
    """The tree keeps no operators, so the text tells `x` from `-x`."""
    return not value.child("method") and re.fullmatch(r"[^\W\d][\w.]*", scope.text[value.start : value.end]) is not None


@once_per_segment
def _statements(scope: Scope) -> set[Node]:
    """The `let`s that are statements. The compiler does not check one at the top level, or in a compute's `logic`."""
    facts = scope.facts
    in_blocks = (item for block in facts.nodes("epistemic") for item in block.items)
    in_logic = (node for compute in facts.nodes("compute") for node in compute.walk())
    return set(facts.nodes("let")).difference([facts.segment.node], in_blocks, in_logic)


@once_per_segment
def _formulas(scope: Scope) -> dict[str, int]:
    """Where each name is first bound to more than a lone name, literal or list."""
    first: dict[str, int] = {}
    for let in scope.facts.nodes("let"):
        name, value = let.child("local"), let.child("expression")
        if name and value and not _is_path(value, scope) and not _is_one_token(value):
            first.setdefault(name.text, let.start)
    return first


def _is_one_token(value: Node) -> bool:
    token = key_of(value)
    return bool(token.token) and token.end == value.end
