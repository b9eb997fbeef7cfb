"""Regulated data leaves through a declaration whose shield does not list its class.

A type's classes are its own `compliance` and those of every type in its fields. An endpoint's own `compliance` list
covers nothing: only a shield does. The compiler's codes are T957 (endpoint), T1215 (channel), T1221 (tool) and T1222
to T1224 (document, deliver, notify). For a component, only the classes on the rendered type itself count.

Bad:
```axon
type Card compliance [PCI_DSS] { number: Text }
shield Till { scan: [pii_leak] compliance: [SOC2] }
channel Payments { message: Card shield: Till }
```
Good:
```axon
type Card compliance [PCI_DSS] { number: Text }
shield Till { scan: [pii_leak] compliance: [SOC2, PCI_DSS] }
channel Payments { message: Card shield: Till }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks, visible
from axon_lsp.analysis.laws.reading import given, title, words
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.laws.types import marks_within
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.declarations import declarations
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("uncovered-compliance", Severity.ERROR, __doc__)

_CARRIERS = {
    "axonendpoint": ("body", "output"),
    "channel": ("message",),
    "tool": ("parameters", "output_type"),
    "document": ("payload",),
    "deliver": ("payload",),
    "notify": ("payload",),
}


@CODE.check(*_CARRIERS)
def leaving_data(declaration: Node, scope: Scope) -> Iterator[Finding]:
    if declaration.text == "axonendpoint" and not given(declaration, "execute"):
        return
    fields = filter(None, map(declaration.field, _CARRIERS[declaration.text]))
    names = {node.text for field in fields for node in field.walk() if node.kind in ("value", "type_name")}
    classes = {mark for name in names for mark in marks_within(scope, name, "compliance")}
    yield from _coverage(declaration, "shield", classes, scope)


@CODE.check("component")
def rendered_data(component: Node, scope: Scope) -> Iterator[Finding]:
    if rendered := visible(scope, component.text_of("renders"), "type"):
        yield from _coverage(component, "via_shield", words(rendered, "compliance"), scope)


def _coverage(declaration: Node, key: str, classes: set[str], scope: Scope) -> Iterator[Finding]:
    # A misspelt class is marked where it is written.
    classes = classes.intersection(catalog("compliance"))
    if not classes:
        return
    name, enforced = declaration.value(key), is_outside_blocks(scope)
    carries = f"{quoted(title(declaration).text)} carries"
    if name is None or not name.text:
        message = f"{carries} {listing(sorted(classes))} data. Add a `{key}` whose `compliance` covers it."
        yield CODE.at(title(declaration), message, enforced=enforced)
    elif shield := scope.find(name.text, "shield"):
        if missing := sorted(classes - words(shield, "compliance")):
            message = f"{carries} {listing(missing)} data. Add that to the `compliance` of {quoted(name.text)}."
            yield CODE.at(name, message, enforced=enforced)
    elif declarations()[declaration.text].fields[key].unresolved == "ignored" and scope.kind_of(name.text) is None:
        message = f"{carries} {listing(sorted(classes))} data, so its shield has to be a declared one."
        yield CODE.at(name, message, enforced=enforced)
