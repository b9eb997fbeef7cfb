"""What can be dry-run in a file: each anchor and each `run`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from axon_lsp.analysis.facts import flow_name, persona_of
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.policy import inherits_floor
from axon_lsp.ide.floors import inherited_by, runs_binding
from axon_lsp.syntax.tree import Node
from axon_lsp.workspace.source_file import SourceFile

RunKey = tuple[str, int]
"""A flow, and which of its runs."""


class Target(NamedTuple):
    kind: Literal["anchor", "run", "import"]
    label: str
    start: int
    end: int
    selection: Mapping[str, Any]
    """The fields of a case that choose it."""
    key: str | RunKey


def targets(file: SourceFile) -> list[Target]:
    """In the order of the text. `file` must be refreshed."""
    found = [*_anchors(file), *_runs(file)]
    return sorted(found, key=lambda target: target.start)


def target_of(offered: Iterable[Target], selection: Mapping[str, Any]) -> Target | None:
    """One anchor is the same target with any persona or none."""
    anchors = selection.get("anchors")
    matches = (each for each in offered if each.selection == selection or [each.key] == anchors)
    return next(matches, None)


def _anchors(file: SourceFile) -> Iterable[Target]:
    analysis, start_of = file.analysis, file.document.start_of
    for segment, subject in analysis.index.subjects("anchor"):
        if name := subject.node.name:
            span = start_of(segment) + subject.node.start, start_of(segment) + subject.node.end
            yield Target("anchor", name.text, *span, _selection(analysis, name.text, subject.node), name.text)
    for imported in filter(None, map(analysis.index.imported, analysis.index.imported_names())):
        resolved = analysis.resolve(imported.name)
        if resolved and resolved[0] is not analysis and resolved[1].kind == "anchor":
            span = start_of(imported.segment) + imported.node.start, start_of(imported.segment) + imported.node.end
            selection = _selection(analysis, imported.name, resolved[1].node)
            yield Target("import", imported.name, *span, selection, imported.name)


def _selection(analysis: FileAnalysis, name: str, anchor: Node) -> dict[str, Any]:
    """An anchor that inherits one floor from all its runs, as its hint shows, is tried with the first's persona."""
    inherited = [inherited_by(analysis, run) for run in runs_binding(analysis, name)] if inherits_floor(anchor) else []
    if len({each.floor for each in inherited}) == 1 and inherited[0].floor:
        return {"anchors": [name], "persona": inherited[0].persona}
    return {"anchors": [name]}


def _runs(file: SourceFile) -> Iterable[Target]:
    runs = [
        (file.document.start_of(segment), subject.node, flow, _persona(subject.node))
        for segment, subject in file.analysis.index.subjects("run")
        if (flow := flow_name(subject.node))
    ]
    of_flow = Counter(flow for _, _, flow, _ in runs)
    of_pair = Counter((flow, persona) for _, _, flow, persona in runs)
    seen: Counter[str] = Counter()
    for origin, node, flow, persona in runs:
        position = seen[flow]
        seen[flow] += 1
        selection: dict[str, Any] = {"run": flow}
        label = f"run {flow} as {persona}" if persona else f"run {flow}"
        if of_flow[flow] > 1 and persona and of_pair[flow, persona] == 1:
            # In a saved case a persona outlasts a reordering of the runs, and an index does not.
            selection["persona"] = persona
        elif of_flow[flow] > 1:
            selection["run_index"] = position
            label += f" ({position + 1} of {of_flow[flow]})"
        yield Target("run", label, origin + node.start, origin + node.end, selection, (flow, position))


def _persona(run: Node) -> str | None:
    name = persona_of(run)
    return name.text if name else None
