"""The commands that list, run, show and add to a file's saved cases."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.dry_run.saved_cases import CaseRun, anchors_taken, prepare_cases
from axon_lsp.ide.dry_run.tallies import Tallies
from axon_lsp.ide.dry_run.targets import target_of, targets
from axon_lsp.ide.dry_run.trial import Case
from axon_lsp.ide.programs import Programs
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.cases import CaseFileError, SavedCase, append_case, parse_case_file
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.features.dry_run import trial_of
from axon_lsp.server.session import Session
from axon_lsp.server.view import View
from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.workspace import disk
from axon_lsp.workspace.source_file import SourceFile

Json = dict[str, Any]

_FAILURES_SHOWN = 3


async def list_cases(session: Session, view: View, _argument: Json) -> Json:
    cases = _cases_of(session, view.file)
    saved = await session.benches.on_thread(cases.parse) if cases else []
    rows = [_described(each, cases.judge.stack_of(each)[0]) for each in saved if cases]
    return {"cases": rows, "errors": _errors(session, cases)}


async def run_cases(session: Session, view: View, argument: Json) -> Json:
    """`indexes` picks among the file's own cases. With none, they all run, and its importers' that try its anchors."""
    file, wanted = view.file, argument.get("indexes")
    if isinstance(wanted, list):
        return await _run(session, file, lambda index, _: index in wanted)
    await session.indexer.complete()
    report = await _run(session, file, lambda _, __: True)
    for importer in Programs(session.workspace).entries_reaching(file):
        if taken := anchors_taken(importer, file):
            more = await _run(session, importer, partial(_holds_any, taken))
            report = {key: [*rows, *more[key]] for key, rows in report.items()}
    return report


def _holds_any(anchors: frozenset[str], _index: int, stack: tuple[str, ...]) -> bool:
    return not anchors.isdisjoint(stack)


async def _run(session: Session, file: SourceFile, is_wanted: Callable[[int, tuple[str, ...]], bool]) -> Json:
    if (cases := _cases_of(session, file)) is None:
        return {"cases": [], "errors": []}
    listed = enumerate(await session.benches.on_thread(cases.parse))
    wanted = {index: saved for index, saved in listed if is_wanted(index, cases.judge.stack_of(saved)[0])}
    verdicts = [verdict async for verdict in session.benches.verdicts(cases.judge, wanted.values())]
    rows = []
    for (index, saved), verdict in zip(wanted.items(), verdicts, strict=True):
        status = "passed" if verdict.passed else "refused" if verdict.was_refused else "failed"
        outcome = {"index": index, "status": status, "expected": verdict.expected, "actual": verdict.actual}
        rows.append(_described(saved, verdict.anchors) | outcome | {"uri": session.uri_of(cases.path)})
    return {"cases": rows, "errors": _errors(session, cases)}


def _cases_of(session: Session, file: SourceFile) -> CaseRun | None:
    return prepare_cases(session.workspace, file, session.benches.hosting(file.path))


def _errors(session: Session, cases: CaseRun | None) -> list[Json]:
    if cases is None or cases.error is None:
        return []
    return [{"uri": session.uri_of(cases.path), "line": cases.error.place.line, "message": cases.error.message}]


def _described(saved: SavedCase, anchors: tuple[str, ...]) -> Json:
    flow = saved.case.get("run")
    group = f"run {flow}" if isinstance(flow, str) else ", ".join(anchors)
    return {"name": saved.name, "line": saved.line, "anchors": anchors, "group": group or "no anchor"}


async def save_case(session: Session, view: View, argument: Json) -> Json:
    trial = trial_of(session, view.file)
    case = await session.benches.run(view.file.path, "dry run", partial(trial.with_expectation, argument["case"]))
    return await _append(session, view.file, case)


async def _append(session: Session, file: SourceFile, case: Case) -> Json:
    """A file that the editor has open is changed there and left for the user to save; any other, on disk."""
    path = file.cases_path
    if path is None:
        raise Refusal("Save this file first: its cases are kept beside it, in NAME.cases.toml.")
    in_editor = path in session.workspace.unsaved and session.client.applies_edits
    try:
        text = session.workspace.read_text(path) or ""
        extended = append_case(text, case)
        if not in_editor:
            _append_on_disk(path, text, extended[len(text) :], session.workspace.folder_of(file))
    except (disk.Unreadable, CaseFileError) as error:
        raise Refusal(f"The case was not saved, because of a fault in {quoted(path.name)}. {error}") from None
    except OSError as error:
        raise Refusal(f"The case was not saved: {quoted(path.name)} cannot be written. {error.strerror}.") from None
    if in_editor:
        view = session.view_of_text(path, text)
        edit = lsp.WorkspaceEdit({view.uri: [lsp.TextEdit(view.range(len(text), len(text)), extended[len(text) :])]})
        if not await session.client.apply_edit("Save as case", edit):
            raise Refusal(f"The case was not saved: the editor would not change {quoted(path.name)}.")
    session.indexer.start()
    session.follow_up.changed()
    return {"uri": session.uri_of(path), "line": parse_case_file(extended)[-1].line, "onDisk": not in_editor}


def _append_on_disk(path: Path, text: str, addition: str, folder: Path | None) -> None:
    if path.is_symlink() and not (folder and path.resolve().is_relative_to(folder.resolve())):
        raise Refusal(f"The case was not saved: {quoted(path.name)} is a link to a file outside the folder.")
    if (disk.read_text(path).removeprefix(BYTE_ORDER_MARK) if path.exists() else "") != text:
        raise Refusal(f"The case was not saved: {quoted(path.name)} has unsaved changes. Save it first.")
    disk.append(path, addition.encode())


async def show_cases(session: Session, view: View, argument: Json) -> None:
    """What a lens does with no plugin. Editors drop a command's result, so it all goes through messages."""
    try:
        await _show_cases(session, view, argument["selection"])
    except Refusal as refusal:
        session.client.show_message(lsp.MessageType.Error, str(refusal))


