"""A `let` takes a reserved name or is defined as itself, or a `grad` has no formula to differentiate.

The names of basic types and constants, such as `list` and `null`, are reserved in any mix of cases. The target of
`grad` is an earlier `let` of its own block, with a compound expression (T932).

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
    enforced = scope.enforced and _is_statement(let, scope)
    if name.text.lower() in catalog("reserved_binding"):
        yield CODE.at(name, f"{quoted(name.text)} is reserved. Choose another name.", enforced=enforced)
    elif value.text == name.text and _is_path(value, scope):
        yield CODE.at(
            value, f"{quoted(name.text)} is defined as itself. Give the new value another name.", enforced=enforced
        )


@CODE.check("statement:grad")
def formula(grad: Node, scope: Scope) -> Iterator[Finding]:
    if (target := grad.child("use")) is None:
        return
    is_outermost = scope.around(grad)[-1] is scope.facts.segment.node.child("body")
    earlier = (
        found.binder
        for found in scope.bindings(target.text)
        if found.binder.start < grad.start and found.is_outermost == is_outermost
    )
    if not any(_is_formula(binder, scope) for binder in earlier):
        advice = "Define it first, with a `let` such as `let cost = a * b`."
        yield CODE.at(target, f"{quoted(target.text)} is not an earlier formula. {advice}", enforced=scope.enforced)


def _is_path(value: Node, scope: Scope) -> bool:
    """The tree keeps no operators, so the text tells `x` from `-x`."""
    return not value.child("method") and re.fullmatch(r"[^\W\d][\w.]*", scope.text[value.start : value.end]) is not None


def _is_statement(let: Node, scope: Scope) -> bool:
    """The compiler does not check a `let` at the top level, or in a compute's `logic`."""
    around = scope.around(let)
    in_block = len(around) > 1 and around[-2].kind == "epistemic"
    return bool(around) and not in_block and not any(n.kind == "declaration" and n.text == "compute" for n in around)


def _is_formula(binder: Node, scope: Scope) -> bool:
    """A `let` of more than a lone name, literal or list."""
    value = binder.child("expression") if binder.kind == "let" else None
    return value is not None and not _is_path(value, scope) and not _is_one_token(value)


def _is_one_token(value: Node) -> bool:
    token = key_of(value)
    return bool(token.token) and token.end == value.end
