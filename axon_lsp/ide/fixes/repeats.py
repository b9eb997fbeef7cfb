"""Merges a list that is given twice, or drops one of two values."""

from collections.abc import Iterator

from axon_lsp.analysis.facts import clause_slot
from axon_lsp.ide.fixes.site import Site
from axon_lsp.ide.fixes.surgery import add_after, remove
from axon_lsp.syntax.tree import Fix, Node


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
