"""`require: confidence_floor` is bound with no floor anywhere.

The floor is the anchor's `confidence_floor`, or else the `confidence_threshold` of the `run`'s persona. With neither,
there is nothing to compare with, and every output is unsatisfiable.

Bad:
```axon
anchor Sure { require: confidence_floor }
flow Answer() { }
run Answer() constrained_by [Sure]
```
Good:
```axon
anchor Sure { require: confidence_floor confidence_floor: 0.8 }
flow Answer() { }
run Answer() constrained_by [Sure]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.facts import persona_of
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import enforce_point, inherits_floor, stack_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.floor import PERSONA_FLOOR
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("missing-floor", Severity.WARNING, __doc__)


@CODE.check("run")
def no_floor_anywhere(run: Node, scope: Scope) -> Iterator[Finding]:
    if scope.facts.segment.faults:
        return
    for name, anchor in stack_of(run, scope):
        if not inherits_floor(anchor):
            continue
        # No floor applies to an input, and a misspelt one is marked where it stands.
        if enforce_point(anchor) == "on_input" or any(item.kind == "unknown_field" for item in anchor.items):
            continue
        if named := persona_of(run):
            persona = scope.find(named.text, "persona")
            if persona is None or persona.field(PERSONA_FLOOR):
                continue
        other = f"give {quoted(named.text)}" if named else "run the flow `as` a persona with"
        advice = f"Add `confidence_floor` to it, or {other} a `confidence_threshold`."
        yield CODE.at(name, f"{quoted(name.text)} requires a confidence floor, but none is set. {advice}")
