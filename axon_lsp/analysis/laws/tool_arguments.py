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
from axon_lsp.analysis.laws.types import LITERAL_TYPES, head_of, is_optional, local_type, members_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import closest, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("tool-arguments", Severity.ERROR, __doc__)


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
        elif (actual := _type_of(value, scope)) and not _fits(actual, head_of(expected)):
            fault = f"{quoted(key.text)} takes {quoted(expected.text)}, but this is {quoted(actual)}."
            yield CODE.at(value, f"{fault} Give both the same type.", enforced=enforced)
    for argument in repeats(arguments):
        yield CODE.at(key_of(argument), f"{quoted(argument.text)} is already given. Remove one.", enforced=enforced)
    if missing:
        message = f"{quoted(name.text)} also needs {listing(missing)}. Pass each, or make it optional with `?`."
        yield CODE.at(name, message, enforced=enforced)


def _type_of(value: Node, scope: Scope) -> str | None:
    return LITERAL_TYPES.get(value.token) or (
        local_type(value.text, scope) if value.kind == "path" and value.token != "STR" else None
    )


def _fits(actual: str, expected: str) -> bool:
    """The compiler compares the names, so `Text` is no `String`."""
    return actual == expected or (actual, expected) == ("Int", "Float") or "Any" in (actual, expected)
