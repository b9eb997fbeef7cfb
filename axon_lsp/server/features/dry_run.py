"""The commands behind the live dry run."""

from functools import partial
from typing import Any

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.ide.dry_run.following import follow
from axon_lsp.ide.dry_run.targets import targets
from axon_lsp.ide.dry_run.trial import Trial
from axon_lsp.runtime.inputs.case import SELECTION_KEYS
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.session import Session
from axon_lsp.server.view import View
from axon_lsp.workspace.source_file import SourceFile

Json = dict[str, Any]


def trial_of(session: Session, file: SourceFile) -> Trial:
    return Trial.of(session.workspace, file, session.benches.hosting(file.path))


async def dry_run(session: Session, view: View, argument: Json) -> Json:
    trial = trial_of(session, view.file)
    return await session.benches.run(view.file.path, "dry run", partial(trial.as_json, argument["case"]))


async def preview(session: Session, view: View, argument: Json) -> Json:
    case, also = argument["case"], argument.get("also")
    shown: Json = {}
    if "bookmark" in argument:
        chosen = {key: value for key, value in case.items() if key in SELECTION_KEYS}
        selection, bookmark = follow(targets(view.file), chosen, argument["bookmark"])
        case = selection | {key: value for key, value in case.items() if key not in chosen}
        shown = {"selection": selection, "bookmark": bookmark}
    shown |= {"stack": [], "needs": []}
    if host := session.benches.hosts.of(view.file.path):
        shown["host"] = str(host.choice.file)
    try:
        trial = trial_of(session, view.file)
        shown |= trial.outline(case, also if isinstance(also, list) else ())
        # With no text there is only a refusal to give, and the form should not wait for a host to load.
        if case.keys() <= set(SELECTION_KEYS):
            return shown | await session.benches.on_thread(partial(trial.preview, case, Bench()))
        return shown | await session.benches.run(view.file.path, "dry run", partial(trial.preview, case))
    except Refusal as refusal:
        lacks_host = session.benches.hosting(view.file.path).would_gain_by_a_host(str(refusal))
        return shown | {"refusal": str(refusal)} | ({"lacksHost": True} if lacks_host else {})


async def list_targets(_session: Session, view: View, _argument: Json) -> list[Json]:
    return [
        {"kind": t.kind, "label": t.label, "selection": t.selection, "range": view.json_range(t.start, t.end)}
        for t in targets(view.file)
    ]
