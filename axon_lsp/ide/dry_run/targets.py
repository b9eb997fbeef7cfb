"""What can be dry-run in a file: each anchor and each `run`, with the tally of its saved cases."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from axon_lsp.analysis.facts import flow_name, persona_of
from axon_lsp.ide.dry_run.saved_cases import CaseVerdict, RunKey
from axon_lsp.syntax.tree import Node
from axon_lsp.workspace.source_file import SourceFile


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


def _anchors(file: SourceFile) -> Iterable[Target]:
    analysis, start_of = file.analysis, file.document.start_of
    for segment, subject in analysis.index.subjects("anchor"):
        if name := subject.node.name:
            span = start_of(segment) + subject.node.start, start_of(segment) + subject.node.end
            yield Target("anchor", name.text, *span, {"anchors": [name.text]}, name.text)
    for imported in filter(None, map(analysis.index.imported, analysis.index.imported_names())):
        resolved = analysis.resolve(imported.name)
        if resolved and resolved[0] is not analysis and resolved[1].kind == "anchor":
            span = start_of(imported.segment) + imported.node.start, start_of(imported.segment) + imported.node.end
            yield Target("import", imported.name, *span, {"anchors": [imported.name]}, imported.name)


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


def cases_by_target(cases: Iterable[CaseVerdict]) -> Mapping[str | RunKey, list[CaseVerdict]]:
    """By `Target.key`. An anchor has every case whose stack holds it."""
    grouped: dict[str | RunKey, list[CaseVerdict]] = defaultdict(list)
    for case in cases:
        for key in dict.fromkeys((*case.anchors, case.run)):
            if key:
                grouped[key].append(case)
    return dict(grouped)


def tally(cases: Sequence[CaseVerdict]) -> str:
    """As in `4 pass, 1 fails`."""
    passed, refused = sum(case.passed for case in cases), sum(case.was_refused for case in cases)
    failed = len(cases) - passed - refused
    parts = (
        (passed, "passes" if passed == 1 else "pass"),
        (failed, "fails" if failed == 1 else "fail"),
        (refused, "cannot run"),
    )
    return ", ".join(f"{number} {verb}" for number, verb in parts if number)
