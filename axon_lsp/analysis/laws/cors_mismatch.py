"""Endpoints on one path have different `cors` policies.

A browser asks about a path, not about an endpoint, so there can be only one answer. The compiler's code is T857.

Bad:
```axon
cors Web { allow_origins: ["https://hotel.example"] }
axonendpoint Read { method: GET path: "/rooms" cors: Web }
axonendpoint Add { method: POST path: "/rooms" }
```
Good:
```axon
cors Web { allow_origins: ["https://hotel.example"] }
axonendpoint Read { method: GET path: "/rooms" cors: Web }
axonendpoint Add { method: POST path: "/rooms" cors: Web }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.reading import given, title
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("cors-mismatch", Severity.ERROR, __doc__)


@CODE.check("cors")
def whole_paths(cors: Node, scope: Scope) -> Iterator[Finding]:
    """Checked from the policy, since each endpoint reading all the others would be quadratic."""
    name = title(cors)
    users = [node for node in scope.users(name.text, "axonendpoint") if node.text_of("cors") == name.text]
    covered = {node.text_of("path"): title(node).text for node in users if given(node, "path")}
    for endpoint in scope.all("axonendpoint") if covered else ():
        user = covered.get(endpoint.text_of("path"))
        other = title(endpoint).text
        if (
            user
            and endpoint.text_of("cors") != name.text
            and all(visible(scope, n, "axonendpoint") for n in (user, other))
        ):
            fault = f"{quoted(user)} uses this policy, but {quoted(other)}, on the same path, does not."
            yield CODE.at(name, f"{fault} Give both the same `cors`.")
