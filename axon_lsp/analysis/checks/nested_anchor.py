"""An anchor declared inside a flow, a step or another declaration.

Anchors stand at the top level, or directly inside `know`, `believe`, `speculate` or `doubt`. Elsewhere the compiler
either refuses one or, worse, skips it. A flow gets its anchors from the `constrained_by` of its `run`.

Bad:
```axon
flow Answer() {
    anchor Cited { require: source_citation }
}
```
Good:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Cited]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted, with_article
from axon_lsp.syntax.tree import Node

CODE = Code("nested-anchor", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def nested(outermost: Node, scope: Scope) -> Iterator[Finding]:
    for declared in scope.facts.declared:
        if declared.nested:
            binding = quoted(f"constrained_by [{declared.name}]")
            place = with_article(outermost.text)
            message = f"An anchor cannot stand inside {place}. Move it to the top level, and bind it with {binding}."
            yield CODE.at(key_of(declared.node), message)
