"""A tool with a `target` does not spell out its command, or runs a destructive one unconfirmed.

With the provider `bash` it needs `argv` (T858). A parameter fills a whole item of `argv`, so that it cannot change the
command (T859). With `risk: destructive`, the target's session has a `branch` with `approved` and `denied` (T860).

Bad:
```axon
session Shell { us: [send Command, end] them: [receive Command, end] }
socket Host { protocol: Shell }
tool Tail { provider: bash target: Host risk: safe parameters: { log: String } argv: ["tail", "/logs/${log}"] }
```
Good:
```axon
session Shell { us: [send Command, end] them: [receive Command, end] }
socket Host { protocol: Shell }
tool Tail { provider: bash target: Host risk: safe parameters: { log: String } argv: ["tail", "${log}"] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.protocols import CHOICES
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.laws.types import members_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("remote-command", Severity.ERROR, __doc__)


@CODE.check("tool")
def command(tool: Node, scope: Scope) -> Iterator[Finding]:
    target = tool.value("target")
    if target is None or not target.text:
        return
    if tool.text_of("provider") == "bash" and not tool.values("argv"):
        yield CODE.at(title(tool), 'A `bash` tool with a `target` needs its command, such as `argv: ["uptime"]`.')
    slots = [f"${{{name}}}" for name in members_of(tool.field("parameters"))]
    for item in tool.values("argv"):
        if "${" in item.text and item.text not in slots:
            advice = f"Write {listing(slots, 'or')} alone." if slots else "Declare it in `parameters`."
            yield CODE.at(item, f"An item with `${{` is exactly one parameter. {advice}")
    if (risk := tool.value("risk")) and risk.text == "destructive":
        socket = visible(scope, target.text, "socket")
        session = visible(scope, socket.text_of("protocol"), "session") if socket else None
        if session and not any(map(_asks_approval, session.walk())):
            advice = f"Give {quoted(title(session).text)} a `branch` with `approved` and `denied`."
            yield CODE.at(risk, f"A destructive command has to be confirmed. {advice}")


def _asks_approval(move: Node) -> bool:
    return move.kind == "move" and move.text in CHOICES and {"approved", "denied"} <= {arm.text for arm in move.items}
