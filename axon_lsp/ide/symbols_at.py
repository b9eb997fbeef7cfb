"""The name under the cursor, and where it is declared."""

from dataclasses import dataclass

from axon_lsp.analysis.facts import Declared, flow_name
from axon_lsp.ide.global_names import meaning, mentions, segments_holding
from axon_lsp.ide.local_names import (
    Local,
    LocalScope,
    argument_labels,
    is_top_level_statement,
    local_at,
    local_scopes,
    name_span,
)
from axon_lsp.syntax.tree import Node, Segment
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


@dataclass(frozen=True)
class Symbol:
    name: str
    start: int
    end: int
    """The span under the cursor, in the file that was asked about."""
    kind: str
    """A declaration's keyword, or else `parameter`, `step`, `let`, `loop variable` or `output binding`."""
    file: SourceFile
    """The file that declares it."""
    segment: Segment
    node: Node
    """The declaration, or the parameter, step or statement that binds it. Its offsets are relative to `segment`."""
    name_span: tuple[int, int]
    """Of the declared name, as offsets in `file`."""
    declared: Declared | None = None
    """For a global name."""
    scope: LocalScope | None = None
    """For a local name."""


def symbol_at(workspace: Workspace, file: SourceFile, offset: int) -> Symbol | None:
    """None unless the cursor is in, or just after, a name that resolves."""
    document = file.document
    segment = document.segment_at(offset)
    if segment.kind == "close" and segment.index and document.start_of(segment) == offset:
        segment = document.segments[segment.index - 1]
    return (
        _local_at(file, segment, offset)
        or _global_at(workspace, file, segment, offset)
        or _parameter_at_label(workspace, file, segment, offset)
    )


def _global_at(workspace: Workspace, file: SourceFile, segment: Segment, offset: int) -> Symbol | None:
    base = file.document.start_of(segment)
    mention = next((m for m in mentions(file.analysis.facts[segment]) if m.start <= offset - base <= m.end), None)
    found = meaning(file.analysis, mention) if mention else None
    if mention is None or found is None:
        return None
    return global_symbol(workspace.file_of(found[0]), found[1], (base + mention.start, base + mention.end))


def global_symbol(home: SourceFile, declared: Declared, cursor: tuple[int, int] | None = None) -> Symbol:
    base = home.document.start_of(declared.segment)
    start, end = name_span(declared.name_node)
    span = base + start, base + end
    return Symbol(
        declared.name, *(cursor or span), declared.kind, home, declared.segment, declared.node, span, declared
    )


def _local_at(file: SourceFile, segment: Segment, offset: int) -> Symbol | None:
    base = file.document.start_of(segment)
    found = local_at(segment, offset - base)
    if found is None:
        return None
    scope, place = found
    cursor = base + place.start, base + place.end
    if binding := scope.binding_for(place):
        return _local_symbol(file, segment, scope, binding, cursor)
    if is_top_level_statement(segment) and (lets := top_level_lets(file, place.name)):
        home = next((let for let in reversed(lets) if let.index < segment.index), lets[0])
        scope = local_scopes(home)[0]
        return _local_symbol(file, home, scope, scope.bindings(place.name)[0], cursor)
    return None


def _parameter_at_label(workspace: Workspace, file: SourceFile, segment: Segment, offset: int) -> Symbol | None:
    base = file.document.start_of(segment)
    for run in file.analysis.facts[segment].nodes("run"):
        label = next((n for n in argument_labels(segment, run) if n.start <= offset - base <= n.end), None)
        if label and (found := file.analysis.resolve(flow_name(run) or "")):
            home, flow = workspace.file_of(found[0]), found[1]
            for scope in local_scopes(flow.segment):
                for binding in scope.bindings(label.text):
                    if scope.owner is flow.node and binding.kind == "parameter":
                        return _local_symbol(home, flow.segment, scope, binding, (base + label.start, base + label.end))
    return None


def _local_symbol(
    home: SourceFile, segment: Segment, scope: LocalScope, binding: Local, cursor: tuple[int, int]
) -> Symbol:
    assert binding.kind and binding.binder
    base = home.document.start_of(segment)
    span = base + binding.start, base + binding.end
    return Symbol(binding.name, *cursor, binding.kind, home, segment, binding.binder, span, scope=scope)


def top_level_lets(file: SourceFile, name: str) -> list[Segment]:
    if not file.analysis.index.has("let"):
        return []
    lets = (segment for segment in segments_holding(file.document, name) if segment.node.kind == "let")
    return [segment for segment in lets if local_scopes(segment)[0].bindings(name)]
