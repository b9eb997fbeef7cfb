"""Pull diagnostics."""

from pathlib import Path

from lsprotocol import types as lsp

from axon_lsp.ide.unknown_responses import placed
from axon_lsp.server.diagnostics import encoded
from axon_lsp.server.framing import Encoded
from axon_lsp.server.publisher import NOTHING
from axon_lsp.server.session import Buffer, Session
from axon_lsp.server.uris import path_of
from axon_lsp.workspace import disk
from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.source_file import SourceFile, is_companion


def pull(session: Session, params: lsp.DocumentDiagnosticParams) -> object:
    uri = params.text_document.uri
    if (buffer := session.buffer(uri)) is None:
        path = path_of(uri)
        return _of_companion(session, path) if path and is_companion(path) else _of_closed_file(session, uri)
    if not session.client.supports("workspace.diagnostics.refreshSupport") and _has_cases(buffer.file):
        return _once_judged(session, params, buffer)
    return _of_buffer(session, params, buffer)


def _has_cases(file: SourceFile) -> bool:
    return file.cases_path is not None and disk.stamp(file.cases_path) is not None


async def _once_judged(session: Session, params: lsp.DocumentDiagnosticParams, buffer: Buffer) -> object:
    """This client cannot be told to ask again, so a verdict that came after the reply would stay stale."""
    file, revision = buffer.file, buffer.file.analysis.revision
    await session.judge.review(file, give_up=lambda: file.analysis.revision != revision or not file.is_open)
    return _of_buffer(session, params, buffer) if session.buffers.get(buffer.uri) is buffer else _full(NOTHING)


def _of_buffer(session: Session, params: lsp.DocumentDiagnosticParams, buffer: Buffer) -> object:
    report = session.follow_up.report(buffer)
    session.publisher.note_pull(buffer.subject, report.items)
    if params.previous_result_id == report.result_id:
        return {"kind": "unchanged", "resultId": report.result_id}
    return Encoded(f'{{"kind":"full","resultId":"{report.result_id}","items":{report.items}}}')


async def _of_companion(session: Session, path: Path) -> Encoded:
    items = await session.companions.items(path)
    if path in session.workspace.unsaved:
        session.publisher.note_pull(path, items)
    return _full(items)


async def _of_closed_file(session: Session, uri: str) -> Encoded:
    view = session.view(uri)
    rejections = await session.judge.rejections(view.file) if view else []
    # Asked for again, because the file may have changed during the wait.
    view = session.view(uri)
    return _full(encoded(view, diagnostics(view.file, placed(view.file, rejections))) if view else NOTHING)


def _full(items: str) -> Encoded:
    return Encoded(f'{{"kind":"full","items":{items}}}')
