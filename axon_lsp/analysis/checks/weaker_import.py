"""An import of a module that gives less assurance than the importing file.

A module's level is 4 with an anchor or a `know` block, 3 with a shield or `believe`, 2 with `doubt` and 1 with
`speculate`; with none of them it is exempt. The compiler warns of a drop of one or two levels, and refuses a drop of
three. Write `@allow_downgrade` after the import to accept the drop.
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Edit, Fix, Node

CODE = Code("weaker-import", Severity.ERROR, __doc__)

_REFUSED_DROP = 3


@CODE.check("import")
def drop_in_strength(statement: Node, scope: Scope) -> Iterator[Finding]:
    path = statement.child("module_path")
    module = scope.linkage.others.get(path.text) if path else None
    if path is None or module is None or statement.broken or not (theirs := module.strength()):
        return
    drop, allowed = scope.strength - theirs, statement.child("allow_downgrade") is not None
    if drop >= (_REFUSED_DROP if allowed else 1):
        message = f"{quoted(path.text)} has assurance level {theirs}, below this file's {scope.strength}."
        fix = Fix("Add `@allow_downgrade`", (Edit(statement.end, statement.end, " @allow_downgrade"),))
        advice = "" if allowed else "If that is intended, add `@allow_downgrade`."
        yield CODE.at(
            path, f"{message} {advice}", None if allowed else fix, enforced=drop >= _REFUSED_DROP and not allowed
        )
