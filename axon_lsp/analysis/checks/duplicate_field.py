"""A field, or a clause of a `run`, that is given twice.

The compiler keeps the last and drops the others without a word: lists are not merged. In an anchor that is an error.
A second `constrained_by` unbinds every anchor of the first.

Bad:
```axon
anchor Safe { require: source_citation reject: [pii_exposed] reject: [legal_advice] }
```
Good:
```axon
anchor Safe { require: source_citation reject: [pii_exposed, legal_advice] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.surgery import add_after, remove
from axon_lsp.analysis.facts import clause_slot
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import one_of
from axon_lsp.syntax.tree import Fix, Node

CODE = Code("duplicate-field", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def repeated_fields(_node: Node, scope: Scope) -> Iterator[Finding]:
    for record in scope.facts.records:
        seen: set[str] = set()
        for field in record.node.fields:
            spec = record.spec.fields.get(field.text)
            if field.text in seen and not (spec and spec.repeats):
                advice = "Merge the lists." if spec and spec.shape.endswith("list") else "Remove one of them."
                message = f"`{field.text}` is given twice, and the compiler keeps only the last. {advice}"
                yield CODE.at(key_of(field), message, enforced=record.spec.name == "anchor")
            seen.add(field.text)


@CODE.check("run")
def repeated_clauses(run: Node, _scope: Scope) -> Iterator[Finding]:
    earlier: dict[str, Node] = {}
    for clause in run.all("clause"):
        if previous := earlier.get(clause_slot(clause)):
            kept = {name.text for name in clause.all("anchor_ref")}
            lost = [name.text for name in previous.all("anchor_ref") if name.text not in kept]
            effect = (
                f", so {one_of(lost[:5], 'and')} will not be enforced. Merge the lists." if lost else ". Remove one."
            )
            yield CODE.at(key_of(clause), f"This `{clause.text}` replaces the one before it{effect}", enforced=False)
        earlier[clause_slot(clause)] = clause


@CODE.fix
def merge_or_remove(site: Site) -> Iterator[Fix]:
    repeat = site.innermost("field", "clause")
    if repeat is None:
        return
    siblings = site.path[site.path.index(repeat) - 1].children
    earlier = [item for item in siblings[: siblings.index(repeat)] if _slot(item) == _slot(repeat)]
    if not earlier or repeat.broken or earlier[-1].broken:
        return
    previous = earlier[-1]
    removal = remove(site, site.span(repeat))
    if (kept := _list_items(site, previous)) and (others := _list_items(site, repeat)):
        known = {item.text for item in kept}
        added = list({item.text: site.spelling(item) for item in others if item.text not in known}.values())
        additions = add_after(site, site.span(kept[-1]), added, ",") if added else ()
        yield Fix(f"Merge the two `{repeat.text}` lists", (*additions, removal))
    else:
        yield Fix(f"Remove the earlier `{previous.text}`", (remove(site, site.span(previous)),))
        yield Fix(f"Remove this `{repeat.text}`", (removal,))


def _slot(item: Node) -> tuple[str, str]:
    return item.kind, clause_slot(item) if item.kind == "clause" else item.text


def _list_items(site: Site, holder: Node) -> list[Node]:
    """None unless it is a list of plain words or strings."""
    items = list(holder.children[1:])
    is_plain = all(item.kind in ("value", "anchor_ref") for item in items)
    return items if is_plain and site.spelling(holder).endswith("]") else []
