"""A flow fetches outside content and prompts a model, with no `shield` statement.

What a `web` or `ingest` tool returns was written by strangers, and may hold instructions. The compiler's code is T908.

Bad:
```axon
tool Page { provider: scrape_http effects: <network, web> }
flow Digest(url: String) { use Page on url step Sum { ask: "Sum up ${Page}." } }
```
Good:
```axon
tool Page { provider: scrape_http effects: <network, web> }
shield Filter { scan: [prompt_injection] }
flow Digest(url: String) { use Page on url shield Filter on Page -> clean step Sum { ask: "Sum up ${clean}." } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks, referent, visible
from axon_lsp.analysis.laws.reading import checked_statements, effect_of, given
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unshielded-content", Severity.ERROR, __doc__)


@CODE.check("flow")
def barrier(flow: Node, scope: Scope) -> Iterator[Finding]:
    keys, mentions = scope.whole.digest()
    # An agent may bring a shield of its own.
    if "statement:use" not in keys or "statement:shield" in keys or "agent_call" in keys:
        return
    tools = {name for name, kind, _ in mentions if kind == "tool_ref"}
    if not any((tool := visible(scope, name, "tool")) and effect_of(tool, "web", "ingest") for name in tools):
        return
    statements = list(checked_statements(flow))
    if not any(node.kind == "step" and given(node, "ask") for node in statements):
        return
    for call in statements:
        called = referent(scope, call, "tool_ref", "tool") if call.text == "use" else None
        if called and effect_of(called[1], "web", "ingest"):
            fault = f"{quoted(called[0].text)} brings in outside content, and this flow prompts a model."
            advice = "Pass the result through a `shield` statement first."
            yield CODE.at(called[0], f"{fault} {advice}", enforced=is_outside_blocks(scope))
            return
