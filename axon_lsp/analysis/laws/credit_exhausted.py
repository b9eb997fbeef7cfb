"""A role of a socket's session would run out of credit.

With `backpressure: credit(n)`, a role starts with `n` credits. A send spends one and a receive restores one, up to
`n`. No role may send without credit, or send more than it receives on each turn of a loop.

Bad:
```axon
session Feed { source: [send Head, send Tail, end] sink: [receive Head, receive Tail, end] }
socket Wire { protocol: Feed backpressure: credit(1) }
```
Good:
```axon
session Feed { source: [send Head, send Tail, end] sink: [receive Head, receive Tail, end] }
socket Wire { protocol: Feed backpressure: credit(2) }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.protocols import CHOICES, moves_of, roles_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("credit-exhausted", Severity.ERROR, __doc__)


@CODE.check("socket")
def credit(socket: Node, scope: Scope) -> Iterator[Finding]:
    session = visible(scope, socket.text_of("protocol"), "session")
    written, limit = socket.value("backpressure"), socket.number_of("backpressure")
    if session is None or written is None or limit is None or limit < 1:
        return
    for role in roles_of(session):
        if fault := _shortfall(role, limit):
            yield CODE.at(written, f"The role {quoted(role.text)} {fault}")


def _shortfall(role: Node, limit: float) -> str | None:
    pending = [(role, limit, 0)]
    while pending:
        holder, left, spent = pending.pop()
        for move in moves_of(holder):
            if move.text == "send":
                left, spent = left - 1, spent + 1
                if left < 0:
                    return "sends with no credit left. Raise the credit, or have it receive first."
            elif move.text == "receive":
                left, spent = min(left + 1, limit), spent - 1
            else:
                if move.text == "loop" and spent > 0:
                    return "sends more than it receives on each loop, so no credit is enough. Add a `receive`."
                if move.text in CHOICES:
                    pending += [(arm, left, spent) for arm in move.items]
                break
    return None
