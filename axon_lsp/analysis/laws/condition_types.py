"""An `if` condition applies an operator or a method to the wrong sort of value, or miscounts a method's arguments.

The sorts are those of literals, of the flow's parameters and of the methods' results. A plain comparison such as
`if tier == 1`, or several joined by `or`, is not checked. The compiler's codes are T810 to T814.

Bad:
```axon
flow Throttle(calls: List<Call>, most: Text) { if calls.length >= most { return "wait" } }
```
Good:
```axon
flow Throttle(calls: List<Call>, most: Int) { if calls.length >= most { return "wait" } }
```
"""

from collections import deque
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.types import LITERAL_TYPES, parameter_type
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tokens import Token, tokens_and_comments
from axon_lsp.syntax.tree import Node

CODE = Code("condition-types", Severity.ERROR, __doc__)

_NUMBER, _TRUTH, _TEXT = "a number", "true or false", "text"
_SORTS = {"Int": _NUMBER, "Float": _NUMBER, "Bool": _TRUTH, "String": _TEXT, "Text": _TEXT}
_WITH_AN_ARGUMENT = ("contains", "starts_with", "ends_with")
_OF_TEXT_OR_LISTS = ("length", "count", "is_empty", *_WITH_AN_ARGUMENT)
_RESULTS = {
    **dict.fromkeys(("length", "count", "as_int", "as_float"), _NUMBER),
    **dict.fromkeys(("is_empty", "is_null", "as_bool", *_WITH_AN_ARGUMENT), _TRUTH),
    "as_string": _TEXT,
}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_STRENGTHS = {"or": 1, "and": 2, **dict.fromkeys(_COMPARISONS, 3), "+": 4, "-": 4, "*": 5, "/": 5, "%": 5}


class _Value(NamedTuple):
    sort: str | None
    """None if it is not known."""
    is_atom: bool = False
    """A literal, or a name with its members."""
    is_plain: bool = False
    """An atom, a comparison of two, or several of those joined by `or`."""


@CODE.check("statement:if")
def condition(statement: Node, scope: Scope) -> Iterator[Finding]:
    if (expression := statement.child("expression")) is None:
        return
    reader = _Condition(expression, scope)
    if not reader.binary().is_plain:
        yield from (CODE.at(token, message, enforced=scope.enforced) for token, message in reader.faults)


class _Condition:
    """The tree keeps no operators, so the tokens are read again, by precedence. They are known to parse."""

    def __init__(self, expression: Node, scope: Scope) -> None:
        tokens = takewhile(lambda t: t.start < expression.end, tokens_and_comments(scope.text, None, expression.start))
        self._tokens = deque(token for token in tokens if token.kind != "COMMENT")
        self._scope = scope
        self.faults: list[tuple[Token, str]] = []

    def _take(self, *texts: str) -> Token | None:
        return self._tokens.popleft() if self._tokens and self._tokens[0].text in texts else None

    def binary(self, weakest: int = 1) -> _Value:
        left = self._operand()
        while self._tokens and (strength := _STRENGTHS.get(self._tokens[0].text, 0)) >= weakest:
            operator = self._tokens.popleft()
            left = self._applied(operator, left, self.binary(strength + 1))
        return left

    def _applied(self, operator: Token, left: _Value, right: _Value) -> _Value:
        if operator.text in _COMPARISONS:
            if left.sort and right.sort and left.sort != right.sort:
                self.faults.append((operator, f"This compares {left.sort} with {right.sort}. Give both the same type."))
            return _Value(_TRUTH, is_plain=left.is_atom and right.is_atom)
        if operator.text == "+" and {left.sort, right.sort} <= {_TEXT, None}:
            return _Value(None)
        wanted = _TRUTH if operator.text in ("and", "or") else _NUMBER
        self._expect(operator, wanted, left, right)
        return _Value(wanted, is_plain=operator.text == "or" and left.is_plain and right.is_plain)

    def _expect(self, operator: Token, wanted: str, *operands: _Value) -> None:
        if other := next((operand.sort for operand in operands if operand.sort not in (None, wanted)), None):
            advice = "Compare it with something." if wanted == _TRUTH else "Convert it with `.as_int` or `.as_float`."
            self.faults.append((operator, f"`{operator.text}` takes {wanted}, but is given {other}. {advice}"))

    def _operand(self) -> _Value:
        prefixes = list(iter(lambda: self._take("-", "not"), None))
        if self._take("("):
            value = self.binary()
            self._take(")")
        else:
            token = self._tokens.popleft()
            written = "Text" if token.kind == "STR" else LITERAL_TYPES.get(token.kind)
            value = _Value(_SORTS.get(written or parameter_type(token.text, self._scope) or ""), True, True)
        while mark := self._take(".", "["):
            if mark.text == "[":
                self.binary()
                self._take("]")
                value = _Value(None)
            elif (member := self._tokens.popleft()).text in _RESULTS:
                value = self._called(member, value)
            else:
                value = _Value(None, value.is_atom, value.is_atom)
        for prefix in reversed(prefixes):
            wanted = _TRUTH if prefix.text == "not" else _NUMBER
            self._expect(prefix, wanted, value)
            value = _Value(wanted)
        return value

    def _called(self, method: Token, receiver: _Value) -> _Value:
        count, wanted = 0, int(method.text in _WITH_AN_ARGUMENT)
        if self._take("("):
            while not self._take(")"):
                self.binary()
                self._take(",")
                count += 1
        if count != wanted:
            self.faults.append((method, f"`{method.text}` takes {'one argument' if wanted else 'no argument'}."))
        elif method.text in _OF_TEXT_OR_LISTS and receiver.sort in (_NUMBER, _TRUTH):
            self.faults.append((method, f"`{method.text}` is for text or a list, but this is {receiver.sort}."))
        return _Value(_RESULTS[method.text])
