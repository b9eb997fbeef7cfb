"""A `QUERY` endpoint could change something.

Clients may repeat or cache a `QUERY`. Its flow does not write, and the program has no document, deliver or notify. The
compiler's code is T927.

Bad:
```axon
axonstore Visits { backend: in_memory }
flow Look() { persist into Visits { page: "rooms" } }
axonendpoint Search { method: QUERY path: "/search" execute: Look public: true }
```
Good:
```axon
axonstore Visits { backend: in_memory }
flow Look() { persist into Visits { page: "rooms" } }
axonendpoint Search { method: POST path: "/search" execute: Look public: true }
```
"""

from collections.abc import Iterator
from itertools import chain

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.lookup import is_outside_blocks, visible
from axon_lsp.analysis.laws.reading import checked_statements, title
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unsafe-query", Severity.ERROR, __doc__)

_WRITES = frozenset({"persist", "mutate", "purge", "emit", "publish"})
_LIKELY_WRITES = frozenset({"rotate", "mint"})
"""These change something too, but the compiler is not known to count them."""


@CODE.check("axonendpoint")
def read_only(endpoint: Node, scope: Scope) -> Iterator[Finding]:
    method = endpoint.value("method")
    if method is None or method.text.upper() != "QUERY":
        return
    flow = visible(scope, endpoint.text_of("execute"), "flow")
    if flow is None:
        return
    refused = next(chain(_statements(flow, _WRITES), _senders(scope)), None)
    if cause := refused or next(_statements(flow, _LIKELY_WRITES), None):
        message = f"A `QUERY` changes nothing, but {cause}. Use `POST`."
        yield CODE.at(method, message, change_to(method, "POST"), enforced=bool(refused) and is_outside_blocks(scope))


def _statements(flow: Node, verbs: frozenset[str]) -> Iterator[str]:
    for statement in checked_statements(flow):
        if statement.text in verbs:
            yield f"{quoted(title(flow).text)} uses `{statement.text}`"


def _senders(scope: Scope) -> Iterator[str]:
    for kind in ("document", "deliver", "notify"):
        for sender in scope.all(kind):
            if visible(scope, title(sender).text, kind):
                yield f"the program has the {kind} {quoted(title(sender).text)}"
