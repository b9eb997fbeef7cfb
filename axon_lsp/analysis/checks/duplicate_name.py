"""A second declaration of a name.

All kinds of declaration share one namespace, and so do all the modules that a file's imports reach, whether or not
the name itself is imported. Files that no import joins never clash.

Bad:
```axon
anchor Cited { require: source_citation }
persona Cited { tone: formal }
```
Good:
```axon
anchor Cited { require: source_citation }
persona Librarian { tone: formal }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity
from axon_lsp.analysis.implied_names import implied_names
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted, with_article
from axon_lsp.syntax.tree import Node

CODE = Code("duplicate-name", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def declarations(_node: Node, scope: Scope) -> Iterator[Finding]:
    for declared in scope.facts.declared:
        if declared.implied or declared.nested or declared.node.kind == "junk":
            continue
        name = quoted(declared.name)
        first = scope.local(declared.name)
        if first is not None and first is not declared:
            if first.node.kind != "junk":
                message = f"{name} is already declared above, as {with_article(first.kind)}. Rename one of them."
                yield CODE.at(declared.name_node, message)
        elif home := scope.home_of(declared.name):
            place = f"as {with_article(home[1])} in {quoted(home[0])}, which this file's imports reach"
            yield CODE.at(declared.name_node, f"{name} is already declared {place}. Rename one of them.")


@CODE.check("voice")
def added_names(voice: Node, scope: Scope) -> Iterator[Finding]:
    """A preset's session and the carrier's `ots` pair give way to a written declaration. The others do not."""
    if voice.name is None or scope.blocks_around(voice):
        return
    for name, kind in implied_names(voice):
        written = scope.local(name)
        if written and not written.implied and (kind in ("socket", "upstream") or name.endswith("CarrierTurn")):
            fault = f"This voice adds the {kind} {quoted(name)}, which is already {with_article(written.kind)}."
            yield CODE.at(voice.name, f"{fault} Rename one of them.")


@CODE.check("flow")
def steps_and_parameters(flow: Node, scope: Scope) -> Iterator[Finding]:
    if not scope.whole.binds_a_name_twice():
        return
    listed = flow.child("parameters")
    for kind, items in (("step", flow.items), ("parameter", listed.children if listed else ())):
        seen: set[str] = set()
        for name in filter(None, (item.child("local") for item in items if item.kind == kind)):
            if name.text in seen:
                message = f"This flow already has a {kind} named {quoted(name.text)}. Rename one of them."
                yield CODE.at(name, message, enforced=kind == "step")
            seen.add(name.text)


@CODE.check("import")
def clashes_between_modules(statement: Node, scope: Scope) -> Iterator[Finding]:
    path = statement.child("module_path")
    linkage = scope.linkage
    if path is None or path.text not in linkage.others:
        return
    for module_path in linkage.routes(path.text):
        module = linkage.others.get(module_path)
        clashing = (name for name in module.index.names() if name in linkage.homes) if module else ()
        for name in sorted(name for name in clashing if linkage.homes[name][0] != module_path):
            declared = module.index.declaration(name) if module else None
            if declared and not declared.implied and not declared.nested:
                listed = next((item for item in statement.items if item.text == name), path)
                modules = f"{quoted(linkage.homes[name][0])} and {quoted(module_path)}"
                yield CODE.at(listed, f"{quoted(name)} is declared in both {modules}. Rename one of them.")
                return
