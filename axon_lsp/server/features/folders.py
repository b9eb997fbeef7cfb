"""The open folders, and news of their files."""

from lsprotocol import types as lsp

from axon_lsp.server.session import Session
from axon_lsp.server.uris import path_of

_WATCHED = ("**/*.axon", "**/*.cases.toml", "**/axon-lsp.toml")
_DELETIONS = {"globPattern": "**/*", "kind": lsp.WatchKind.Delete.value}
"""A deleted folder is reported under its own name, not those of the files in it."""


def initialized(session: Session, _params: object) -> None:
    if session.client.supports("workspace.didChangeWatchedFiles.dynamicRegistration"):
        options = {"watchers": [*({"globPattern": pattern} for pattern in _WATCHED), _DELETIONS]}
        watch = {"id": "axon/files", "method": lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, "registerOptions": options}
        session.client.request(lsp.CLIENT_REGISTER_CAPABILITY, {"registrations": [watch]})
    session.indexer.start()


def did_change_folders(session: Session, params: lsp.DidChangeWorkspaceFoldersParams) -> None:
    removed = {path_of(folder.uri) for folder in params.event.removed}
    added = [path for folder in params.event.added if (path := path_of(folder.uri))]
    kept = [folder for folder in session.workspace.folders if folder not in removed]
    session.workspace.set_folders(list(dict.fromkeys((*kept, *added))))
    session.indexer.restart()
    session.follow_up.changed()


def did_change_files(session: Session, _params: object) -> None:
    """Which ones does not matter: the workspace asks the disk whenever it uses a file."""
    session.follow_up.changed()
