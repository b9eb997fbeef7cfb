"""The open folders, and news of their files."""

import os
from pathlib import Path

from lsprotocol import types as lsp

from axon_lsp.server.session import Session
from axon_lsp.server.uris import path_of
from axon_lsp.workspace.source_file import SUFFIX, is_companion


def initialized(session: Session, _params: object) -> None:
    if session.client.watches_files:
        # Evidence may have any name, and a folder that comes or goes is reported under its own, not its files'.
        options = {"watchers": [{"globPattern": "**/*"}]}
        watch = {"id": "axon/files", "method": lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, "registerOptions": options}
        session.client.request(lsp.CLIENT_REGISTER_CAPABILITY, {"registrations": [watch]})
    session.indexer.start()


def did_change_folders(session: Session, params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    removed = {path_of(folder.uri) for folder in params.event.removed}
    added = [path for folder in params.event.added if (path := path_of(folder.uri))]
    kept = [folder for folder in session.workspace.folders if folder not in removed]
    session.workspace.folders = list(dict.fromkeys((*kept, *added)))
    session.indexer.start()
    session.follow_up.all_changed()


def did_rename_files(session: Session, _params: object) -> None:
    session.indexer.start()


def did_change_files(session: Session, params: object) -> None:
    """Only a hint to look: the disk says what has changed. Plain JSON, because a build may report thousands."""
    changes = params.get("changes") if isinstance(params, dict) else None
    uris = (change.get("uri") for change in changes if isinstance(change, dict)) if isinstance(changes, list) else ()
    paths = {path for uri in uris if isinstance(uri, str) and (path := path_of(uri))}
    is_ours = (path.suffix == SUFFIX or path.name == ".gitignore" or is_companion(path) for path in paths)
    if any(is_ours) or _bear_on_results(session, paths):
        session.indexer.start()
        session.follow_up.changed()


def _bear_on_results(session: Session, paths: set[Path]) -> bool:
    """Whether one is evidence, a folder that is new, or a folder that held something of ours."""
    listing, watched = session.indexer.listing, session.indexer.also_watched
    if any(each in watched for path in paths for each in (path, *path.parents)):
        return True
    folders = tuple(f"{path}{os.sep}" for path in paths if not os.path.lexists(path))
    if folders and any(str(path).startswith(folders) for path in (*listing.programs, *listing.companions, *watched)):
        return True
    return any(os.path.isdir(path) and ".git" not in path.parts for path in paths)  # noqa: PTH112
