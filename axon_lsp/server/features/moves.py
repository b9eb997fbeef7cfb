"""Files and folders that the editor is about to rename or move."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.moves import following
from axon_lsp.server.features.workspace_edits import can_move_files, workspace_edit
from axon_lsp.server.session import Session
from axon_lsp.server.uris import path_of

_MOST_WARNINGS = 3


def will_rename(session: Session, params: lsp.RenameFilesParams) -> dict[str, Any] | None:
    paths = ((path_of(file.old_uri), path_of(file.new_uri)) for file in params.files)
    moves = {old: new for old, new in paths if old and new and old != new}
    tomls = (*session.indexer.listing.companions, *session.workspace.unsaved)
    found = following(session.workspace, moves, tomls, can_move=can_move_files(session))
    if found.warnings:
        session.client.show_message(lsp.MessageType.Warning, " ".join(found.warnings[:_MOST_WARNINGS]))
    if not (found.sources or found.tomls or found.moves):
        return None
    return workspace_edit(session, found.sources, found.tomls, found.moves)
