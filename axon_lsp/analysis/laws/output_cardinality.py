"""An endpoint promises one value, a list or a stream, and its flow ends in another of these.

The flow's last statement decides: `retrieve` and `for` give a list, a step gives its `output`, and both branches of an
`if` have to agree. `Any` accepts them all. The compiler's codes are T9XX, T9YY and W003.

Bad:
```axon
axonstore Rooms { backend: in_memory }
flow Vacant() { retrieve Rooms { where: "free = true" as: rooms } }
axonendpoint Desk { method: GET path: "/rooms" execute: Vacant output: FlowEnvelope<Room> public: true }
```
Good:
```axon
axonstore Rooms { backend: in_memory }
flow Vacant() { retrieve Rooms { where: "free = true" as: rooms } }
axonendpoint Desk { method: GET path: "/rooms" execute: Vacant output: FlowEnvelope<List<Room>> public: true }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.laws.types import argument_of, head_of, is_optional, type_at
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("output-cardinality", Severity.ERROR, __doc__)

_ONE = "one value"
_MANY = {"List": "a list", "Stream": "a stream"}


@CODE.check("axonendpoint")
def agreement(endpoint: Node, scope: Scope) -> Iterator[Finding]:
    output = type_at(endpoint, "output")
    flow = visible(scope, endpoint.text_of("execute"), "flow")
    if output is None or flow is None or is_optional(output):
        return
    if head_of(output) == "FlowEnvelope":
        output = argument_of(output) or output
    elif endpoint.text_of("transport") in (None, "json"):
        return  # `missing-envelope` has marked this type already.
    promised, results = _cardinality(output), _results(flow.items)
    if promised is None or not results or results == {promised}:
        return
    name = quoted(title(flow).text)
    if len(results) > 1:
        message = f"{name} ends in {' or '.join(sorted(results))}, by branch. Make the branches agree, or write `Any`."
    else:
        message = f"{quoted(output.text)} is {promised}, but {name} ends in {results.pop()}. Change one to match."
    yield CODE.at(output, message)


def _cardinality(written: Node | None) -> str | None:
    if written is None or head_of(written) in ("Any", "Unit", "FlowEnvelope"):
        return None
    if head_of(written) not in _MANY:
        # The compiler is not known to take `T[3]` for either one value or a list.
        return None if written.text.removesuffix("?").endswith("]") else _ONE
    return _MANY[head_of(written)] if argument_of(written) and not is_optional(written) else None


def _results(statements: tuple[Node, ...]) -> set[str]:
    """What a body may end in. Empty if any path's result is unknown."""
    last = statements[-1] if statements else None
    if last and last.kind == "step":
        result = _cardinality(type_at(last, "output"))
        return {result} if result else set()
    if last is None or last.kind != "statement":
        return set()
    if last.text in ("retrieve", "for"):
        return {_MANY["List"]}
    if last.text == "if" and (otherwise := last.child("else")):
        branches = (last.child("branch"), otherwise.child("branch"))
        first, second = (_results(branch.items or branch.children) if branch else set() for branch in branches)
        return first | second if first and second else set()
    return set()
