"""A value that is not of the form its field needs, or a list that holds an item twice.

Bad:
```axon
resource Db { kind: postgres endpoint: "postgres://admin:secret@db.internal" }
```
Good:
```axon
resource Db { kind: postgres endpoint: db.main }
```
"""

import re
from collections.abc import Iterator

from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.analysis.written_fields import counts_as_absent, written_fields
from axon_lsp.language.data import read_table
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("invalid-value", Severity.ERROR, __doc__)

_LONGEST_MATCHED = 2000
"""Some of the patterns take more than linear time, and no such value is anywhere near this long."""


@CODE.check(SEGMENT)
def forms(_node: Node, scope: Scope) -> Iterator[Finding]:
    for _, field, spec, enforced in written_fields(scope.facts):
        if spec.retired:
            yield CODE.at(key_of(field), f"The compiler no longer accepts `{spec.name}`. Remove it.", enforced=enforced)
        if spec.format:
            form = read_table("catalogs.toml")["formats"][spec.format]
            for value in field.all("value"):
                is_absent = counts_as_absent(value, spec) and not form.get("even_empty")
                is_checked = len(value.text) <= _LONGEST_MATCHED and not is_absent
                if is_checked and not re.fullmatch(form["pattern"], value.text, re.DOTALL):
                    yield CODE.at(value, f"`{spec.name}` must be {form['expects']}.", enforced=enforced)
        if spec.unique:
            seen: set[str] = set()
            for value in field.all("value"):
                if value.text in seen:
                    yield CODE.at(value, f"{quoted(value.text)} is already in `{spec.name}`.", enforced=enforced)
                seen.add(value.text)
