"""Why a rename may not go ahead: the new name is none, is taken, or would change what the program means."""

from collections.abc import Iterator
from itertools import groupby

from axon_lsp.ide.local_names import is_top_level_statement, local_scopes
from axon_lsp.ide.occurrences import Occurrence, flow_taking, occurrences
from axon_lsp.ide.programs import Programs
from axon_lsp.ide.symbols_at import Symbol, global_symbol, top_level_lets
from axon_lsp.language import words
from axon_lsp.language.data import catalog, read_text
from axon_lsp.language.declarations import declarations
from axon_lsp.language.prose import quoted, with_article
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.tokens import is_name
from axon_lsp.syntax.tree import Node
from axon_lsp.workspace.source_file import SourceFile

_ANOTHER = "Choose another name."
_ENDPOINTS = ("axonendpoint", "axpoint")
_NEVER_A_LET = (
    "any bool boolean bytes dict false float int integer list map none null number set str string true tuple void"
)


def spelling_faults(symbol: Symbol, new: str) -> Iterator[str]:
    if new in words.reserved() or new in ("true", "false"):
        yield f"{quoted(new)} is a keyword of AXON. {_ANOTHER}"
    elif not is_name(new):
        shown = f"{quoted(new)} is not a name" if new else "The new name is empty"
        yield f"{shown}. Start with a letter or `_`, and go on with letters, digits or `_`."
    elif symbol.kind == "type" and new in catalog("builtin_type"):
        yield f"{quoted(new)} is a built-in type. {_ANOTHER}"
    elif symbol.scope and new.lower() in _NEVER_A_LET.split():
        if any(binding.kind == "let" for binding in symbol.scope.bindings(symbol.name)):
            yield f"The compiler keeps {quoted(new)} for a type or a constant, and refuses it after `let`. {_ANOTHER}"
    elif symbol.declared:
        for spec in (field for body in declarations().values() for field in body.fields.values()):
            if new in spec.also and symbol.kind in spec.ref:
                yield f"`{spec.name}: {new}` has a meaning of its own. {_ANOTHER}"


def clashes(programs: Programs, symbol: Symbol, new: str, places: list[Occurrence]) -> Iterator[str]:
    if symbol.declared:
        yield from _global_clashes(programs, symbol, new, places)
    else:
        yield from _local_clashes(symbol, new)
        yield from _endpoints_supplying(programs, symbol)
    yield from _misreadings(new, places)


def _global_clashes(programs: Programs, symbol: Symbol, new: str, places: list[Occurrence]) -> Iterator[str]:
    home = symbol.file
    for file in programs.files:
        if (rival := file.analysis.index.declaration(new)) and (file is home or file in programs.linked_with(home)):
            where = _line(file, global_symbol(file, rival).start)
            joined = "" if file is home else " Imports join the two files into one program."
            what = f", as {with_article(rival.kind)}" if rival.kind else ""
            yield f"{quoted(new)} is already declared{what}, on {where}.{joined} {_ANOTHER}"
    for file in dict.fromkeys(place.file for place in places):
        index = file.analysis.index
        if imported := index.imported(new):
            where = _line(file, file.document.start_of(imported.segment) + imported.node.start)
            yield f"{quoted(new)} is already imported from {quoted(imported.module)}, on {where}. {_ANOTHER}"
        if file is not home and not index.imported(symbol.name):
            yield from _shared_with_another_program(programs, symbol, file)
    for place in _hidden_by_a_local(new, places):
        where = _line(place.file, place.start)
        yield f"On {where}, {quoted(new)} is a local name, which would hide the {symbol.kind}. {_ANOTHER}"


def _hidden_by_a_local(new: str, places: list[Occurrence]) -> Iterator[Occurrence]:
    """The places that stand where a local name could, in a flow that binds the new one."""
    for file, in_file in groupby(places, key=lambda place: place.file):
        if new not in file.text:
            continue
        has_let = bool(top_level_lets(file, new))
        for segment, in_segment in groupby(in_file, key=lambda place: place.segment):
            is_bound = has_let and is_top_level_statement(segment)
            scopes = (scope for scope in local_scopes(segment) if is_bound or scope.bindings(new))
            base = file.document.start_of(segment)
            reads = {base + read.start for scope in scopes for group in scope.places.values() for read in group}
            yield from (place for place in in_segment if place.start in reads)


