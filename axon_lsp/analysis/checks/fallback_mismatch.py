"""A `fallback` flow takes other parameters than the flow that the anchor is bound to.

The fallback receives the same input, so it must take the same types in the same order, under the same names.

Bad:
```axon
anchor Cited { require: source_citation on_violation: fallback Refuse }
flow Answer(question: String) { }
flow Refuse() { }
run Answer(question) constrained_by [Cited]
```
Good:
```axon
anchor Cited { require: source_citation on_violation: fallback Refuse }
flow Answer(question: String) { }
flow Refuse(question: String) { }
run Answer(question) constrained_by [Cited]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.facts import bound_anchors, flow_name
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import fallback_of, parameters
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("fallback-mismatch", Severity.WARNING, __doc__)


def _signature(name: str | None, flow: Node) -> str:
    return quoted(f"{name}({', '.join(f'{key}: {written}' for key, written in parameters(flow))})")


def _mismatch(run: Node, fallback_name: str, scope: Scope) -> str | None:
    bound, fallback = scope.find(flow_name(run), "flow"), scope.find(fallback_name, "flow")
    if bound is None or fallback is None or parameters(bound) == parameters(fallback):
        return None
    signatures = f"{_signature(fallback_name, fallback)} cannot stand in for {_signature(flow_name(run), bound)}"
    return f"The fallback {signatures}. Give it the same parameters."


@CODE.check("anchor")
def in_the_anchor(anchor: Node, scope: Scope) -> Iterator[Finding]:
    if (fallback := fallback_of(anchor)) is None or (name := anchor.name) is None:
        return
    for run in scope.users(name.text, "run"):
        binds = any(bound.text == name.text for bound in bound_anchors(run))
        if binds and (message := _mismatch(run, fallback.text, scope)):
            yield CODE.at(fallback, message)
            return


@CODE.check("run")
def of_an_imported_anchor(run: Node, scope: Scope) -> Iterator[Finding]:
    for name in bound_anchors(run):
        anchor = None if scope.local(name.text) else scope.find(name.text, "anchor")
        if anchor and (fallback := fallback_of(anchor)) and (message := _mismatch(run, fallback.text, scope)):
            yield CODE.at(name, message)
