"""A JSON endpoint's `output` is not wrapped in `FlowEnvelope<...>`.

A flow's result travels inside an envelope, and the declared type has to show that. Only `Any` and `Unit` may stand
bare. The compiler's code is E039.

Bad:
```axon
flow Quote() { step Price { ask: "Price the order." output: Offer } }
axonendpoint Shop { method: POST path: "/quote" execute: Quote output: Offer public: true }
```
Good:
```axon
flow Quote() { step Price { ask: "Price the order." output: Offer } }
axonendpoint Shop { method: POST path: "/quote" execute: Quote output: FlowEnvelope<Offer> public: true }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.reading import given
from axon_lsp.analysis.laws.types import argument_of, head_of, type_at
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import closest, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("missing-envelope", Severity.ERROR, __doc__)


@CODE.check("axonendpoint")
def envelope(endpoint: Node, _scope: Scope) -> Iterator[Finding]:
    output = type_at(endpoint, "output")
    if output is None or not given(endpoint, "execute") or endpoint.text_of("transport") not in (None, "json"):
        return
    head, argument = head_of(output), argument_of(output)
    if head in ("Any", "Unit") or (head == "FlowEnvelope" and argument):
        return
    if head == "Stream":
        yield CODE.at(output, "A JSON response cannot be a stream. Add `transport: sse`.")
    elif head == "FlowEnvelope":
        yield CODE.at(output, "Say what the envelope holds, as in `FlowEnvelope<Report>`.")
    else:
        inner = argument if argument and closest(head, ["FlowEnvelope"]) else output
        wrapped = f"FlowEnvelope<{inner.text}>"
        message = f"A JSON response comes in an envelope. Write {quoted(wrapped)}."
        yield CODE.at(output, message, change_to(output, wrapped))
