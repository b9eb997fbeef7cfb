"""The name under the cursor, and where it is declared."""

from dataclasses import dataclass

from axon_lsp.analysis.facts import Declared
from axon_lsp.ide.global_names import meaning, mentions
from axon_lsp.ide.local_names import LocalScope, is_top_level_statement, local_at, local_scopes, name_span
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
    segment = file.document.segment_at(offset)
    return _global_at(workspace, file, segment, offset) or _local_at(file, segment, offset)


def _global_at(workspace: Workspace, file: SourceFile, segment: Segment, offset: int) -> Symbol | None:
    base = file.document.start_of(segment)
    facts = file.analysis.facts[segment]
    mention = next((m for m in mentions(facts) if m.start <= offset - base <= m.end), None)
    if mention is None:
        return None
    if mention.role == "declaration":
        found = next((file.analysis, d) for d in facts.declared if name_span(d.name_node)[0] == mention.start)
    elif (resolved := meaning(file.analysis, mention.name)) and mention.can_mean(resolved[1]):
        found = resolved
    else:
        return None
    return global_symbol(workspace.file_of(found[0]), found[1], base + mention.start, base + mention.end)


def global_symbol(home: SourceFile, declared: Declared, start: int, end: int) -> Symbol:
    base = home.document.start_of(declared.segment)
    first, last = name_span(declared.name_node)
    span = base + first, base + last
    return Symbol(declared.name, start, end, declared.kind, home, declared.segment, declared.node, span, declared)


def _local_at(file: SourceFile, segment: Segment, offset: int) -> Symbol | None:
    base = file.document.start_of(segment)
    found = local_at(segment, offset - base)
    if found is None:
        return None
    scope, place = found
    home, binding = segment, scope.binding_for(place)
    if binding is None and is_top_level_statement(segment):
        lets = [s for s in top_level_statements(file, place.name) if local_scopes(s)[0].bindings(place.name)]
        if lets:
            home = next((let for let in reversed(lets) if let.index < segment.index), lets[0])
            scope = local_scopes(home)[0]
            binding = scope.bindings(place.name)[0]
    if binding is None or binding.kind is None or binding.binder is None:
        return None
    home_base = file.document.start_of(home)
    span = home_base + binding.start, home_base + binding.end
    start, end = base + place.start, base + place.end
    return Symbol(place.name, start, end, binding.kind, file, home, binding.binder, span, scope=scope)


def top_level_statements(file: SourceFile, name: str) -> list[Segment]:
    """The `let`s and `run`s outside any flow that may hold a name."""
    if not file.analysis.index.has("let"):
        return []
    return [s for s in file.document.segments if is_top_level_statement(s) and name in s.text]
