"""Definition, references and highlights."""

from typing import NamedTuple

from axon_lsp.ide.occurrences import Occurrence, occurrences, occurrences_in
from axon_lsp.ide.programs import Programs
from axon_lsp.ide.symbols_at import symbol_at
from axon_lsp.workspace.modules import module_file
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


class Definition(NamedTuple):
    origin: tuple[int, int]
    """What the cursor is on."""
    file: SourceFile
    name: tuple[int, int]
    whole: tuple[int, int]
    """The declared name and its declaration, in `file`. For a module, both are its start."""


def definition(workspace: Workspace, file: SourceFile, offset: int) -> Definition | None:
    symbol = symbol_at(workspace, file, offset)
    if symbol is None:
        return _module_at(workspace, file, offset)
    base = symbol.file.document.start_of(symbol.segment)
    whole = base + symbol.node.start, base + symbol.node.end
    return Definition((symbol.start, symbol.end), symbol.file, symbol.name_span, whole)


def _module_at(workspace: Workspace, file: SourceFile, offset: int) -> Definition | None:
    segment = file.document.segment_at(offset)
    base = file.document.start_of(segment)
    for statement in file.analysis.facts[segment].nodes("import"):
        path = statement.child("module_path")
        if path and path.start <= offset - base <= path.end and file.modules_root and not statement.child("scoped"):
            module = workspace.file(module_file(file.modules_root, path.text))
            return Definition((base + path.start, base + path.end), module, (0, 0), (0, 0)) if module else None
    return None


def references(
    workspace: Workspace, file: SourceFile, offset: int, *, with_declarations: bool = True
) -> list[Occurrence]:
    symbol = symbol_at(workspace, file, offset)
    found = occurrences(Programs(workspace), symbol) if symbol else []
    return [occurrence for occurrence in found if with_declarations or not occurrence.declares]


def highlights(workspace: Workspace, file: SourceFile, offset: int) -> list[Occurrence]:
    symbol = symbol_at(workspace, file, offset)
    return occurrences_in(file, symbol) if symbol else []
