"""Finds an `unknown_response` that breaks its own anchor's `reject` list. This takes the runtime."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.analysis.findings import Finding
from axon_lsp.analysis.outer_codes import REJECTED_UNKNOWN_RESPONSE
from axon_lsp.language.anchors import ProjectCatalog, entries
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.syntax.tree import Node, Segment
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_Words = tuple[str, ...]


class Rejection(NamedTuple):
    segment: Segment
    finding: Finding


@dataclass(frozen=True)
class UnknownResponse:
    segment: Segment
    text: Node
    rejects: _Words
    catalog: ProjectCatalog

    def rejection(self) -> Rejection | None:
        """Reads nothing that an edit changes, so it may run on another thread."""
        for pattern in self.rejects:
            phrases, allowed = self.catalog.patterns.get(pattern, ()), self.catalog.allow.get(pattern, ())
            words = _first_match(
                self.text.text, pattern, tuple(phrases), tuple(allowed), self.catalog.ignored_identifiers
            )
            if words is not None:
                message = (
                    f"This response matches `{pattern}`, which the anchor itself rejects: {quoted(words)}. "
                    "It reaches the caller unjudged, so reword it."
                )
                return Rejection(self.segment, REJECTED_UNKNOWN_RESPONSE.at(self.text, message))
        return None


@lru_cache(maxsize=1 << 15)
def _first_match(text: str, pattern: str, phrases: _Words, allowed: _Words, ignored: frozenset[str]) -> str | None:
    from axon_lsp.runtime.rules.registry import Registry
    from axon_lsp.runtime.values.judgement import Emission

    if not phrases and pattern not in entries("reject"):
        return None
    try:
        registry = Registry(ProjectCatalog({}, {pattern: phrases}, {pattern: allowed}, ignored))
        judgement = registry.find(pattern, registry.subject(Emission(text)))
    except Refusal:
        return None
    return next((text[found.start : found.end] for found in judgement.findings if judgement.status == "violated"), None)


def unknown_responses(file: SourceFile) -> list[UnknownResponse]:
    found = []
    for segment, subject in file.analysis.index.subjects("anchor"):
        text = subject.node.value("unknown_response")
        if text and text.token == "STR" and (rejects := subject.node.values("reject")):
            found.append(UnknownResponse(segment, text, tuple(word.text for word in rejects), file.config.catalog))
    return found


def placed(file: SourceFile, rejections: Iterable[Rejection]) -> list[Diagnostic]:
    """Less those whose anchor has been edited since."""
    return [
        Diagnostic(finding, file.document.start_of(segment), finding.severity)
        for segment, finding in rejections
        if segment in file.analysis.facts
    ]


def rejected_unknown_responses(workspace: Workspace, file: SourceFile) -> list[Diagnostic]:
    responses = unknown_responses(workspace.refresh(file))
    return placed(file, filter(None, (response.rejection() for response in responses)))
