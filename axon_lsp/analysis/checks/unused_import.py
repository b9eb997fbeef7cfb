"""An imported name that nothing in the file uses.

An imported anchor guards no `run` until a `constrained_by` lists it. An import links its whole module into the
program, so the last name of one is never removed unasked. What works without being named, such as an endpoint, may be
imported for that effect alone, and gets no hint.
"""

from collections.abc import Iterator
from functools import cache

from axon_lsp.analysis.editing.binding import bind_to_each_run
from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.surgery import remove, remove_from_list
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.declarations import blocks, declarations, reference_targets
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Fix, Node

CODE = Code("unused-import", Severity.HINT, __doc__, marks_unused=True)

_AT_WORK_UNNAMED = frozenset(
    {"axonendpoint", "cache", "channel", "credential", "daemon", "manifest", "socket", "upstream"}
)


@cache
def _kinds_idle_unless_named() -> frozenset[str]:
    fields = (field for spec in (*declarations().values(), *blocks().values()) for field in spec.fields.values())
    named = frozenset().union(*(field.ref for field in fields), *(t.kinds for t in reference_targets().values()))
    return named - _AT_WORK_UNNAMED


@CODE.check("import")
def unused_names(statement: Node, scope: Scope) -> Iterator[Finding]:
    for name in () if scope.facts.segment.faults else statement.items:
        kind = scope.kind_of(name.text)
        is_idle = not (scope.local(name.text) or scope.is_used(name.text) or scope.may_be_used(name.text))
        if kind == "anchor" and is_idle:
            advice = "Add it to a `constrained_by` list, or remove it."
            yield CODE.at(name, f"{quoted(name.text)} is imported, but no `run` in this file binds it. {advice}")
        elif kind in _kinds_idle_unless_named() and is_idle:
            yield CODE.at(name, f"{quoted(name.text)} is imported, but nothing in this file uses it. Remove it.")


@CODE.fix
def remove_or_bind(site: Site) -> Iterator[Fix]:
    statement, name = site.innermost("import"), site.innermost("imported")
    if statement is None or name is None:
        return
    if len(statement.items) == 1:
        edits = [remove(site, site.span(statement))]
    else:
        edits = remove_from_list(site, [site.span(item) for item in statement.items], statement.items.index(name))
    yield Fix(f"Remove the import of {quoted(name.text)}", tuple(edits))
    if (found := site.module.resolve(name.text)) and found[1].kind == "anchor":
        yield from bind_to_each_run(site, name.text, found[1].node)
