"""An endpoint runs a flow, but does not say who may call it.

It needs `requires`, `shield` or `compliance`. If anyone may call it, say so with `public: true`. The compiler's code
is T890.

Bad:
```axon
flow Ping() { }
axonendpoint Status { method: GET path: "/status" execute: Ping }
```
Good:
```axon
flow Ping() { }
axonendpoint Status { method: GET path: "/status" execute: Ping requires: [status.read] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.reading import given, is_true, title
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unguarded-endpoint", Severity.ERROR, __doc__)


@CODE.check("axonendpoint")
def guard(endpoint: Node, _scope: Scope) -> Iterator[Finding]:
    is_guarded = is_true(endpoint, "public") or any(given(endpoint, k) for k in ("requires", "shield", "compliance"))
    if given(endpoint, "execute") and not is_guarded:
        name = title(endpoint)
        advice = "Add `requires`, `shield` or `compliance`, or write `public: true`."
        yield CODE.at(name, f"Nothing guards {quoted(name.text)}. {advice}")
