"""An anchor declared inside a flow, a step or another declaration.

Anchors stand at the top level, or directly inside `know`, `believe`, `speculate` or `doubt`. Elsewhere the compiler
either refuses one or, worse, skips it. A flow gets its anchors from the `constrained_by` of its `run`.

Bad:
```axon
flow Answer() {
    anchor Cited { require: source_citation }
}
```
Good:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Cited]
```
"""

from collections.abc import Iterator
from itertools import count

from axon_lsp.analysis.editing.binding import bind
from axon_lsp.analysis.editing.importing import import_edits
from axon_lsp.analysis.editing.site import Site, Span, WideFix
from axon_lsp.analysis.editing.surgery import declare_before, line_end_after, remove, start_with_comments
from axon_lsp.analysis.facts import flow_name
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted, with_article
from axon_lsp.syntax.style import margin_at
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Edit, Fix, Node

CODE = Code("nested-anchor", Severity.ERROR, __doc__)


@CODE.check(SEGMENT)
def nested(outermost: Node, scope: Scope) -> Iterator[Finding]:
    for declared in scope.facts.declared:
        if declared.nested:
            binding = quoted(f"constrained_by [{declared.name}]")
            place = with_article(outermost.text)
            message = f"An anchor cannot stand inside {place}. Move it to the top level, and bind it with {binding}."
            yield CODE.at(key_of(declared.node), message)


@CODE.fix
def hoist_anchor(site: Site) -> Iterator[Fix]:
    anchor = site.innermost("declaration")
    if anchor is None or anchor.name is None or not site.spelling(anchor).endswith("}"):
        return
    written, own = anchor.name.text, site.span(anchor)
    flow = site.segment.node.name if site.segment.node.text == "flow" else None
    importers = list(_running_it(site, flow.text)) if flow else []
    names = (f"{written}{number if number > 1 else ''}" for number in count(1))
    name = next(name for name in names if not any(place.is_taken(name) for place in (site, *importers)))
    has_own_lines = margin_at(site.text, own.start) is not None
    span = Span(
        start_with_comments(site, site.segment, own.start),
        (has_own_lines and line_end_after(site.text, own.end)) or own.end,
    )
    at = site.span(anchor.name)
    moved = site.text[span.start : at.start] + name + site.text[at.end : span.end]
    line, _ = site.module.document.lines.position(own.start)
    line_text = site.module.document.lines.line_text(line)
    moved = _outdented(moved.rstrip(), line_text[: len(line_text) - len(line_text.lstrip())])

    bindings = list(_bindings(site, flow.text, name, anchor)) if flow else []
    elsewhere = tuple((other.module, _import_and_bind(other, flow.text, name, anchor)) for other in importers if flow)
    title = f"Move {quoted(written)} to the top level" + (f" as {quoted(name)}" if name != written else "")
    branch = site.innermost("branch")
    # An arrow cannot be left with nothing after it.
    removal = Edit(site.span(branch).start, span.end, "{ }") if branch and anchor in branch.children else None
    edits = (declare_before(site, site.segment, moved), removal or remove(site, span, keep_comments=False), *bindings)
    if elsewhere:
        others = "another file" if len(elsewhere) == 1 else f"{len(elsewhere)} other files"
        title += f", and bind it to the flow's `run` {'here and ' if bindings else ''}in {others}"
    elif bindings:
        title += ", and bind it to the flow's `run`"
    yield WideFix(title, edits, elsewhere=elsewhere)


def _running_it(site: Site, flow: str) -> Iterator[Site]:
    """The import of the flow in each other file that runs it."""
    for module in site.project.importers(flow):
        imported = module.index.imported(flow)
        if imported and not imported.segment.faults and any(not f.segment.faults for f in module.index.runs_of(flow)):
            yield Site(site.project, module, imported.segment, imported.node.start)


def _import_and_bind(site: Site, flow: str, name: str, anchor: Node) -> tuple[Edit, ...]:
    imported = site.module.index.imported(flow)
    assert imported
    return (*import_edits(site, imported.module, name), *_bindings(site, flow, name, anchor))


def _bindings(site: Site, flow: str, name: str, anchor: Node) -> Iterator[Edit]:
    for facts in site.module.index.runs_of(flow):
        for run in facts.nodes("run"):
            if flow_name(run) == flow and not facts.segment.faults:
                yield from bind(site, facts.segment, run, name, anchor)


def _outdented(text: str, margin: str) -> str:
    """The lines of a string are its content, and stay as they are."""
    parts: list[str] = []
    done = 0
    for string in (token for token in tokens_and_comments(text) if token.kind == "STR"):
        parts += (text[done : string.start].replace("\n" + margin, "\n"), text[string.start : string.end])
        done = string.end
    return "".join(parts) + text[done:].replace("\n" + margin, "\n")
