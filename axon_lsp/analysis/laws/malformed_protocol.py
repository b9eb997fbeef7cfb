"""A choice in a session has no label or repeats one, or an `interrupt` handler does not say how it finishes.

A handler ends in `resume`, to go back to what was interrupted, or in `end`.

Bad:
```axon
session Poll { host: [select { yes: [end], yes: [end] }] voter: [branch { yes: [end] }] }
```
Good:
```axon
session Poll { host: [select { yes: [end], no: [end] }] voter: [branch { yes: [end], no: [end] }] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.protocols import CHOICES, moves_of
from axon_lsp.analysis.laws.reporting import outside_catalog, repeats
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("malformed-protocol", Severity.ERROR, __doc__)


@CODE.check("session")
def moves(session: Node, _scope: Scope) -> Iterator[Finding]:
    for move in session.walk():
        if move.kind == "move" and move.text in CHOICES:
            if not move.items:
                yield CODE.at(key_of(move), f"`{move.text}` needs at least one label, such as `done: [end]`.")
            for arm in repeats(move.items):
                yield CODE.at(key_of(arm), f"{quoted(arm.text)} is already a label of this choice. Rename one.")
        elif move.kind == "move" and (cause := move.child("value")):
            yield from outside_catalog(cause, catalog("interrupt_cause"), "a cause of an interrupt")
            handler = moves_of(move.all("body")[-1])
            if not handler or handler[-1].text not in ("resume", "end", *CHOICES):
                yield CODE.at(key_of(handler[-1] if handler else move), "End the handler with `resume` or `end`.")
