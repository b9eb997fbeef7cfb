"""A value does not fit its column in the store's inline `schema`, or a clause is malformed.

A `String` parameter fits every column, and words every column but one of numbers or truths. A number, `true`, `false`
or a parameter of such a type needs a column of its sort, and a list fits none (T802).
An `order_by` lists columns, each with `asc` or `desc` if any, and a `limit` is a count (T807, T808).

Bad:
```axon
axonstore Guests { backend: postgresql connection: "env:DB" schema { id: Uuid primary_key } }
flow Find(id: Bool) { retrieve Guests { where: "id = ${id}" as: rows } }
```
Good:
```axon
axonstore Guests { backend: postgresql connection: "env:DB" schema { id: Uuid primary_key } }
flow Find(id: String) { retrieve Guests { where: "id = ${id}" as: rows } }
```
"""

import re
from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks
from axon_lsp.analysis.laws.reading import given
from axon_lsp.analysis.laws.schemas import FRACTIONS, column_type, columns_of
from axon_lsp.analysis.laws.types import LITERAL_TYPES, parameter_type
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("store-values", Severity.ERROR, __doc__)

_WORDS = "words"
"""The type of a literal text that is no number and no truth."""
_COLUMNS_FOR = {"Int": ("int", "bigint", *FRACTIONS), "Float": FRACTIONS, "Bool": ("bool",), "List": ()}
_TAKE_NO_WORDS = ("int", "bigint", *FRACTIONS, "bool")
_NOUNS = {"Int": "a whole number", "Float": "a fraction", "Bool": "true or false", "List": "a list", _WORDS: "text"}
_MAY_CONVERT = frozenset({"text", "timestamp", "timestamptz", "date", "time"})
"""The compiler is not known to refuse a value for these."""


_PARAMETER = re.compile(r"\$\{(\w+)\}")
_COMPARISON = re.compile(
    r"""'[^']*'|(?<![\w.])(\w+)\s*(?:[<>!=]?=|<>?|>)\s*('[^']*'|\$\{\w+\}|-?[0-9]+(?:\.[0-9]+)?|true|false)(?![^\s)])"""
)
_ORDER = re.compile(r"\s*[^\W\d][\w.]*(\s+(asc|desc))?\s*", re.IGNORECASE)
_LIMIT = re.compile(r"\s*([0-9]+|\$.*|)\s*")


@CODE.check("statement:persist", "statement:mutate", "statement:retrieve", "statement:purge")
def values(statement: Node, scope: Scope) -> Iterator[Finding]:
    store = statement.child("store_ref")
    if store is None or not (columns := columns_of(store.text, scope)):
        return
    enforced = scope.enforced and is_outside_blocks(scope)
    for name, actual, place in _typed_values(statement, scope):
        wanted = column_type(columns[name]) if name in columns else None
        if wanted and actual and not _fits(actual, wanted):
            fault = (
                f"The column {quoted(name)} is {quoted(columns[name].children[1].text)}, but this is {_NOUNS[actual]}."
            )
            is_known = wanted not in _MAY_CONVERT and (actual != "List" or not wanted.startswith("json"))
            yield CODE.at(place, f"{fault} Change one of them.", enforced=enforced and is_known)
    order, limit = statement.value("order_by"), statement.value("limit")
    is_plain = order and order.text.strip() and "$" not in order.text and not given(statement, "aggregate")
    if order and is_plain and not all(map(_ORDER.fullmatch, order.text.split(","))):
        yield CODE.at(order, '`order_by` lists columns, as in `"name, age desc"`.', enforced=enforced)
    if limit and not _LIMIT.fullmatch(limit.text):
        yield CODE.at(limit, '`limit` is a count, such as `10`, or a parameter, as in `"${most}"`.', enforced=enforced)


def _fits(actual: str, column: str) -> bool:
    if actual == _WORDS:
        return column not in _TAKE_NO_WORDS
    return actual not in _COLUMNS_FOR or column in _COLUMNS_FOR[actual]


def _typed_values(statement: Node, scope: Scope) -> Iterator[tuple[str, str | None, Node]]:
    """Each column that is given or compared with a value, with the value's type and its place."""
    for item in statement.items:
        if item.kind == "column" and (value := item.child("value")):
            actual = _type_of_text(value.text, scope) if value.token == "STR" else LITERAL_TYPES.get(value.token)
            yield item.text, actual, value
    if where := statement.value("where"):
        for name, operand in _COMPARISON.findall(where.text):
            if name and operand[0] in "'$":
                yield name, _type_of_text(operand.strip("'"), scope), where
            elif name:
                yield name, "Bool" if operand.isalpha() else "Float" if "." in operand else "Int", where


def _type_of_text(text: str, scope: Scope) -> str | None:
    if whole := _PARAMETER.fullmatch(text):
        return parameter_type(whole[1], scope)
    is_words = text[:1].isalpha() and "$" not in text and text.lower() not in ("true", "false", "null")
    return _WORDS if is_words else None
