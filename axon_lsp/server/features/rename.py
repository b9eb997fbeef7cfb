"""Rename, and the question before it of whether there is anything to rename."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide import rename as renaming
from axon_lsp.server.features.workspace_edits import workspace_edit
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
    return workspace_edit(session, found.sources, found.cases)
