"""The `T` of `Json<T>` is not a declared type.

Other type names are open, but this one gives the document its fields. It is checked in the fields of a type, a flow's
signature and a store's columns. The compiler's code is T840.

Bad:
```axon
flow Import(event: Json<Arrival>) { }
```
Good:
```axon
type Arrival { guest: Text }
flow Import(event: Json<Arrival>) { }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.lookup import is_outside_blocks
from axon_lsp.analysis.laws.types import argument_of, members_of, parameters_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import did_you_mean, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("json-shape", Severity.ERROR, __doc__)


@CODE.check("type", "flow")
def written_types(declaration: Node, scope: Scope) -> Iterator[Finding]:
    parts = members_of(declaration) if declaration.text == "type" else parameters_of(declaration)
    for written in (*parts.values(), *declaration.all("type")):
        if written.text.startswith("Json<") and (shape := argument_of(written)):
            yield from _declared(shape.all("type_name"), scope)


@CODE.check("axonstore")
def columns(store: Node, scope: Scope) -> Iterator[Finding]:
    schema = store.field("schema")
    for column in schema.items if schema else ():
        if column.children[1].text.lower() in ("json", "jsonb"):
            yield from _declared(column.all("type_name"), scope)


def _declared(names: list[Node], scope: Scope) -> Iterator[Finding]:
    for name in names:
        if scope.kind_of(name.text) not in ("", "type"):
            guess = scope.suggest(name.text, ("type",))
            advice = did_you_mean(guess, "Declare it, or write plain `Json`.")
            message = f"`Json<...>` needs a declared type, and {quoted(name.text)} is not one. {advice}"
            yield CODE.at(name, message, change_to(name, guess), enforced=is_outside_blocks(scope))
