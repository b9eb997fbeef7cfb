"""Choosing host files."""

import asyncio
from pathlib import Path
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from axon_lsp.ide.dry_run.host_choices import likely_host_files, likely_pythons
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.hosts.process import HostChoice
from axon_lsp.server.session import Session
from axon_lsp.server.view import View

Json = dict[str, Any]


def set_hosts(session: Session, params: object) -> None:
    """A notification of its own: editors let links and tasks run commands, and let a folder's files give settings."""
    listed = params.get("hosts") if isinstance(params, dict) else None
    choices: list[HostChoice] = []
    try:
        if not isinstance(listed, list):
            raise JsonRpcInvalidParams("`hosts` must be a list.")
        choices = [_choice(each) for each in listed]
    finally:
        # What is not understood leaves no host running.
        session.benches.hosts.choose(choices)
        session.follow_up.changed()


def _choice(given: object) -> HostChoice:
    def absolute(key: str) -> Path:
        written = given.get(key) if isinstance(given, dict) else None
        if not isinstance(written, str) or "\0" in written or not Path(written).is_absolute():
            raise JsonRpcInvalidParams(f"A host's `{key}` must be an absolute path.")
        return Path(written)

    has_python = isinstance(given, dict) and given.get("python") is not None
    return HostChoice(absolute("folder"), absolute("file"), absolute("python") if has_python else None)


async def host_choices(session: Session, view: View, _argument: Json) -> Json:
    """The program's project, which a host would be chosen for, and the files and Pythons that may be meant."""
    file, open_folder = view.file, session.workspace.folder_of(view.file)
    if file.path is None or open_folder is None:
        raise Refusal("Save this file first: a host file is chosen for a folder.")
    settings = file.config.path
    project = settings.parent if settings and settings.is_relative_to(open_folder) else open_folder
    return {
        "folder": str(project),
        "files": list(map(str, await asyncio.to_thread(likely_host_files, project))),
        "pythons": list(map(str, likely_pythons(project, open_folder))),
    }
