"""Rename, and the question before it of whether there is anything to rename."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide import rename as renaming
from axon_lsp.server.methods import refusal
from axon_lsp.server.session import Session


def prepare_rename(session: Session, params: lsp.PrepareRenameParams) -> dict[str, Any] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    try:
        symbol = renaming.prepare_rename(session.workspace, view.file, view.offset(params.position))
    except renaming.RenameRefused as reason:
        raise refusal(str(reason)) from None
    return {"range": view.json_range(symbol.start, symbol.end), "placeholder": symbol.name}


def rename(session: Session, params: lsp.RenameParams) -> dict[str, Any] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    try:
        found = renaming.rename(session.workspace, view.file, view.offset(params.position), params.new_name)
    except renaming.RenameRefused as reason:
        raise refusal(str(reason)) from None
    edited = [
        *((session.view_of(file), edits) for file, edits in found.sources.items()),
        *((session.view_of_text(path, text), edits) for path, text, edits in found.cases),
    ]
    changes = {
        holder.uri: [{"range": holder.json_range(start, end), "newText": text} for start, end, text in edits]
        for holder, edits in edited
    }
    if not session.client.supports("workspace.workspaceEdit.documentChanges"):
        return {"changes": changes}
    # With its version, an editor refuses an edit to a text that has moved on since.
    versions = {uri: buffer.version for uri, buffer in session.buffers.items()}
    return {
        "documentChanges": [
            {"textDocument": {"uri": uri, "version": versions.get(uri)}, "edits": edits}
            for uri, edits in changes.items()
        ]
    }
