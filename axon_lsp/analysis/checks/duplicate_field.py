"""A field, or a clause of a `run`, that is given twice.

The compiler keeps the last and drops the others without a word: lists are not merged. In an anchor that is an error.
A second `constrained_by` unbinds every anchor of the first.

Bad:
```axon
anchor Safe { require: source_citation reject: [pii_exposed] reject: [legal_advice] }
```
Good:
```axon
anchor Safe { require: source_citation reject: [pii_exposed, legal_advice] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.facts import clause_slot
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import one_of
from axon_lsp.syntax.tree import Node

CODE = Code("duplicate-field", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def repeated_fields(_node: Node, scope: Scope) -> Iterator[Finding]:
    for record in scope.facts.records:
        seen: set[str] = set()
        for field in record.node.fields:
            spec = record.spec.fields.get(field.text)
            if field.text in seen and not (spec and spec.repeats):
                advice = "Merge the lists." if spec and spec.shape.endswith("list") else "Remove one of them."
                message = f"`{field.text}` is given twice, and the compiler keeps only the last. {advice}"
                yield CODE.at(key_of(field), message, enforced=record.spec.name == "anchor")
            seen.add(field.text)


@CODE.check("run")
def repeated_clauses(run: Node, _scope: Scope) -> Iterator[Finding]:
    earlier: dict[str, Node] = {}
    for clause in run.all("clause"):
        if previous := earlier.get(clause_slot(clause)):
            kept = {name.text for name in clause.all("anchor_ref")}
            lost = [name.text for name in previous.all("anchor_ref") if name.text not in kept]
            effect = (
                f", so {one_of(lost[:5], 'and')} will not be enforced. Merge the lists." if lost else ". Remove one."
            )
            yield CODE.at(key_of(clause), f"This `{clause.text}` replaces the one before it{effect}", enforced=False)
        earlier[clause_slot(clause)] = clause
