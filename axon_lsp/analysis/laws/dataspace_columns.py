"""A dataspace declares a column twice, or a statement names a column that the dataspace lacks.

The compiler's code for the first is T928.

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
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.reporting import not_among, repeats
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("dataspace-columns", Severity.ERROR, __doc__)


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
