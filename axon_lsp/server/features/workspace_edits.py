"""Edits to several files, in the form that the client takes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from axon_lsp.ide.rename import CaseFileEdits
from axon_lsp.server.session import Session
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.source_file import SourceFile


def can_move_files(session: Session) -> bool:
    """That implies `documentChanges`, which Neovim takes without saying so."""
    return "rename" in session.client.listed("workspace.workspaceEdit.resourceOperations")


def workspace_edit(
    session: Session,
    sources: Mapping[SourceFile, Iterable[Edit]],
    tomls: Iterable[CaseFileEdits] = (),
    moves: Mapping[Path, Path] | None = None,
) -> dict[str, Any]:
    """The moves come after the edits, and only a client that `can_move_files` may be given any."""
    edited = [
        *((session.view_of(file), edits) for file, edits in sources.items()),
        *((session.view_of_text(path, text), edits) for path, text, edits in tomls),
    ]
    changes = {
        holder.uri: [{"range": holder.json_range(start, end), "newText": text} for start, end, text in edits]
        for holder, edits in edited
    }
    if not moves and not session.client.supports("workspace.workspaceEdit.documentChanges"):
        return {"changes": changes}
    # With its version, an editor refuses an edit to a text that has moved on since.
    versions = {uri: buffer.version for uri, buffer in session.buffers.items()}
    edits_made = [
        {"textDocument": {"uri": uri, "version": versions.get(uri)}, "edits": edits} for uri, edits in changes.items()
    ]
    renames = [
        {"kind": "rename", "oldUri": session.uri_of(old), "newUri": new.as_uri()} for old, new in (moves or {}).items()
    ]
    return {"documentChanges": [*edits_made, *renames]}
