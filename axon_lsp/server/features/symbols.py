"""A file's outline, and the search for a name across the workspace."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.outline import Entry, outline, search
from axon_lsp.server.session import Session
from axon_lsp.server.view import View

# Only kinds of LSP's first version, which every client shows.
_KINDS = {
    "anchor": lsp.SymbolKind.Interface,
    "type": lsp.SymbolKind.Class,
    "member": lsp.SymbolKind.Field,
    "run": lsp.SymbolKind.Constructor,
    **dict.fromkeys(("flow", "tool", "compute", "agent", "lambda"), lsp.SymbolKind.Function),
    **dict.fromkeys(("step", "operation"), lsp.SymbolKind.Method),
    **dict.fromkeys(("parameter", "let", "loop variable", "output binding"), lsp.SymbolKind.Variable),
}


def _kind(kind: str) -> int:
    return _KINDS.get(kind, lsp.SymbolKind.Class).value


def document_symbols(session: Session, params: lsp.DocumentSymbolParams) -> list[dict[str, Any]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    if session.client.supports("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"):
        return [_tree(view, base, entry) for base, entry in outline(view.file)]
    return [symbol for base, entry in outline(view.file) for symbol in _flat(view, base, entry, None)]


def _tree(view: View, base: int, entry: Entry) -> dict[str, Any]:
    return {
        "name": entry.name,
        "detail": entry.detail,
        "kind": _kind(entry.kind),
        "range": view.json_range(base + entry.span[0], base + entry.span[1]),
        "selectionRange": view.json_range(base + entry.name_span[0], base + entry.name_span[1]),
        "children": [_tree(view, base, child) for child in entry.children],
    }


def _flat(view: View, base: int, entry: Entry, container: str | None) -> Iterator[dict[str, Any]]:
    yield _information(view, entry.name, entry.kind, (base + entry.span[0], base + entry.span[1]), container)
    for child in entry.children:
        yield from _flat(view, base, child, entry.name)


def _information(view: View, name: str, kind: str, span: tuple[int, int], container: str | None) -> dict[str, Any]:
    symbol = {"name": name, "kind": _kind(kind), "location": {"uri": view.uri, "range": view.json_range(*span)}}
    return symbol | {"containerName": container} if container else symbol


def workspace_symbols(session: Session, params: lsp.WorkspaceSymbolParams) -> list[dict[str, Any]]:
    found = search(session.workspace, params.query)
    views = {file: session.view_of(file) for file in {match.file for match in found}}
    return [_information(views[file], name, kind, span, container) for name, kind, file, span, container in found]
