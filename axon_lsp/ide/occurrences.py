"""Every place where a symbol's name is written and means that symbol."""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.facts import Declared, flow_name
from axon_lsp.ide.global_names import Mention, meaning, mentions, segments_holding
from axon_lsp.ide.local_names import argument_labels, is_top_level_statement, local_scopes
from axon_lsp.ide.programs import Programs
from axon_lsp.ide.symbols_at import Symbol, global_symbol, top_level_lets
from axon_lsp.syntax.tree import Segment
from axon_lsp.workspace.source_file import SourceFile


class Occurrence(NamedTuple):
    file: SourceFile
    start: int
    end: int
    segment: Segment
    declares: bool = False


def occurrences(programs: Programs, symbol: Symbol) -> list[Occurrence]:
    """In the whole workspace, file by file."""
    if symbol.declared:
        files = _may_mention(programs, symbol)
        return [found for file in files for found in _global(file, symbol.declared, is_linked=True)]
    flow = flow_taking(symbol)
    callers = _may_mention(programs, global_symbol(symbol.file, flow)) if flow else [symbol.file]
    return [found for file in callers for found in occurrences_in(file, symbol)]


def occurrences_in(file: SourceFile, symbol: Symbol) -> list[Occurrence]:
    """In one refreshed file, in order."""
    if symbol.declared:
        return _global(file, symbol.declared)
    found = [*_local(symbol)] if file is symbol.file else []
    if flow := flow_taking(symbol):
        found += _labels(file, flow, symbol.name)
    return sorted(found, key=lambda occurrence: occurrence.start)


def flow_taking(symbol: Symbol) -> Declared | None:
    """The flow of which a symbol is a parameter."""
    if symbol.scope is None or symbol.node.kind != "parameter":
        return None
    declared = symbol.file.analysis.facts[symbol.segment].declared
    return next((flow for flow in declared if flow.node is symbol.scope.owner and flow.kind == "flow"), None)


def _may_mention(programs: Programs, symbol: Symbol) -> Iterator[SourceFile]:
    """Refreshed. Most files are ruled out by their text and index alone."""
    name = symbol.name
    yield programs.refreshed(symbol.file)
    for file in programs.files:
        if file is symbol.file or name not in file.text:
            continue
        index = file.analysis.index
        if index.imported(name) or (not index.declaration(name) and file in programs.linked_with(symbol.file)):
            yield programs.refreshed(file)


def _global(file: SourceFile, declared: Declared, *, is_linked: bool = False) -> list[Occurrence]:
    """`is_linked` says that some program holds both the file and the declaration."""
    analysis, name = file.analysis, declared.name
    is_unknown = not (analysis.index.declaration(name) or analysis.index.imported(name))

    def means_it(mention: Mention) -> bool:
        if found := meaning(analysis, mention):
            return found[1] is declared
        # A module may leave a name to the program that imports it, as `fallback Apologise` often does.
        is_left_open = is_linked and is_unknown and name not in analysis.linkage.homes
        return is_left_open and mention.role == "use" and mention.can_mean(declared)

    has_let = bool(top_level_lets(file, name))
    places: dict[int, Occurrence] = {}
    for segment in segments_holding(file.document, name):
        is_shadowed = has_let and is_top_level_statement(segment)
        base = file.document.start_of(segment)
        for mention in mentions(analysis.facts[segment]):
            if mention.name == name and not (is_shadowed and mention.role == "read") and means_it(mention):
                start, end = base + mention.start, base + mention.end
                places[start] = Occurrence(file, start, end, segment, mention.role == "declaration")
    return [places[start] for start in sorted(places)]


def _local(symbol: Symbol) -> Iterator[Occurrence]:
    assert symbol.scope
    file, name = symbol.file, symbol.name
    if symbol.scope.owner is symbol.segment.node and is_top_level_statement(symbol.segment):
        statements = filter(is_top_level_statement, segments_holding(file.document, name))
        found = [(segment, local_scopes(segment)[0].places.get(name, [])) for segment in statements]
    else:
        found = [(symbol.segment, symbol.scope.places_of(name, symbol.node))]
    for segment, places in found:
        base = file.document.start_of(segment)
        for place in places:
            yield Occurrence(file, base + place.start, base + place.end, segment, place.kind is not None)


def _labels(file: SourceFile, flow: Declared, parameter: str) -> Iterator[Occurrence]:
    meant = file.analysis.resolve(flow.name)
    for facts in file.analysis.index.runs_of(flow.name) if meant and meant[1] is flow else ():
        base = file.document.start_of(facts.segment)
        runs = (run for run in facts.nodes("run") if flow_name(run) == flow.name)
        for label in (label for run in runs for label in argument_labels(facts.segment, run)):
            if label.text == parameter:
                yield Occurrence(file, base + label.start, base + label.end, facts.segment)
