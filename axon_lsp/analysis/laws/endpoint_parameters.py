"""A request does not supply a parameter of the endpoint's flow, supplies it twice, or with another type.

Once an endpoint has a `body`, a `query` or a `{name}` in its path, each parameter without a `?` comes from exactly
one of them, by name. A path supplies `Text`. The compiler's code for a name supplied twice is T901.

Bad:
```axon
type Booking { room: Text }
flow Book(room: Text, nights: Int) { }
axonendpoint Desk { method: POST path: "/book" body: Booking execute: Book public: true }
```
Good:
```axon
type Booking { room: Text nights: Int }
flow Book(room: Text, nights: Int) { }
axonendpoint Desk { method: POST path: "/book" body: Booking execute: Book public: true }
```
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.reading import given
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.laws.types import is_optional, members_of, parameters_of, spelling
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import did_you_mean, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("endpoint-parameters", Severity.ERROR, __doc__)

_PATH_NAME = re.compile(r"\{([A-Za-z_][A-Za-z0-9_]*)\}")


class _Source(NamedTuple):
    key: str
    place: Node
    type: str


@CODE.check("axonendpoint")
def binding(endpoint: Node, scope: Scope) -> Iterator[Finding]:
    execute = endpoint.value("execute")
    flow = visible(scope, endpoint.text_of("execute"), "flow")
    body = endpoint.value("body") if given(endpoint, "body") else None
    record = scope.find(body.text, "type") if body else None
    if execute is None or flow is None or (body and not record and scope.kind_of(body.text) in ("", "type")):
        return
    sources = _sources(endpoint, body, record)
    if not sources and body is None:
        return
    missing = []
    for name, written in parameters_of(flow).items():
        if is_optional(written):
            continue
        match sources.get(name):
            case None:
                missing.append(name)
            case [source] if source.type != spelling(written):
                supplied = f"The `{source.key}` supplies {quoted(name)} as {quoted(source.type)}"
                taken = f"{quoted(execute.text)} takes {quoted(written.text)}"
                yield CODE.at(source.place, f"{supplied}, but {taken}. Give both the same type.")
            case [first, second, *_]:
                message = f"Both the `{first.key}` and the `{second.key}` supply {quoted(name)}. Rename one."
                yield CODE.at(second.place, message)
    if missing and body and not record:
        guess = scope.suggest(body.text, ("type",))
        fault = f"{quoted(body.text)} is not a declared type, so nothing supplies {listing(missing)}."
        yield CODE.at(
            body, f"{fault} {did_you_mean(guess, 'Declare it, with a field for each.')}", change_to(body, guess)
        )
    elif missing:
        advice = "Add each to the `body` type, the `query` or the `path`, or make it optional with `?`."
        yield CODE.at(execute, f"{quoted(execute.text)} needs {listing(missing)}, which the request lacks. {advice}")


def _sources(endpoint: Node, body: Node | None, record: Node | None) -> dict[str, list[_Source]]:
    sources = defaultdict(list)
    if path := endpoint.value("path"):
        for name in dict.fromkeys(_PATH_NAME.findall(path.text)):
            sources[name].append(_Source("path", path, "Text"))
    for name, written in members_of(endpoint.field("query")).items():
        sources[name].append(_Source("query", written, spelling(written)))
    if body:
        for name, written in members_of(record).items():
            sources[name].append(_Source("body", body, spelling(written)))
    return sources
