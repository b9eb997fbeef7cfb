"""A statement lacks a part that it needs, or has one that cannot work.

A `drill` names a subtree. The threshold in `if confidence < ...` is above 0 and at most 1. The anchor in a `forge`'s
`constraints` has a `confidence_floor` (T871).

Bad:
```axon
anchor Sound { require: source_citation }
flow Invent() { forge Slogan(seed: "A quiet hotel") -> Text { constraints: Sound } }
```
Good:
```axon
anchor Sound { require: confidence_floor confidence_floor: 0.7 }
flow Invent() { forge Slogan(seed: "A quiet hotel") -> Text { constraints: Sound } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.checks import out_of_range
from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import referent
from axon_lsp.analysis.laws.reading import given
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("invalid-statement", Severity.ERROR, __doc__)


@CODE.check("statement:drill")
def subtree(drill: Node, scope: Scope) -> Iterator[Finding]:
    if not drill.child("clause") and not given(drill, "subtree") and not given(drill, "path"):
        yield CODE.at(key_of(drill), '`drill` needs a subtree. Add `into "Section"`.', enforced=scope.enforced)


@CODE.check("statement:if")
def guard_threshold(guard: Node, scope: Scope) -> Iterator[Finding]:
    if (threshold := guard.child("value")) and not 0 < float(threshold.text) <= 1:
        message = (
            f"A confidence threshold is above 0 and at most 1, such as `0.85`, but this is {quoted(threshold.text)}."
        )
        yield out_of_range.CODE.at(threshold, message, enforced=scope.enforced)


@CODE.check("statement:forge")
def floor(forge: Node, scope: Scope) -> Iterator[Finding]:
    field = forge.field("constraints")
    if field and (found := referent(scope, field, "anchor_ref", "anchor")) and not found[1].field("confidence_floor"):
        message = f"`forge` tests its result against a floor. Give {quoted(found[0].text)} a `confidence_floor`."
        yield CODE.at(found[0], message, enforced=scope.enforced)
