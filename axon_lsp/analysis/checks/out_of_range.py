"""A number outside the range of its field.

Confidences are fractions from 0.0 to 1.0, not percentages.

Bad:
```axon
anchor Sure { require: confidence_floor confidence_floor: 85 }
```
Good:
```axon
anchor Sure { require: confidence_floor confidence_floor: 0.85 }
```
"""

from collections.abc import Iterator
from decimal import Decimal

from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, change_to
from axon_lsp.analysis.scope import Scope
from axon_lsp.analysis.written_fields import written_fields
from axon_lsp.language.declarations import FieldSpec
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("out-of-range", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def numbers(_node: Node, scope: Scope) -> Iterator[Finding]:
    for record, field, spec, enforced in written_fields(scope.facts):
        if spec.min is None and spec.max is None and spec.above is None:
            continue
        for number in field.all("value"):
            counts = number.token == "INT" or (number.token == "FLOAT" and spec.shape != "loose_int")
            if not counts or _fits(float(number.text), spec):
                continue
            percent = spec.max == 1 and 2 <= float(number.text) <= 100
            fraction = _as_fraction(number.text) if percent else None
            advice = f"If you meant {number.text}%, write `{fraction}`." if fraction else ""
            message = f"`{spec.name}` {describe_range(spec)}, but this is {quoted(number.text)}. {advice}"
            unchecked = record.spec.name == "member" and scope.facts.segment.node.text_of("category") != "effects"
            yield CODE.at(number, message, change_to(number, fraction), enforced=enforced and not unchecked)


def _as_fraction(percent: str) -> str:
    fraction = f"{(Decimal(percent) / 100).normalize():f}"
    return fraction if "." in fraction else f"{fraction}.0"


def _fits(value: float, spec: FieldSpec) -> bool:
    too_low = (spec.min is not None and value < spec.min) or (spec.above is not None and value <= spec.above)
    return not too_low and (spec.max is None or value <= spec.max)


def describe_range(spec: FieldSpec) -> str:
    if spec.min == 0 and spec.max == 1:
        return "runs from 0.0 to 1.0"
    if spec.min is not None and spec.max is not None:
        return f"runs from {spec.min} to {spec.max}"
    bounds = (("above", spec.above), ("at least", spec.min), ("at most", spec.max))
    return "must be " + " and ".join(f"{words} {bound}" for words, bound in bounds if bound is not None)
