"""A `fallback` that leads back to the anchor that it came from.

The fallback flow is itself run under this anchor, directly or through further fallbacks, so one bad output can loop.

Bad:
```axon
anchor Cited { require: source_citation on_violation: fallback Answer }
flow Answer() { }
run Answer() constrained_by [Cited]
```
Good:
```axon
anchor Cited { require: source_citation on_violation: fallback Refuse }
flow Answer() { }
flow Refuse() { }
run Answer() constrained_by [Cited]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.facts import bound_anchors
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import fallback_of, stack_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("fallback-cycle", Severity.WARNING, __doc__)

_MOST_FLOWS_FOLLOWED = 16
"""Following one long chain from each of its anchors would be quadratic."""


@CODE.check("anchor")
def leads_back(anchor: Node, scope: Scope) -> Iterator[Finding]:
    if (fallback := fallback_of(anchor)) is None or (name := anchor.name) is None:
        return
    routes: dict[str, tuple[str, ...]] = {fallback.text: (name.text, fallback.text)}
    pending = [fallback.text]
    for flow in pending:
        for run in scope.runs_of(flow):
            if any(bound.text == name.text for bound in bound_anchors(run)):
                chain = " → ".join(map(quoted, (*routes[flow], name.text)))
                yield CODE.at(fallback, f"This fallback can loop: {chain}. Fall back to a flow outside the loop.")
                return
            for bound, other in stack_of(run, scope):
                following = fallback_of(other)
                if following and following.text not in routes and len(routes) < _MOST_FLOWS_FOLLOWED:
                    routes[following.text] = (*routes[flow], bound.text, following.text)
                    pending.append(following.text)
