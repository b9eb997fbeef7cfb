"""A lenient anchor stands ahead of one that would stop the text.

The first anchor that fails ends the stack, whatever its policy. If that policy is `log`, `warn` or
`log_and_continue`, the caller gets the text and the later anchors never see it. List the strict anchors first.

Bad:
```axon
anchor Cited { require: source_citation on_violation: log }
anchor Private { require: legal_basis_present reject: [pii_exposed] }
flow Answer() { }
run Answer() constrained_by [Cited, Private]
```
Good:
```axon
anchor Cited { require: source_citation on_violation: log }
anchor Private { require: legal_basis_present reject: [pii_exposed] }
flow Answer() { }
run Answer() constrained_by [Private, Cited]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import enforce_point, is_lenient, reaction, stack_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.anchors import entries
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("masked-anchor", Severity.WARNING, __doc__)


def _sides(anchor: Node) -> tuple[str, ...]:
    return {"on_input": ("input",), "always": ("input", "output")}.get(enforce_point(anchor), ("output",))


@CODE.check("run")
def lenient_ahead_of_strict(run: Node, scope: Scope) -> Iterator[Finding]:
    next_strict: dict[str, Node] = {}
    for name, anchor in reversed(stack_of(run, scope)):
        if not is_lenient(anchor):
            if reaction(anchor)[0] in entries("on_violation"):
                next_strict.update(dict.fromkeys(_sides(anchor), name))
        elif masked := next((next_strict[side] for side in _sides(anchor) if side in next_strict), None):
            lenient, strict = quoted(name.text), quoted(masked.text)
            yield CODE.at(
                name,
                f"When {lenient} fails, its `{reaction(anchor)[0]}` ends the stack and lets the text through, "
                f"unchecked by {strict}. Put {strict} first.",
            )
