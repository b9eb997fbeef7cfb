"""A value from a flow leaves the program with nothing to say where it came from.

In a document, a block that states a bare name needs an `attribute` (T916). With `provenance: cleared`, a deliver has
no bare-name values (T920) and a notify no `${...}` (T933). Inside `know` or `believe`, the author vouches for them.

Bad:
```axon
document Brief { target: docx section { para { text: finding } } }
```
Good:
```axon
document Brief { target: docx section { para { text: finding attribute: survey } } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import read_table
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unattributed-claim", Severity.ERROR, __doc__)


def _is_vouched_for(declaration: Node, scope: Scope) -> bool:
    return not {"know", "believe"}.isdisjoint(scope.blocks_around(declaration))


def _bare_name(entry: Node | None) -> Node | None:
    value = entry.child("value") if entry else None
    return value if value and value.token == "ID" else None


@CODE.check("document")
def claims(document: Node, scope: Scope) -> Iterator[Finding]:
    specs = read_table("catalogs.toml")["document"]["blocks"]
    for part in document.walk():
        if part.kind == "part" and (claim := specs.get(part.text, {}).get("claim")):
            entries = {item.text: item for item in part.items if item.kind == "entry"}
            name = _bare_name(entries.get(claim))
            if name and "attribute" not in entries and not _is_vouched_for(document, scope):
                advice = "Add an `attribute`." if "attribute" in specs[part.text]["fields"] else "Write literal text."
                yield CODE.at(name, f"{quoted(name.text)} is stated with no source. {advice}")


@CODE.check("deliver", "notify")
def cleared_provenance(declaration: Node, scope: Scope) -> Iterator[Finding]:
    provenance = declaration.value("provenance")
    if provenance is None or provenance.text != "cleared" or _is_vouched_for(declaration, scope):
        return
    names = (_bare_name(node) for node in declaration.walk() if node.kind == "entry")
    if any(names) or "${" in (declaration.text_of("template") or ""):
        message = (
            f"This {declaration.text} sends values from a flow. Write `attached`, or move it into `believe {{ }}`."
        )
        yield CODE.at(provenance, message, change_to(provenance, "attached"))
