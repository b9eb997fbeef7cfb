"""A statement asks of a channel what its declaration does not allow.

`discover` needs a channel with a `shield`. To `publish` within a shield that signs, the channel has
`persistence: persistent_axonstore` (T848). If a channel's message is `Channel<T>`, `emit` passes a channel of `T`.

Bad:
```axon
channel Alerts { message: Text }
flow Watch() { discover Alerts as alerts }
```
Good:
```axon
shield Door { scan: [data_exfil] }
channel Alerts { message: Text shield: Door }
flow Watch() { discover Alerts as alerts }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import referent, visible
from axon_lsp.analysis.laws.reading import given
from axon_lsp.analysis.laws.types import argument_of, head_of, type_at
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("channel-use", Severity.ERROR, __doc__)


@CODE.check("statement:discover")
def discoverable(discover: Node, scope: Scope) -> Iterator[Finding]:
    if (found := referent(scope, discover, "channel_ref", "channel")) and not given(found[1], "shield"):
        message = f"{quoted(found[0].text)} can be discovered only if it has a `shield`. Give it one."
        yield CODE.at(found[0], message, enforced=scope.enforced)


@CODE.check("statement:publish")
def durable(publish: Node, scope: Scope) -> Iterator[Finding]:
    channel, shield = (
        referent(scope, publish, "channel_ref", "channel"),
        referent(scope, publish, "shield_ref", "shield"),
    )
    if channel and shield and given(shield[1], "sign") and channel[1].text_of("persistence") != "persistent_axonstore":
        advice = f"Give {quoted(channel[0].text)} `persistence: persistent_axonstore`."
        message = f"{quoted(shield[0].text)} signs what it sends, which needs a durable channel. {advice}"
        yield CODE.at(channel[0], message, enforced=scope.enforced)


@CODE.check("statement:emit")
def channel_of_channels(emit: Node, scope: Scope) -> Iterator[Finding]:
    outer, value = referent(scope, emit, "channel_ref", "channel"), emit.child("path")
    message = type_at(outer[1], "message") if outer else None
    wanted = argument_of(message) if message and head_of(message) == "Channel" else None
    if wanted is None or value is None or "." in value.text or scope.bindings(value.text):
        return
    inner = visible(scope, value.text, "channel")
    carried = type_at(inner, "message") if inner else None
    if carried and carried.text != wanted.text:
        fault = f"{quoted(value.text)} carries {quoted(carried.text)}."
    elif scope.kind_of(value.text) not in ("", "channel"):
        fault = f"{quoted(value.text)} is not a channel."
    else:
        return
    yield CODE.at(value, f"{fault} Pass a channel whose `message` is {quoted(wanted.text)}.", enforced=scope.enforced)