def _shared_with_another_program(programs: Programs, symbol: Symbol, module: SourceFile) -> Iterator[str]:
    """A module that leaves a name to its importers serves them all, and they are not all being renamed."""
    for entry in programs.entries_reaching(module):
        analysis = programs.refreshed(entry).analysis
        program = (analysis, *analysis.linkage.modules.values())
        rival = next((other for other in program if other.index.declaration(symbol.name)), None)
        if rival and symbol.file.analysis not in program:
            yield (
                f"{_file_name(module)} mentions {quoted(symbol.name)} without importing it, and "
                f"{_file_name(programs.workspace.file_of(rival))} supplies one too. Renaming it would break that "
                "program. Declare it once, in a module that both import."
            )


def _local_clashes(symbol: Symbol, new: str) -> Iterator[str]:
    assert symbol.scope
    file = symbol.file
    scopes = [(symbol.segment, symbol.scope)]
    if symbol.scope.owner is symbol.segment.node and is_top_level_statement(symbol.segment):
        statements = filter(is_top_level_statement, file.document.segments)
        scopes = [(segment, local_scopes(segment)[0]) for segment in statements if new in segment.text]
    for segment, scope in scopes:
        base = file.document.start_of(segment)
        for binding in scope.bindings(new):
            what = "`let`" if binding.kind == "let" else binding.kind or ""
            where = _line(file, base + binding.start)
            yield f"There is already {with_article(what)} named {quoted(new)}, on {where}. {_ANOTHER}"
        if new in scope.tools:
            yield f"{quoted(new)} already stands for the result of that tool here. {_ANOTHER}"
        for read in scope.places.get(new, ()):
            where = _line(file, base + read.start)
            yield f"{quoted(new)} is already read on {where}, and would change its meaning there. {_ANOTHER}"


def _endpoints_supplying(programs: Programs, symbol: Symbol) -> Iterator[str]:
    """An endpoint fills its flow's parameters by name, from a request whose shape its callers rely on."""
    flow = flow_taking(symbol)
    if flow is None or not any(file.analysis.index.has(key) for file in programs.files for key in _ENDPOINTS):
        return
    for place in occurrences(programs, global_symbol(symbol.file, flow)):
        endpoint = place.segment.node
        if endpoint.text in _ENDPOINTS and endpoint.name and symbol.name in _request_fields(place.file, endpoint):
            yield (
                f"The endpoint {quoted(endpoint.name.text)}, on {_line(place.file, place.start)}, fills this parameter "
                f"from the request's {quoted(symbol.name)}. Renaming it changes that request, so edit both by hand."
            )


def _request_fields(file: SourceFile, endpoint: Node) -> set[str]:
    body = file.analysis.resolve(endpoint.text_of("body") or "")
    nodes = [*endpoint.walk(), *(body[1].node.items if body else ())]
    in_path = [part[1:-1] for part in (endpoint.text_of("path") or "").split("/") if part.startswith("{")]
    return {*in_path, *(node.text for node in nodes if node.kind == "member")}


def _misreadings(new: str, places: list[Occurrence]) -> Iterator[str]:
    """Words such as `on` and `with` are names in most places, and part of the grammar in a few."""
    if f'"{new}"' not in read_text("axon.peg"):
        return
    for segment, group in groupby(places, key=lambda place: place.segment):
        within = list(group)
        base = within[0].file.document.start_of(segment)
        bounds = [0, *(offset - base for place in within for offset in (place.start, place.end)), len(segment.text)]
        renamed = new.join(segment.text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
        if _shape(renamed) != _shape(segment.text):
            where = _line(within[0].file, base + segment.node.start)
            yield f"{quoted(new)} would be read as a keyword in the declaration on {where}. {_ANOTHER}"


def _shape(text: str) -> list[tuple[str, bool]]:
    return [(node.kind, node.broken) for segment in Document(text).segments for node in segment.node.walk()]


def _file_name(file: SourceFile) -> str:
    return quoted(file.path.name) if file.path else "an unsaved file"


def _line(file: SourceFile, offset: int) -> str:
    return f"line {file.document.lines.position(offset)[0] + 1}" + (f" of {_file_name(file)}" if file.path else "")
