"""Renames a declaration or a local name in every file that means it, case files included."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from axon_lsp.analysis.implied_names import implied_names
from axon_lsp.ide.dry_run.case_names import KINDS_IN_CASES, names_in_cases
from axon_lsp.ide.occurrences import Occurrence, occurrences
from axon_lsp.ide.programs import Programs
from axon_lsp.ide.rename_refusals import clashes, spelling_faults
from axon_lsp.ide.symbols_at import Symbol, global_symbol, symbol_at
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.disk import Unreadable
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


class RenameRefused(Exception):
    """Its text is for the user."""


class CaseFileEdits(NamedTuple):
    path: Path
    text: str
    """What the edits apply to."""
    edits: list[Edit]


@dataclass(frozen=True)
class Renaming:
    sources: dict[SourceFile, list[Edit]]
    cases: list[CaseFileEdits]


def prepare_rename(workspace: Workspace, file: SourceFile, offset: int) -> Symbol:
    symbol = symbol_at(workspace, file, offset)
    if symbol is None:
        raise RenameRefused(_why_nothing(file, offset))
    if symbol.declared and symbol.declared.implied:
        owner = f"{symbol.node.text} {quoted(symbol.declared.name_node.text)}"
        raise RenameRefused(f"{quoted(symbol.name)} is added by the {owner}, so it has no declaration to rename.")
    return symbol


def _why_nothing(file: SourceFile, offset: int) -> str:
    segment = file.document.segment_at(offset)
    path = segment.node.path_to(offset - file.document.start_of(segment))
    if any(node.kind == "module_path" for node in path):
        return "A module is named by its file. Rename or move the file in the editor, and its imports follow."
    if path and path[-1].kind == "keyword":
        return f"{quoted(path[-1].text)} is a keyword of AXON, and cannot be renamed."
    if path and path[-1].token == "ID":
        return f"{quoted(path[-1].text)} is not a name that this program declares or binds, so it cannot be renamed."
    return "There is no name here. Put the cursor on a declaration, a parameter, a step or a `let`, or on a use of one."


def rename(workspace: Workspace, file: SourceFile, offset: int, new_name: str) -> Renaming:
    symbol = prepare_rename(workspace, file, offset)
    new_name = new_name.strip()
    if new_name == symbol.name:
        return Renaming({}, [])
    if fault := next(spelling_faults(symbol, new_name), None):
        raise RenameRefused(fault)
    programs = Programs(workspace)
    sources: dict[SourceFile, list[Edit]] = defaultdict(list)
    cases: list[CaseFileEdits] = []
    for renamed, name in ((symbol, new_name), *_derived_names(symbol, new_name)):
        places = occurrences(programs, renamed)
        if clash := next(clashes(programs, renamed, name, places), None):
            raise RenameRefused(clash)
        for place in places:
            sources[place.file].append(Edit(place.start, place.end, name))
        cases += _case_edits(programs, renamed, name, places)
    return Renaming({source: sorted(edits) for source, edits in sources.items()}, cases)


def _derived_names(symbol: Symbol, new_name: str) -> Iterator[tuple[Symbol, str]]:
    """`voice Desk` adds `DeskCall` and more, and they follow it."""
    if symbol.declared is None or symbol.kind != "voice":
        return
    name_node = symbol.declared.name_node
    children = tuple(replace(child, text=new_name) if child is name_node else child for child in symbol.node.children)
    after = implied_names(replace(symbol.node, children=children))
    facts = symbol.file.analysis.facts[symbol.segment]
    before = [declared for declared in facts.declared if declared.implied and declared.node is symbol.node]
    for declared, (name, _) in zip(before, after, strict=True):
        if name != declared.name:
            yield global_symbol(symbol.file, declared), name


def _case_edits(programs: Programs, symbol: Symbol, new_name: str, places: list[Occurrence]) -> Iterator[CaseFileEdits]:
    if symbol.kind not in KINDS_IN_CASES:
        return
    files = dict.fromkeys(place.file for place in places)
    # The second of two declarations of a name is not the one that the cases mean.
    if symbol.file.analysis.index.declaration(symbol.name) is not symbol.declared:
        return
    # A case expects the fallback of an imported anchor by name, whether or not its program imports that flow too.
    falling_back = dict.fromkeys(place.file for place in places if _falls_back_to(place, symbol.name))
    files.update(dict.fromkeys(entry for file in falling_back for entry in programs.entries_reaching(file)))
    for path in dict.fromkeys(file.cases_path for file in files if _means_it(file, symbol)):
        try:
            text = programs.workspace.read_text(path) if path else None
        except Unreadable as error:
            assert path
            raise RenameRefused(f"{quoted(path.name)} may hold this name, and cannot be read. {error}") from None
        if path and text and (spans := names_in_cases(text, symbol.name, symbol.kind, is_fallback=bool(falling_back))):
            yield CaseFileEdits(path, text, [Edit(start, end, new_name) for start, end in spans])


def _falls_back_to(place: Occurrence, flow: str) -> bool:
    references = place.file.analysis.facts[place.segment].references
    return any(node.kind == "fallback_ref" and node.text == flow for node, _, _ in references)


def _means_it(file: SourceFile, symbol: Symbol) -> bool:
    return file is symbol.file or file.analysis.index.declaration(symbol.name) is None
