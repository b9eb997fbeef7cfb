"""An anchor that no `run` binds, in a file that binds others.

It is enforced nowhere. A file of anchors for others to import has no `run`, and gets no such hint.

Bad:
```axon
anchor Cited { require: source_citation }
anchor Stable { require: deterministic }
flow Answer() { }
run Answer() constrained_by [Cited]
```
Good:
```axon
anchor Cited { require: source_citation }
anchor Stable { require: deterministic }
flow Answer() { }
run Answer() constrained_by [Cited, Stable]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.editing.binding import bind_to_each_run
from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Fix, Node

CODE = Code("unused-anchor", Severity.HINT, __doc__, marks_unused=True)


@CODE.check(SEGMENT)
def unbound(_node: Node, scope: Scope) -> Iterator[Finding]:
    for declared in scope.facts.declared:
        is_anchor = declared.kind == "anchor" and not declared.nested and declared.node.kind != "junk"
        if is_anchor and not scope.is_used(declared.name) and scope.binds_any_anchor():
            message = f"No `run` in this file binds {quoted(declared.name)}. Add it to a `constrained_by` list."
            yield CODE.at(declared.name_node, message)


@CODE.fix
def bind_it(site: Site) -> Iterator[Fix]:
    if (anchor := site.innermost("declaration")) and anchor.name:
        yield from bind_to_each_run(site, anchor.name.text, anchor)
