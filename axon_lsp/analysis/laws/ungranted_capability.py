"""Something requires a capability that nothing supplies.

An endpoint's `requires` lists the `capability` of each store that the top-level statements of its flow touch. Each
entry in the `requires` of a tool called with `use` is in some credential's `grants`, or in the `requires` of some
endpoint or daemon (T956).

Bad:
```axon
tool Refund { requires: [payments.refund] }
flow Cancel() { use Refund on booking }
```
Good:
```axon
tool Refund { requires: [payments.refund] }
flow Cancel() { use Refund on booking }
credential Cashier { ttl: 10m grants: [payments.refund] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.lookup import is_outside_blocks, visible
from axon_lsp.analysis.laws.reading import checked_statements, title, words
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import closest, did_you_mean, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("ungranted-capability", Severity.ERROR, __doc__)

_GRANTORS = {"credential": "grants", "axonendpoint": "requires", "daemon": "requires"}
_STORE_VERBS = ("persist", "retrieve", "mutate", "purge")


@CODE.check("axonendpoint")
def stores_touched(endpoint: Node, scope: Scope) -> Iterator[Finding]:
    execute = endpoint.value("execute")
    flow = visible(scope, endpoint.text_of("execute"), "flow")
    if execute is None or flow is None:
        return
    held = words(endpoint, "requires")
    names = (item.child("store_ref") for item in flow.items if item.text in _STORE_VERBS)
    for name in dict.fromkeys(name.text for name in names if name):
        store = visible(scope, name, "axonstore")
        if store and (capability := store.text_of("capability")) and capability not in held:
            advice = f"Add {quoted(capability)} to this endpoint's `requires`."
            yield CODE.at(execute, f"{quoted(execute.text)} uses the guarded store {quoted(name)}. {advice}")


@CODE.check("tool")
def tool_requirements(tool: Node, scope: Scope) -> Iterator[Finding]:
    required = tool.values("requires")
    if not required or not _is_called(title(tool).text, scope):
        return
    granted = {word for kind, key in _GRANTORS.items() for node in scope.all(kind) for word in words(node, key)}
    for capability in required:
        if capability.text not in granted:
            guess = closest(capability.text, granted)
            advice = did_you_mean(guess, "Add it to a credential's `grants`, or an endpoint's or daemon's `requires`.")
            message = f"Nothing grants {quoted(capability.text)}. {advice}"
            yield CODE.at(capability, message, change_to(capability, guess), enforced=is_outside_blocks(scope))


def _is_called(tool: str, scope: Scope) -> bool:
    flows = (flow for flow in scope.users(tool, "flow") if visible(scope, title(flow).text, "flow"))
    calls = (node for flow in flows for node in checked_statements(flow) if node.text == "use")
    return any(name.text == tool for call in calls for name in call.all("tool_ref"))
