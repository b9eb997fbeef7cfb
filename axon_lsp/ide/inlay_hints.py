"""What an anchor leaves implied: the default `enforce` and `on_violation`, and the floor that it inherits."""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.facts import bound_anchors
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.policy import inherits_floor
from axon_lsp.ide.floors import inherited_by, runs_binding
from axon_lsp.ide.markdown import code_span
from axon_lsp.language.anchors import DEFAULT_ENFORCE, DEFAULT_ERROR, entries
from axon_lsp.syntax.tree import Node, Segment
from axon_lsp.workspace.source_file import SourceFile


class Hint(NamedTuple):
    offset: int
    label: str
    tooltip: str
    """Markdown."""


def hints_in(file: SourceFile, start: int, end: int) -> list[Hint]:
    document, analysis = file.document, file.analysis
    hints = []
    for segment in document.segments[document.segment_at(start).index : document.segment_at(end).index + 1]:
        # What does not parse may hold the very field, or the persona, that a hint would call absent.
        if segment.faults:
            continue
        base, facts = document.start_of(segment), analysis.facts[segment]
        found = [hint for anchor in facts.nodes("anchor") for hint in _of_anchor(analysis, segment, anchor)]
        found += [hint for run in facts.nodes("run") for hint in _of_run(analysis, run)]
        hints += [hint._replace(offset=base + hint.offset) for hint in found if start <= base + hint.offset <= end]
    return hints


def _of_anchor(analysis: FileAnalysis, segment: Segment, anchor: Node) -> Iterator[Hint]:
    body, require = anchor.child("body"), anchor.field("require")
    if body is None or anchor.name is None:
        return
    if require and inherits_floor(anchor):
        floors = {inherited_by(analysis, run).floor for run in runs_binding(analysis, anchor.name.text)}
        if len(floors) == 1 and (floor := floors.pop()):
            tooltip = "Inherited from the `confidence_threshold` of the persona of each `run` that binds this anchor."
            yield Hint(require.end, f"≥ {floor}", tooltip)
    is_one_line = "\n" not in segment.text[body.start : body.end]
    offset = body.children[-1].end if is_one_line and body.children else body.start + 1
    for key, value in (("enforce", DEFAULT_ENFORCE), ("on_violation", f"raise {DEFAULT_ERROR}")):
        if anchor.field(key) is None:
            yield Hint(offset, f"{key}: {value}", entries("field")[key].meaning)


def _of_run(analysis: FileAnalysis, run: Node) -> Iterator[Hint]:
    persona, floor = inherited_by(analysis, run)
    if persona is None or floor is None:
        return
    for name in bound_anchors(run):
        found = analysis.resolve(name.text)
        if found and found[1].kind == "anchor" and not found[1].segment.faults and inherits_floor(found[1].node):
            tooltip = f"Inherited from the `confidence_threshold` of {code_span(persona)}."
            yield Hint(name.end, f"confidence_floor: {floor}", tooltip)
