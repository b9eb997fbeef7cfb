"""Replays a log in a child process, which runs the command line's code on the editor's unsaved text."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.dry_run.replay_order import ReplayOrder
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.children.child import Child, ChildFailed
from axon_lsp.server.features.dry_run import trial_of
from axon_lsp.server.session import Session
from axon_lsp.server.view import View

Json = dict[str, Any]

_MODULE = "axon_lsp.cli.replay.for_editor"


async def replay(session: Session, view: View, argument: Json) -> Json:
    def progress(**value: object) -> None:
        if (token := argument.get("workDoneToken")) is not None:
            session.client.notify(lsp.PROGRESS, {"token": token, "value": value})

    order = _order(session, view, argument, None)
    progress(kind="begin", title=f"Replaying {order.log.name}", percentage=0)
    try:
        return await _carry_out(session, order, lambda news: progress(kind="report", **news))
    finally:
        progress(kind="end")


async def log_line(session: Session, view: View, argument: Json) -> Json:
    line = argument.get("line")
    if type(line) is not int or line < 1:
        raise Refusal("`line` must be a whole number, from 1.")
    return await _carry_out(session, _order(session, view, argument, line), lambda _: None)


def _order(session: Session, view: View, argument: Json, line: int | None) -> ReplayOrder:
    log, options = argument.get("log"), argument.get("options", "")
    if not isinstance(log, str) or "\0" in log or not Path(log).is_absolute():
        raise Refusal("`log` must be an absolute path.")
    if not isinstance(options, str):
        raise Refusal("`options` must be a string, as on a command line.")
    return ReplayOrder(trial_of(session, view.file), view.file.path, argument["selection"], Path(log), options, line)


async def _carry_out(session: Session, order: ReplayOrder, on_progress: Callable[[Json], None]) -> Json:
    host = session.benches.hosts.of(order.file)
    try:
        child = await (host or Child).start(_MODULE)
        try:
            child.send(order)
            while "progress" in (message := await child.receive()):
                on_progress(message["progress"])
        finally:
            child.end()
    except ChildFailed as failure:
        if host and host.is_off:
            raise Refusal("The replay was stopped, since its host file was turned off.") from None
        raise Refusal(f"The replay's process {failure}") from None
    if "refusal" in message:
        raise Refusal(host.choice.explained(message["refusal"]) if host else message["refusal"])
    answer: Json = message["answer"]
    return answer
