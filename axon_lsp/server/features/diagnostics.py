"""Pull diagnostics."""

from lsprotocol import types as lsp

from axon_lsp.server.diagnostics import to_json
from axon_lsp.server.session import Session
from axon_lsp.workspace import disk
from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.source_file import SourceFile


def pull(session: Session, params: lsp.DocumentDiagnosticParams) -> object:
    buffer = session.buffer(params.text_document.uri)
    if buffer and not session.client.supports("workspace.diagnostics.refreshSupport") and _has_cases(buffer.file):
        return _once_judged(session, params, buffer.file)
    return _answer(session, params)


def _has_cases(file: SourceFile) -> bool:
    return file.cases_path is not None and disk.stamp(file.cases_path) is not None


async def _once_judged(session: Session, params: lsp.DocumentDiagnosticParams, file: SourceFile) -> object:
    """This client cannot be told to ask again, so a verdict that came after the reply would stay stale."""
    revision = file.analysis.revision
    await session.judge.review(file, give_up=lambda: file.analysis.revision != revision or not file.is_open)
    return _answer(session, params)


def _answer(session: Session, params: lsp.DocumentDiagnosticParams) -> object:
    buffer = session.buffer(params.text_document.uri)
    if buffer is None:
        view = session.view(params.text_document.uri)
        return {"kind": "full", "items": [to_json(view, found) for found in diagnostics(view.file)] if view else []}
    report = session.follow_up.report(buffer)
    report.delivered_id = report.result_id
    if params.previous_result_id == report.result_id:
        return {"kind": "unchanged", "resultId": report.result_id}
    return report.with_items("items", kind="full", resultId=report.result_id)
