"""The lenses over each anchor and each `run`."""

import asyncio
from contextlib import suppress
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.dry_run.tallies import Tallies
from axon_lsp.ide.dry_run.targets import targets
from axon_lsp.server.capabilities import SHOW_CASES
from axon_lsp.server.session import Session
from axon_lsp.workspace.source_file import SourceFile

_PATIENCE_SECONDS = 3


async def _review(session: Session, file: SourceFile) -> None:
    revision = file.analysis.revision

    def is_edited() -> bool:
        return file.analysis.revision != revision

    await session.judge.review(file, is_edited)
    if session.indexer.is_worth_a_wait:
        await session.indexer.briefly()
    await session.judge.review_importers(file, is_edited)


async def code_lenses(session: Session, params: lsp.CodeLensParams) -> list[dict[str, Any]] | None:
    uri = params.text_document.uri
    if (buffer := session.buffer(uri)) and buffer.was_edited:
        await session.follow_up.pause()
    if view := session.view(uri):
        # Slow cases do not hold back the dry run's lens, if the client can be told to ask again.
        can_refresh = session.client.supports("workspace.codeLens.refreshSupport")
        with suppress(TimeoutError):
            await asyncio.wait_for(_review(session, view.file), _PATIENCE_SECONDS if can_refresh else None)
    # Asked for again, because the text may have changed during the wait.
    if (view := session.view(uri)) is None:
        return None
    session.judge.take_news(view.file)
    tallies = Tallies(session.judge.verdicts(view.file))
    plugin_command = session.client.dry_run_command
    lenses = []
    for target in targets(view.file):
        if target.kind == "import":
            continue
        status = tallies.summary(target.key)
        if plugin_command:
            offers = [
                ("Dry run", plugin_command),
                (status, SHOW_CASES),
                ("Replay a log", session.client.replay_command),
            ]
        else:
            offers = [(f"Dry run: {status or 'create a case'}", SHOW_CASES)]
        where = view.json_range(target.start, target.start + len(target.kind))
        arguments = [{"uri": uri, "selection": target.selection}]
        lenses += [
            {"range": where, "command": {"title": title, "command": command, "arguments": arguments}}
            for title, command in offers
            if title and command
        ]
    return lenses
