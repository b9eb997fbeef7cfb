"""An import that parses, but that the compiler refuses: it lists no names, or it has an `@scope`.

Bad:
```axon
import policies.safety
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("invalid-import", Severity.ERROR, __doc__)


@CODE.check("import")
def form(statement: Node, scope: Scope) -> Iterator[Finding]:
    path = statement.child("module_path")
    if path is None or scope.facts.segment.faults:
        return
    if statement.child("scoped"):
        yield CODE.at(path, "`@scope` imports need a registry, and there is none. Import a file of this project.")
    elif not statement.child("body"):
        module, _, last = path.text.rpartition(".")
        example = f"{module}.{{{last}}}" if module and last[0].isupper() else f"{path.text}.{{Name}}"
        yield CODE.at(path, f"An import lists its names in braces: {quoted('import ' + example)}.")
