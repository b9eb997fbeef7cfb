"""Pairs each field that a segment writes with its row of the table."""

from collections.abc import Iterator

from axon_lsp.analysis.facts import Facts, Record
from axon_lsp.language.declarations import FieldSpec
from axon_lsp.syntax.tree import Node


def written_fields(facts: Facts) -> Iterator[tuple[Record, Node, FieldSpec, bool]]:
    """The last item says whether the compiler looks at the field. It does not at one that a later one overwrites."""
    for record in facts.records:
        fields = record.node.fields
        last = {field.text: field for field in fields}
        for field in fields:
            if spec := record.spec.fields.get(field.text):
                in_force = spec.repeats or last[field.text] is field or record.spec.name == "anchor"
                yield record, field, spec, (record.enforced and in_force) or spec.always_checked


def counts_as_absent(value: Node, spec: FieldSpec) -> bool:
    """The compiler's checks take a field that holds `""` for one that is not written. Not so an item, or its parser."""
    return (
        not value.text and not spec.always_checked and not spec.shape.endswith(("list", "strings", "_column", "_range"))
    )
