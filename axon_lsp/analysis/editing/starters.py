"""A first draft of an anchor, or of a fallback flow, that is named but does not exist."""

from collections.abc import Iterator
from itertools import chain

from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.surgery import declare_after, declare_before
from axon_lsp.analysis.facts import Declared, bound_anchors, flow_name
from axon_lsp.analysis.module import Module
from axon_lsp.syntax.tree import Edit, Node

_STARTER_PROMPT = "Say that this cannot be answered reliably, and where to get help."


def starter_anchor(site: Site, name: str) -> Edit:
    statement = site.innermost("statement")
    # `forge` tests its result against the anchor's floor.
    floor = ["\tconfidence_floor: 0.8"] if statement and statement.text == "forge" else []
    anchor = _laid_out(site, [f"anchor {name} {{", "\trequire: source_citation", *floor, "}"])
    return declare_before(site, site.segment, anchor)


def starter_fallback(site: Site, name: str) -> Edit:
    model = next(_flows_bound_to(site), None)
    beside = model.segment if model and model.segment in site.module.facts else site.segment
    return declare_after(site, beside, _laid_out(site, _flow(site, name, model.node if model else None)))


def _laid_out(site: Site, lines: list[str]) -> str:
    return site.style.newline.join(lines).replace("\t", site.style.indent)


def _flow(site: Site, name: str, model: Node | None) -> list[str]:
    """A fallback stands in for the flow that failed, so it takes and returns the same."""
    listed = model.child("parameters") if model else None
    typed = {item.text: written.text for item in (listed.children if listed else ()) if (written := item.child("type"))}
    returned = result.text if model and (result := model.child("type")) else ""
    signature = f"{name}({', '.join(f'{key}: {written}' for key, written in typed.items())})"
    given = ", ".join(typed)
    needs_tool = any(written.startswith(("Stream<", "Untrusted<")) for written in (*typed.values(), returned))
    tool = next(_handling_tools(site, model), None) if model and needs_tool else None
    return [
        f"flow {signature}{f' -> {returned}' if returned else ''} {{",
        "\tstep Decline {",
        *([f"\t\tgiven: {given if len(typed) == 1 else f'[{given}]'}"] if typed else ()),
        f'\t\task: "{_STARTER_PROMPT}"',
        *([f"\t\tapply: {tool}"] if tool else ()),
        *([f"\t\toutput: {returned}"] if returned else ()),
        "\t}",
        *(["\treturn Decline.output"] if returned else ()),
        "}",
    ]


def _handling_tools(site: Site, flow: Node) -> Iterator[str]:
    """The compiler refuses a `Stream` or an `Untrusted` value in a flow that applies no tool made for it."""
    for name in (node.text for node in flow.walk() if node.kind in ("applied_ref", "tool_ref")):
        found = site.module.resolve(name)
        effects = (node.text for node in found[1].node.walk() if node.kind == "effect") if found else ()
        if any(effect.startswith(("stream:", "trust:")) for effect in effects):
            yield name


def _flows_bound_to(site: Site) -> Iterator[Declared]:
    """Of the anchor at the site: first in its own file, then in those that import it."""
    anchor = site.innermost("declaration")
    if anchor is None or anchor.name is None:
        return
    name = anchor.name.text
    for module in chain([site.module], site.project.importers(name)):
        yield from _flows_of(module, name)


def _flows_of(module: Module, anchor: str) -> Iterator[Declared]:
    for run in (run for facts in module.index.users(anchor) for run in facts.nodes("run")):
        found = module.resolve(flow_name(run) or "")
        if found and found[1].kind == "flow" and any(bound.text == anchor for bound in bound_anchors(run)):
            yield found[1]
