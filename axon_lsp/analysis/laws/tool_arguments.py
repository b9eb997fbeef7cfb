"""The named arguments of a call do not match the tool's `parameters`.

Each argument names a parameter, once, and has its type. Each parameter without a `?` gets an argument. A tool that
declares no `parameters` takes anything.

Bad:
```axon
tool Forecast { parameters: { city: String, days: Int } }
flow Plan(city: String) { use Forecast(city = city, day = 3) }
```
Good:
```axon
tool Forecast { parameters: { city: String, days: Int } }
flow Plan(city: String) { use Forecast(city = city, days = 3) }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import referent
from axon_lsp.analysis.laws.reporting import listing, not_among, repeats
from axon_lsp.analysis.laws.types import head_of, is_optional, members_of, type_at
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import closest, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("tool-arguments", Severity.ERROR, __doc__)

_LITERAL_TYPES = {"INT": "Int", "FLOAT": "Float", "BOOL": "Bool"}
# The compiler may tell these spellings apart. We are not sure, so we do not.
_SYNONYMS = {"Text": "String", "Integer": "Int", "Boolean": "Bool", "Number": "Float"}
_HOLDS_ANYTHING = frozenset({"Any", "Json"})


@CODE.check("statement:use", "statement:use_tool")
def named_arguments(call: Node, scope: Scope) -> Iterator[Finding]:
    listed = call.child("arguments")
    if listed is None or (called := referent(scope, call, "tool_ref", "tool")) is None:
        return
    name, tool = called
    parameters = members_of(tool.field("parameters"))
    if not parameters:
        return
    arguments, enforced = listed.all("argument"), scope.enforced
    missing = {key: None for key, written in parameters.items() if not is_optional(written)}
    for argument in arguments:
        key, value, expected = key_of(argument), argument.children[-1], parameters.get(argument.text)
        missing.pop(key.text if expected else closest(key.text, parameters) or "", None)
        if expected is None:
            fault = f"{quoted(name.text)} has no parameter {quoted(key.text)}."
            yield not_among(CODE, key, parameters, fault, enforced=enforced)
        elif call.text == "use" and (actual := _type_of(value, scope)) and not _fits(actual, head_of(expected)):
            fault = f"{quoted(key.text)} takes {quoted(expected.text)}, but this is {quoted(actual)}."
            yield CODE.at(value, f"{fault} Give both the same type.", enforced=enforced)
    for argument in repeats(arguments):
        yield CODE.at(key_of(argument), f"{quoted(argument.text)} is already given. Remove one.", enforced=enforced)
    if missing:
        message = f"{quoted(name.text)} also needs {listing(missing)}. Pass each, or make it optional with `?`."
        yield CODE.at(name, message, enforced=enforced)


def _type_of(value: Node, scope: Scope) -> str | None:
    return _local_type(value.text, scope) if value.kind == "path" else _LITERAL_TYPES.get(value.token)


def _fits(actual: str, expected: str) -> bool:
    actual, expected = _SYNONYMS.get(actual, actual), _SYNONYMS.get(expected, expected)
    return actual == expected or (actual, expected) == ("Int", "Float") or bool({actual, expected} & _HOLDS_ANYTHING)


def _local_type(path: str, scope: Scope) -> str | None:
    """That of a parameter or a step of the flow, if nothing else binds its name."""
    name, _, member = path.partition(".")
    bindings = scope.bindings(name)
    if scope.traits.flows != 1 or len(bindings) != 1:
        return None
    binder, written = bindings[0].binder, None
    if binder.kind == "parameter" and not member:
        written = binder.child("type")
    elif binder.kind == "step" and bindings[0].is_outermost and member in ("", "output"):
        written = type_at(binder, "output")
    return head_of(written) if written else None
