"""Imports that lead back to where they started.

The compiler refuses any cycle. Move what the modules share into a third one.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("import-cycle", Severity.ERROR, __doc__)


@CODE.check("import")
def cycle(statement: Node, scope: Scope) -> Iterator[Finding]:
    path = statement.child("module_path")
    linkage = scope.linkage
    if path is None or path.text not in linkage.modules:
        return
    routes = linkage.routes(path.text)
    if own := next((route for end, route in routes.items() if end in linkage.own_paths), None):
        chain = " → ".join(map(quoted, (own[-1], *own)))
        yield CODE.at(path, f"This import leads back to this file: {chain}. Move what they share to a third file.")
        return
    try:
        TopologicalSorter({p: linkage.modules[p].import_paths() for p in routes if p in linkage.modules}).prepare()
    except CycleError as found:
        yield CODE.at(path, f"This import leads into a cycle: {' → '.join(map(quoted, reversed(found.args[1])))}.")