async def _show_cases(session: Session, view: View, selection: Json) -> None:
    target = target_of(targets(view.file), selection)
    if target is None:
        raise Refusal("That anchor or run is no longer in the file.")
    await session.judge.review(view.file)
    await session.judge.review_importers(view.file)
    if await session.judge.await_hosts():
        await session.judge.review_importers(view.file)
    tallies = Tallies(session.judge.verdicts(view.file))
    for verdicts in tallies.unread(target.key):
        if error := verdicts.error:
            _reveal(session, session.uri_of(verdicts.path), error.place.line)
            raise Refusal(f"{verdicts.path.name}, line {error.place.line + 1}: {error.message}")
    if cases := tallies.cases(target.key):
        failed = [case for case in cases if not case.passed]
        details = [f"{quoted(c.name)}: expected {c.expected}, got {c.actual.rstrip('.')}." for c in failed]
        summary = " ".join((f"{target.label}: {tallies.summary(target.key)}.", *details[:_FAILURES_SHOWN]))
        session.client.show_message(lsp.MessageType.Warning if failed else lsp.MessageType.Info, summary)
        if failed:
            _reveal(session, session.uri_of(failed[0].path), failed[0].line)
        return
    trial = trial_of(session, view.file)
    make_starter = partial(trial.starter, f"A first case for {target.label}", target.selection)
    starter = await session.benches.run(view.file.path, "dry run", make_starter)
    saved = await _append(session, view.file, starter)
    assert view.file.cases_path
    advice = f"Added a case for {target.label} to {view.file.cases_path.name}. Put your own text in it."
    session.client.show_message(lsp.MessageType.Info, advice)
    _reveal(session, saved["uri"], saved["line"])


def _reveal(session: Session, uri: str, line: int) -> None:
    if session.client.supports("window.showDocument.support"):
        place = lsp.Range(lsp.Position(line, 0), lsp.Position(line, 0))
        session.client.request(lsp.WINDOW_SHOW_DOCUMENT, lsp.ShowDocumentParams(uri, take_focus=True, selection=place))
