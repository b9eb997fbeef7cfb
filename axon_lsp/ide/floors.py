"""The confidence floor that an anchor inherits from the persona of a `run`."""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.facts import bound_anchors, persona_of
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.language.floor import PERSONA_FLOOR
from axon_lsp.syntax.tree import Node


class Inherited(NamedTuple):
    persona: str | None
    floor: str | None
    """As the persona's `confidence_threshold` is written."""


def inherited_by(analysis: FileAnalysis, run: Node) -> Inherited:
    named = persona_of(run)
    found = analysis.resolve(named.text) if named else None
    floor = found[1].node.text_of(PERSONA_FLOOR) if found and found[1].kind == "persona" else None
    return Inherited(named.text if named else None, floor)


def runs_binding(analysis: FileAnalysis, anchor: str) -> Iterator[Node]:
    for facts in analysis.index.users(anchor):
        yield from (run for run in facts.nodes("run") if any(name.text == anchor for name in bound_anchors(run)))
