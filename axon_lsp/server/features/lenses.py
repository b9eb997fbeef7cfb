"""The lenses over each anchor and each `run`."""

import asyncio
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.dry_run.saved_cases import Verdicts
from axon_lsp.ide.dry_run.targets import cases_by_target, tally, targets
from axon_lsp.server.capabilities import SHOW_CASES
from axon_lsp.server.session import Session
from axon_lsp.workspace.source_file import SourceFile

_PATIENCE_SECONDS = 3


async def _verdicts(session: Session, file: SourceFile) -> Verdicts | None:
    """Slow cases do not hold back the dry run's lens, if the client can be told to ask again."""
    can_refresh = session.client.supports("workspace.codeLens.refreshSupport")
    try:
        verdicts = await asyncio.wait_for(session.judge.verdicts(file), _PATIENCE_SECONDS if can_refresh else None)
    except TimeoutError:
        return session.judge.last_verdicts(file)
    session.judge.take_news(file)
    return verdicts


async def code_lenses(session: Session, params: lsp.CodeLensParams) -> list[dict[str, Any]] | None:
    uri, verdicts = params.text_document.uri, None
    if (buffer := session.buffer(uri)) and buffer.was_edited:
        await session.follow_up.pause()
    if view := session.view(uri):
        verdicts = await _verdicts(session, view.file)
    # Asked for again, because the text may have changed during the wait.
    if (view := session.view(uri)) is None:
        return None
    cases = cases_by_target(verdicts.cases if verdicts else ())
    plugin_command = session.client.dry_run_command
    lenses = []
    for target in targets(view.file):
        if target.kind == "import":
            continue
        status = "the case file has an error" if verdicts and verdicts.error else tally(cases.get(target.key, ()))
        if plugin_command:
            offers = [("Dry run", plugin_command), (status, SHOW_CASES)]
        else:
            offers = [(f"Dry run: {status or 'create a case'}", SHOW_CASES)]
        where = view.json_range(target.start, target.start + len(target.kind))
        arguments = [{"uri": uri, "selection": target.selection}]
        lenses += [
            {"range": where, "command": {"title": title, "command": command, "arguments": arguments}}
            for title, command in offers
            if title
        ]
    return lenses
