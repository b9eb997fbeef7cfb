"""The policy that an anchor puts in force, with what it leaves implied filled in."""

from itertools import islice

from axon_lsp.analysis.facts import flow_name
from axon_lsp.analysis.policy import enforce_point, inherits_floor, reaction
from axon_lsp.ide.documentation.signatures import block, documented, one_line
from axon_lsp.ide.floors import Inherited, inherited_by, runs_binding
from axon_lsp.ide.markdown import code_block, code_span, paragraphs
from axon_lsp.ide.symbols_at import Symbol
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.declarations import declarations
from axon_lsp.syntax.tree import Node
from axon_lsp.workspace.source_file import SourceFile

_MOST_RUNS = 10


def policy_page(anchor: Symbol, file: SourceFile) -> str:
    """`file` holds the cursor, and the runs that count."""
    node = anchor.node
    runs = _runs(anchor, file) if inherits_floor(node) else []
    floors = [inherited_by(file.analysis, run) for run in runs]
    is_agreed = len(set(floors)) == 1 and len(runs) <= _MOST_RUNS
    lines = [_line(anchor, key, floors[0] if is_agreed else None) for key in declarations()["anchor"].fields]
    code = block(f"anchor {anchor.name}", list(filter(None, lines)))
    is_explained = not inherits_floor(node) or (is_agreed and floors[0].floor is not None)
    return paragraphs(
        code_block(documented(anchor.segment, node, code)),
        _fault(anchor, file),
        None if is_explained else _floor_of_each(runs, floors),
        _meanings(node),
    )


def _runs(anchor: Symbol, file: SourceFile) -> list[Node]:
    """The one under the cursor, or else those that bind the anchor."""
    segment = file.document.segment_at(anchor.start)
    offset = anchor.start - file.document.start_of(segment)
    under_cursor = [run for run in file.analysis.facts[segment].nodes("run") if run.start <= offset <= run.end]
    return under_cursor or list(islice(runs_binding(file.analysis, anchor.name), _MOST_RUNS + 1))


def _line(anchor: Symbol, key: str, inherited: Inherited | None) -> str | None:
    if field := anchor.node.field(key):
        return one_line(anchor.segment, field.start, field.end)
    if key == "enforce":
        return f"enforce: {enforce_point(anchor.node)}  // default"
    if key == "on_violation":
        return f"on_violation: {' '.join(filter(None, reaction(anchor.node)))}  // default"
    if key == "confidence_floor" and inherited and inherited.floor:
        return f"confidence_floor: {inherited.floor}  // inherited from {inherited.persona}"
    return None


def _fault(anchor: Symbol, file: SourceFile) -> str | None:
    node = anchor.node
    if anchor.declared and anchor.declared.nested:
        return "It is not in force: an anchor cannot stand inside another declaration."
    if anchor.segment.faults or node.kind == "junk":
        return "It does not parse, so it is not in force yet."
    if node.field("require") is None:
        return "It has no `require`, so it is not in force yet."
    for key in CATALOG_FIELDS:
        for value in node.values(key):
            if value.text not in file.config.catalog.values(key):
                return f"{code_span(value.text)} is not a value of `{key}`, so the anchor is not in force yet."
    return None


def _floor_of_each(runs: list[Node], floors: list[Inherited]) -> str:
    lead = "Its floor is the `confidence_threshold` of each `run`'s persona"
    if not runs:
        return f"{lead}. No `run` in this file binds it."
    rows = []
    for run, (persona, floor) in islice(zip(runs, floors, strict=True), _MOST_RUNS):
        voice = f" as {code_span(persona)}" if persona else ", with no persona"
        rows.append(f"- {code_span(flow_name(run) or 'run')}{voice}: {floor or 'no floor, so no output can pass'}")
    rows += ["- and more"] * (len(runs) > _MOST_RUNS)
    return paragraphs(f"{lead}:", "\n".join(rows))


def _meanings(anchor: Node) -> str:
    in_force = (
        ("require", anchor.text_of("require") or ""),
        ("enforce", enforce_point(anchor)),
        ("on_violation", reaction(anchor)[0]),
    )
    return paragraphs(*(f"`{word}`: {entries(key)[word].meaning}" for key, word in in_force if word in entries(key)))
