"""An operation is not one of its effect's, or has the wrong number of arguments.

This holds for `perform`, `forward` and the clauses of a `handle`. An operation written without its effect belongs to
exactly one. An effect has at least one operation. The compiler's codes are T960 to T965.

Bad:
```axon
effect Log { Note(line: Text) -> Unit }
flow Work() { handle Log { Note(line) -> { resume() } } in { perform Note() } }
```
Good:
```axon
effect Log { Note(line: Text) -> Unit }
flow Work() { handle Log { Note(line) -> { resume() } } in { perform Note("started") } }
```
"""

from collections import defaultdict
from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import is_in_effect_pass
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.laws.reporting import listing, not_among
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("effect-operations", Severity.ERROR, __doc__)

_Owners = dict[str, dict[str, int]]
"""For each operation, the effects that have it, each with its number of parameters."""


@CODE.check("effect")
def has_operations(effect: Node, _scope: Scope) -> Iterator[Finding]:
    if not effect.items:
        yield CODE.at(title(effect), "An effect needs at least one operation, such as `Note(line: Text) -> Unit`.")


@CODE.check("statement:handle")
def clauses(handle: Node, scope: Scope) -> Iterator[Finding]:
    if (owners := _owners([name.text for name in handle.all("effect_ref")], scope)) is not None:
        for handler in handle.items:
            yield from _check(key_of(handler), len(handler.all("local")), owners, scope)


@CODE.check("statement:perform", "statement:forward")
def call(statement: Node, scope: Scope) -> Iterator[Finding]:
    effect = statement.child("effect_ref")
    operation, arguments = statement.child("operation"), statement.child("arguments")
    owners = _owners([effect.text], scope) if effect else _all_owners(scope)
    if owners is None or operation is None or arguments is None:
        return
    if len(rivals := owners.get(operation.text, {})) > 1:
        advice = f"Say which, as in {quoted(f'{next(iter(rivals))}.{operation.text}')}."
        message = f"{listing(rivals)} each have an operation {quoted(operation.text)}. {advice}"
        yield CODE.at(operation, message, enforced=is_in_effect_pass(scope))
    else:
        yield from _check(operation, len(arguments.children), owners, scope)


def _check(operation: Node, count: int, owners: _Owners, scope: Scope) -> Iterator[Finding]:
    name, enforced = quoted(operation.text), is_in_effect_pass(scope)
    if operation.text not in owners:
        yield not_among(CODE, operation, owners, f"There is no operation {name} here.", enforced=enforced)
    elif count not in (counts := list(owners[operation.text].values())):
        wanted = f"{counts[0]} argument{'' if counts[0] == 1 else 's'}"
        yield CODE.at(operation, f"{name} takes {wanted}, but this has {count}.", enforced=enforced)


def _owners(names: list[str], scope: Scope) -> _Owners | None:
    """None if one of the effects cannot be read."""
    owners: _Owners = defaultdict(dict)
    for name in names:
        if (effect := scope.find(name, "effect")) is None:
            return None
        for signature in effect.items:
            owners[signature.text][name] = sum(len(listed.children) for listed in signature.all("parameters"))
    return owners


def _all_owners(scope: Scope) -> _Owners | None:
    """An effect that is named but cannot be read might have any operation."""
    if scope.linkage.failures or not all(scope.find(name, "effect") for name in scope.traits.effects):
        return None
    names = (title(effect).text for effect in scope.all("effect"))
    return _owners([name for name in names if scope.kind_of(name) is not None], scope)
