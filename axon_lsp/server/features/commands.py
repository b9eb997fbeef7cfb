"""`workspace/executeCommand`. Each command takes one plain JSON object; docs/architecture.md lists their shapes."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from pygls.exceptions import JsonRpcInvalidParams

from axon_lsp.ide.dry_run.following import follow
from axon_lsp.ide.dry_run.targets import targets
from axon_lsp.ide.dry_run.trial import Trial
from axon_lsp.runtime.inputs.case import SELECTION_KEYS
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server import capabilities as names
from axon_lsp.server.features import case_commands, code_actions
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
        return await command(session, view, argument)
    except Refusal as refusal:
        raise JsonRpcInvalidParams(str(refusal)) from None


async def _dry_run(session: Session, view: View, argument: Json) -> Json:
    trial = Trial.of(session.workspace, view.file)
    return (await session.judge.run(partial(trial.run, argument["case"]))).to_json()


async def _preview(session: Session, view: View, argument: Json) -> Json:
    case, followed = argument["case"], {}
    if "bookmark" in argument:
        chosen = {key: value for key, value in case.items() if key in SELECTION_KEYS}
        selection, bookmark = follow(targets(view.file), chosen, argument["bookmark"])
        case = selection | {key: value for key, value in case.items() if key not in chosen}
        followed = {"selection": selection, "bookmark": bookmark}
    try:
        trial = Trial.of(session.workspace, view.file)
    except Refusal as refusal:
        return followed | {"stack": [], "needs": [], "refusal": str(refusal)}
    return followed | await session.judge.run(partial(trial.preview, case))


async def _targets(_session: Session, view: View, _argument: Json) -> list[Json]:
    return [
        {"kind": t.kind, "label": t.label, "selection": t.selection, "range": view.json_range(t.start, t.end)}
        for t in targets(view.file)
    ]


_COMMANDS: dict[str, tuple[Callable[[Session, View, Json], Awaitable[object]], tuple[str, ...]]] = {
    names.DRY_RUN: (_dry_run, ("case",)),
    names.PREVIEW: (_preview, ("case",)),
    names.TARGETS: (_targets, ()),
    names.LIST_CASES: (case_commands.list_cases, ()),
    names.RUN_CASES: (case_commands.run_cases, ()),
    names.SAVE_CASE: (case_commands.save_case, ("case",)),
    names.SHOW_CASES: (case_commands.show_cases, ("selection",)),
    names.APPLY_FIX: (code_actions.apply_fix, ("edit",)),
}
