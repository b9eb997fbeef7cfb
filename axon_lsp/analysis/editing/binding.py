"""Binds an anchor to a `run`."""

from collections import Counter
from collections.abc import Iterator

from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.surgery import add_after, add_before
from axon_lsp.analysis.facts import bound_anchors, flow_name
from axon_lsp.analysis.policy import is_lenient
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Edit, Fix, Node, Segment

_MOST_RUNS_OFFERED = 8


def bind_to_each_run(site: Site, name: str, anchor: Node) -> Iterator[Fix]:
    """One fix for each `run`; of many, for those nearest the site."""
    runs = [(segment, run.node) for segment, run in site.module.index.subjects("run") if not segment.faults]
    counts = Counter(flow_name(run) for _, run in runs)
    for segment, run in sorted(runs, key=lambda found: abs(found[0].index - site.segment.index))[:_MOST_RUNS_OFFERED]:
        line = site.module.document.lines.position(site.span(run, segment).start)[0] + 1
        which = f" on line {line}" if counts[flow_name(run)] > 1 else ""
        title = f"Bind {quoted(name)} to {quoted(f'run {flow_name(run)}')}{which}"
        yield Fix(title, tuple(bind(site, segment, run, name, anchor)))


def bind(site: Site, segment: Segment, run: Node, name: str, anchor: Node) -> list[Edit]:
    """A strict anchor goes ahead of the lenient ones, which would otherwise mask it."""
    bound = bound_anchors(run)
    if not bound:
        end = site.span(run, segment).end
        clause = f"constrained_by [{name}]"
        clauses = run.all("clause")
        return add_after(site, site.span(clauses[-1], segment), [clause]) if clauses else [Edit(end, end, f" {clause}")]
    if any(listed.text == name for listed in bound):
        return []
    for listed in () if is_lenient(anchor) else bound:
        if (found := site.module.resolve(listed.text)) and is_lenient(found[1].node):
            return [add_before(site, segment, site.span(listed, segment), f"{name},")]
    return add_after(site, site.span(bound[-1], segment), [name], ",")
