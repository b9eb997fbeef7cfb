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
from itertools import zip_longest

from axon_lsp.analysis.facts import bound_anchors, flow_name
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import fallback_of, parameters
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("fallback-mismatch", Severity.WARNING, __doc__)


def _mismatch(run: Node, fallback_name: str, scope: Scope) -> str | None:
    """Names the first difference, which is easier to see than in two whole signatures."""
    bound_name = flow_name(run) or ""
    bound, fallback = scope.find(bound_name, "flow"), scope.find(fallback_name, "flow")
    if bound is None or fallback is None:
        return None
    for wanted, taken in zip_longest(parameters(bound), parameters(fallback)):
        if wanted != taken:
            if wanted and taken:
                difference = f"it takes {_shown(taken)} in place of {_shown(wanted)}"
            else:
                difference = f"it lacks {_shown(wanted)}" if wanted else f"it also takes {_shown(taken)}"
            problem = f"The fallback {quoted(fallback_name)} cannot stand in for {quoted(bound_name)}"
            return f"{problem}: {difference}. Give it the same parameters."
    return None


def _shown(parameter: tuple[str, str]) -> str:
    return quoted(": ".join(parameter))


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
