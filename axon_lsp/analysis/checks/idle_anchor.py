"""An `on_input` anchor that can check nothing.

An input has no confidence and no samples, so `confidence_floor` and `deterministic` are skipped there. With no
`reject` list either, the anchor lets everything through.

Bad:
```axon
anchor Stable { require: deterministic enforce: on_input }
```
Good:
```axon
anchor Stable { require: deterministic enforce: on_output }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

CODE = Code("idle-anchor", Severity.WARNING, __doc__)


@CODE.check("anchor")
def nothing_to_check(anchor: Node, _scope: Scope) -> Iterator[Finding]:
    moment, rule = anchor.value("enforce"), anchor.text_of("require")
    if (
        moment
        and moment.text == "on_input"
        and rule in ("deterministic", "confidence_floor")
        and not anchor.field("reject")
    ):
        message = (
            f"`{rule}` only judges outputs, so this anchor checks nothing. Use `on_output`, or add a `reject` list."
        )
        yield CODE.at(moment, message, change_to(moment, "on_output"))
