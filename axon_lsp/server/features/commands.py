"""`workspace/executeCommand`. Each command takes one plain JSON object; docs/architecture.md lists their shapes."""

from collections.abc import Awaitable, Callable
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server import capabilities as names
from axon_lsp.server.features import case_commands, code_actions, dry_run, hosts, replay
from axon_lsp.server.features.guards import list_guards
from axon_lsp.server.session import Session
from axon_lsp.server.view import View

Json = dict[str, Any]


async def execute(session: Session, params: Any) -> object:
    name = params.get("command") if isinstance(params, dict) else None
    if name == names.GUARDS:
        return await list_guards(session)
    if not isinstance(name, str) or name not in _COMMANDS:
        raise JsonRpcInvalidParams(f"There is no command {name!r}. The dry run is `{names.DRY_RUN}`.")
    command, required = _COMMANDS[name]
    arguments = params.get("arguments")
    if not (isinstance(arguments, list) and len(arguments) == 1 and isinstance(argument := arguments[0], dict)):
        raise JsonRpcInvalidParams(f"`{name}` takes one argument: {{{', '.join(('uri', *required))}}}.")
    if not isinstance(argument.get("uri"), str):
        raise JsonRpcInvalidParams("`uri` must be a string: the URI of an AXON file.")
    for key in required:
        if not isinstance(argument.get(key), dict):
            raise JsonRpcInvalidParams(f"`{key}` must be an object.")
    view = session.view(argument["uri"])
    if view is None:
        raise JsonRpcInvalidParams(f"`uri` is not an AXON file that is open or on disk: {argument['uri']}")
    try:
        return await command(session, view, argument | {"workDoneToken": params.get("workDoneToken")})
    except Refusal as refusal:
        raise JsonRpcInvalidParams(str(refusal)) from None


_COMMANDS: dict[str, tuple[Callable[[Session, View, Json], Awaitable[object]], tuple[str, ...]]] = {
    names.DRY_RUN: (dry_run.dry_run, ("case",)),
    names.PREVIEW: (dry_run.preview, ("case",)),
    names.TARGETS: (dry_run.list_targets, ()),
    names.LIST_CASES: (case_commands.list_cases, ()),
    names.RUN_CASES: (case_commands.run_cases, ()),
    names.SAVE_CASE: (case_commands.save_case, ("case",)),
    names.SHOW_CASES: (case_commands.show_cases, ("selection",)),
    names.APPLY_FIX: (code_actions.apply_fix, ("edit",)),
    names.HOST_CHOICES: (hosts.host_choices, ()),
    names.REPLAY: (replay.replay, ("selection",)),
    names.LOG_LINE: (replay.log_line, ("selection",)),
}
