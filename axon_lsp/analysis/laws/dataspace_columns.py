"""A dataspace declares a column twice, or a statement names a column that the dataspace lacks.

`sum` and `avg` need a column of numbers. The compiler's codes are T928 and T930.

Bad:
```axon
dataspace Stays { column city: Text column nights: Int }
flow Totals() { aggregate Stays { group_by: [city] compute: [sum(night)] } }
```
Good:
```axon
dataspace Stays { column city: Text column nights: Int }
flow Totals() { aggregate Stays { group_by: [city] compute: [sum(nights)] } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import referent, visible
from axon_lsp.analysis.laws.reporting import not_among, repeats
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("dataspace-columns", Severity.ERROR, __doc__)

_NOT_NUMBERS = frozenset({"text", "string", "bool", "boolean", "timestamp", "datetime", "json"})


def _columns(dataspace: Node) -> list[Node]:
    return [key for field in dataspace.fields for key in field.all("key")]


@CODE.check("dataspace")
def unique(dataspace: Node, _scope: Scope) -> Iterator[Finding]:
    for column in repeats(_columns(dataspace)):
        yield CODE.at(column, f"{quoted(column.text)} is already a column. Rename one.")


@CODE.check("statement:focus", "statement:aggregate", "statement:associate")
def known(statement: Node, scope: Scope) -> Iterator[Finding]:
    fields = filter(None, map(statement.field, ("select", "group_by", "compute", "using")))
    mentioned = [node for field in fields for node in field.walk() if node.kind == "value"]
    for name in statement.all("dataspace_ref") if mentioned else ():
        dataspace = visible(scope, name.text, "dataspace")
        columns = dict.fromkeys(column.text for column in _columns(dataspace)) if dataspace else {}
        for word in mentioned:
            if columns and word.text not in columns:
                fault = f"{quoted(name.text)} has no column {quoted(word.text)}."
                yield not_among(CODE, word, columns, fault, enforced=scope.enforced)


@CODE.check("statement:aggregate")
def numeric_measures(statement: Node, scope: Scope) -> Iterator[Finding]:
    measures, found = statement.field("compute"), referent(scope, statement, "dataspace_ref", "dataspace")
    if measures is None or found is None:
        return
    types = {
        key.text: value.text for field in found[1].fields for key in field.all("key") for value in field.all("value")
    }
    for measure in measures.all("measure"):
        column = measure.child("value") if measure.text in ("sum", "avg") else None
        if column and types.get(column.text, "").lower() in _NOT_NUMBERS:
            message = f"`{measure.text}` needs numbers, but {quoted(column.text)} is {quoted(types[column.text])}."
            yield CODE.at(column, f"{message} Name an `Int` or a `Float` column.", enforced=scope.enforced)
