"""`deliberate`, `consensus`, `transact` and `corroborate` parse, but the compiler refuses them.

The compiler's codes are T937 to T940.

Bad:
```axon
flow Decide() { deliberate { step Weigh { ask: "Weigh the offers." } } }
```
Good:
```axon
flow Decide() { step Weigh { ask: "Weigh the offers." } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

CODE = Code("withdrawn-statement", Severity.ERROR, __doc__)


@CODE.check("statement:deliberate", "statement:consensus", "statement:transact", "statement:corroborate")
def refused(statement: Node, scope: Scope) -> Iterator[Finding]:
    message = f"The compiler no longer accepts `{statement.text}`. Write the work as ordinary steps."
    yield CODE.at(key_of(statement), message, enforced=scope.enforced)
