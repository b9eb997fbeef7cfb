"""A `declassify` is not backed by its shield, an `attest`, or the result's type.

The shield `declassifies` the class, and an `attest` is `for` the result type. That type holds neither the class nor an
identifier, save `geography`, `date` or `age` where the shield generalises it. Generalising `geography` needs a
manifest with `census`. The compiler's codes are T1226 to T1229, T1234 and T1235.

Bad:
```axon
type Tally { visits: Int }
shield Scrub { declassifies: [HIPAA] suppress: [name] }
flow Count(chart: Text) { declassify HIPAA from chart -> Tally via Scrub }
```
Good:
```axon
type Tally { visits: Int }
shield Scrub { declassifies: [HIPAA] suppress: [name] }
attest Reviewed { for: Tally basis: expert_determination by: "Privacy office" on: "2026-01-15" }
flow Count(chart: Text) { declassify HIPAA from chart -> Tally via Scrub }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks, referent
from axon_lsp.analysis.laws.reading import given, words
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.laws.types import marks_within
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unsound-declassification", Severity.ERROR, __doc__)

_GENERALISABLE = frozenset({"geography", "date", "age"})


@CODE.check("statement:declassify")
def backing(statement: Node, scope: Scope) -> Iterator[Finding]:
    for place, message in _faults(statement, scope):
        yield CODE.at(place, message, enforced=scope.enforced and is_outside_blocks(scope))


def _faults(statement: Node, scope: Scope) -> Iterator[tuple[Node, str]]:
    lifted, via = statement.child("value"), referent(scope, statement, "shield_ref", "shield")
    if lifted is None or via is None:
        return
    shield_name, shield = via
    if lifted.text not in words(shield, "declassifies"):
        yield lifted, f"{quoted(shield_name.text)} may not lift {quoted(lifted.text)}. Add it to its `declassifies`."
    if (name := statement.child("type_name")) is None or scope.kind_of(name.text) == "":
        return
    shown = quoted(name.text)
    if not any(attest.text_of("for") == name.text for attest in scope.all("attest")):
        yield name, f"Nobody attests that {shown} is de-identified. Declare an `attest` that is `for` it."
    if lifted.text in marks_within(scope, name.text, "compliance"):
        yield name, f"{shown} still holds {quoted(lifted.text)} data. Use a type without it."
    identifiers, generalised = (
        marks_within(scope, name.text, "identifier"),
        words(shield, "generalise") & _GENERALISABLE,
    )
    if kept := sorted(identifiers - generalised):
        yield name, f"{shown} still identifies a person by {listing(kept)}. Remove those fields."
    if "geography" in identifiers & generalised and not any(given(node, "census") for node in scope.all("manifest")):
        yield shield_name, "Generalising `geography` needs population figures. Give a manifest a `census`."
