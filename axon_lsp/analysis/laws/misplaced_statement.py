"""A statement stands outside the only block in which it has a meaning.

`yield` belongs in a `quant` block. `resume`, `abort` and `forward` belong in a clause of a `handle`.

Bad:
```axon
flow Echo(word: Text) { yield word }
```
Good:
```axon
flow Echo(word: Text) { return word }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to, key_of
from axon_lsp.analysis.laws.lookup import is_in_effect_pass
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

CODE = Code("misplaced-statement", Severity.ERROR, __doc__)


@CODE.check("statement:yield", "statement:resume", "statement:abort", "statement:forward")
def placement(statement: Node, scope: Scope) -> Iterator[Finding]:
    if _is_well_placed(statement, scope):
        return
    keyword = key_of(statement)
    if statement.text == "yield":
        message = "`yield` belongs in a `quant` block. To end the flow, write `return`."
        yield CODE.at(keyword, message, change_to(keyword, "return"), enforced=scope.enforced)
    else:
        message = f"`{statement.text}` belongs in a clause of a `handle`. Move it there, or remove it."
        yield CODE.at(keyword, message, enforced=is_in_effect_pass(scope))


def _is_well_placed(statement: Node, scope: Scope) -> bool:
    around = scope.around(statement)
    if statement.text == "yield":
        return any(node.kind == "statement" and node.text == "quant" for node in around)
    return any(node.kind == "handler" for node in around)
