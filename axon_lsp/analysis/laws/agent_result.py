"""A step calls an agent, but its `output` is not the type that the agent returns.

The compiler's code is T1219.

Bad:
```axon
agent Scout { goal: "Find a venue." max_iterations: 5 return: Venue }
flow Plan(city: Text) { step Search { Scout(city) output: Report } }
```
Good:
```axon
agent Scout { goal: "Find a venue." max_iterations: 5 return: Venue }
flow Plan(city: Text) { step Search { Scout(city) output: Venue } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.lookup import referent
from axon_lsp.analysis.laws.types import spelling, type_at
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("agent-result", Severity.ERROR, __doc__)


@CODE.check("step")
def same_type(step: Node, scope: Scope) -> Iterator[Finding]:
    for call in step.items:
        if call.kind != "agent_call" or (called := referent(scope, call, "agent_ref", "agent")) is None:
            continue
        name, agent = called
        output, result = type_at(step, "output"), type_at(agent, "return") or agent.child("type")
        if output and result and spelling(output) != spelling(result):
            message = f"{quoted(name.text)} returns {quoted(result.text)}, so this step's `output` has to be that."
            yield CODE.at(output, message, change_to(output, result.text), enforced=scope.enforced)
            return
