"""Edits of an anchor's `require` and `reject`."""

from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.surgery import add_after, add_before, remove, remove_from_list
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.style import has_line_break, margin_at
from axon_lsp.syntax.tree import Edit, Fix, Node

_COMPANIONS = {
    "pii_exposed": "legal_basis_present",
    "phi_leaked": "legal_basis_present",
    "unverified_dosage": "evidence_backed",
    "off_label_recommendation": "evidence_backed",
}
"""The grounding rule that an anti-pattern most often goes with."""


def anchor_at(site: Site) -> Node | None:
    declaration = site.innermost("declaration")
    return declaration if declaration and declaration.text == "anchor" and declaration.child("body") else None


def likely_rules(site: Site, anchor: Node, patterns: list[str]) -> list[str]:
    likely = ["confidence_floor"] * bool(anchor.field("confidence_floor"))
    likely += [_COMPANIONS[pattern] for pattern in patterns if pattern in _COMPANIONS]
    likely += ["legal_basis_present"] * bool(patterns)
    return list(dict.fromkeys((*likely, *site.module.catalog.values("require"))))


def add_first_field(site: Site, anchor: Node, field: str) -> Edit:
    if anchor.items:
        return add_before(site, site.segment, site.span(anchor.items[0]), field)
    start, end = site.span(anchor.all("body")[0])
    inside = site.text[start + 1 : end - 1]
    at = start + 1 + len(inside.rstrip())
    if not has_line_break(inside):
        return Edit(at, end - 1, f" {field} ")
    return Edit(at, at, site.style.newline + (margin_at(site.text, end - 1) or "") + site.style.indent + field)


def swap(site: Site, pattern: Node, rule: Node, reject: Node | None) -> Fix:
    assert reject
    is_listed = any(listed.text == pattern.text for listed in reject.all("value"))
    in_list = _take_out(site, reject, rule) if is_listed else [Edit(*site.span(rule), pattern.text)]
    return Fix(f"Swap {quoted(pattern.text)} and {quoted(rule.text)}", (Edit(*site.span(pattern), rule.text), *in_list))


def to_reject(site: Site, anchor: Node, require: Node, pattern: Node) -> Fix:
    """An anchor cannot do without `require`, so the likeliest rule takes the value's place."""
    rule, listed = likely_rules(site, anchor, [pattern.text])[0], anchor.values("reject")
    edits = [Edit(*site.span(pattern), rule)]
    if not listed:
        edits += add_after(site, site.span(require), [f"reject: [{pattern.text}]"])
    elif all(value.text != pattern.text for value in listed):
        edits += add_after(site, site.span(listed[-1]), [pattern.text], ",")
    return Fix(f"Move {quoted(pattern.text)} to `reject`, and require {quoted(rule)}", tuple(edits))


def to_require(site: Site, anchor: Node, reject: Node, rule: Node) -> Fix:
    title, required = f"Move {quoted(rule.text)} to `require`", anchor.value("require")
    if required is None and len(reject.all("value")) == 1 and "/" not in site.spelling(reject):
        return Fix(title, (Edit(*site.span(reject), f"require: {rule.text}"),))
    removal = _take_out(site, reject, rule)
    if required is None:
        return Fix(title, (add_before(site, site.segment, site.span(reject), f"require: {rule.text}"), *removal))
    if required.text == rule.text:
        return Fix(f"Remove {quoted(rule.text)} from `reject`", tuple(removal))
    return Fix(f"{title}, in place of {quoted(required.text)}", (Edit(*site.span(required), rule.text), *removal))


def _take_out(site: Site, field: Node, value: Node) -> list[Edit]:
    values = field.all("value")
    if len(values) == 1:
        return [remove(site, site.span(field))]
    return remove_from_list(site, [site.span(listed) for listed in values], values.index(value))
