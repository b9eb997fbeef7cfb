"""A `run` that binds no anchor, in a program that has some.

`axon run` applies only the anchors in `constrained_by`, so nothing judges this flow's output. AXON's server applies
every anchor in the program, which can hide the gap. `axon-lsp guards` lists what guards each flow.

Bad:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer()
```
Good:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Cited]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.facts import last_clause
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unguarded-run", Severity.INFORMATION, __doc__)


@CODE.check("run")
def binds_nothing(run: Node, scope: Scope) -> Iterator[Finding]:
    flow = run.child("flow_ref")
    if flow is None or scope.facts.segment.faults or last_clause(run, "constrained_by"):
        return
    # The first question costs nothing, and settles it for most files.
    if scope.kind_of(flow.text) == "flow" and (scope.binds_any_anchor() or scope.all("anchor")):
        yield CODE.at(flow, f"No anchor guards this `run` of {quoted(flow.text)}. Add `constrained_by [...]` to it.")
