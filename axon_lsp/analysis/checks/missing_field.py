"""A required field is absent or empty.

An anchor with no `require` compiles, and requires nothing. One that is only meant to reject takes
`require: legal_basis_present`, which reads no text and passes when it is judged with `accesses = []`.

Bad:
```axon
anchor Private { reject: [pii_exposed] }
```
Good:
```axon
anchor Private { require: legal_basis_present reject: [pii_exposed] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.editing.anchor_fields import add_first_field, anchor_at, likely_rules
from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.facts import Record
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.declarations import FieldSpec, describe_shape
from axon_lsp.language.prose import closest, one_of, quoted
from axon_lsp.syntax.tree import Fix, Node

CODE = Code("missing-field", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def required_fields(_node: Node, scope: Scope) -> Iterator[Finding]:
    for record in scope.facts.records:
        if scope.facts.segment.faults and not _surely_lacks_require(record, scope):
            continue
        for spec in record.spec.fields.values():
            if not spec.required or _is_supplied(record, spec):
                continue
            if record.spec.name == "anchor" and (_is_misspelt(record, spec) or record.node.field(spec.name)):
                continue
            values = scope.catalog.values("require") if record.spec.name == "anchor" else spec.values
            wanted = one_of(values) if values else describe_shape(spec.shape)
            owner = f"{record.spec.name} {quoted(record.head.text)}" if record.node.name else quoted(record.head.text)
            state = "an empty" if record.node.field(spec.name) else "no"
            advice = f"It takes {wanted}." if wanted else "Add one."
            if record.spec.name == "anchor" and record.node.field("reject"):
                advice += " If it is only meant to reject, use `legal_basis_present`."
            message = f"{owner[0].upper()}{owner[1:]} has {state} `{spec.name}`. {advice}"
            yield CODE.at(record.head, message, enforced=record.enforced)


def _surely_lacks_require(record: Record, scope: Scope) -> bool:
    """Beside a syntax error a field may only seem absent. A curly quote or a `#`, though, hides nothing."""
    anchor = record.node
    is_whole = record.spec.name == "anchor" and scope.text.endswith("}", 0, anchor.end)
    return is_whole and "require" not in scope.text and not any(node.broken for node in anchor.walk())


def _is_misspelt(record: Record, spec: FieldSpec) -> bool:
    """In an anchor, the misspelt key is an error already."""
    unknown = (item.text for item in record.node.items if item.kind == "unknown_field")
    return any(closest(key, record.spec.by_key) == spec.name for key in unknown)


def _is_supplied(record: Record, spec: FieldSpec) -> bool:
    node = record.node
    if record.spec.name == "upstream" and (node.child("preset") or (spec.name == "resolve" and node.field("resource"))):
        return True
    field = node.field(spec.name)
    if field is None or len(field.children) < 2:
        return False
    value = field.child("value")
    if value is None or field.child("key"):
        return True
    return value.token == "INT" if spec.shape == "loose_int" else bool(value.text) or len(field.all("value")) > 1


@CODE.fix
def add_require(site: Site) -> Iterator[Fix]:
    """One fix for each rule, the likeliest first: only the author can say which the policy needs."""
    if (anchor := anchor_at(site)) is None or anchor.field("require"):
        return
    for rule in likely_rules(site, anchor, [value.text for value in anchor.values("reject")]):
        yield Fix(f"Add {quoted(f'require: {rule}')}", (add_first_field(site, anchor, f"require: {rule}"),))
