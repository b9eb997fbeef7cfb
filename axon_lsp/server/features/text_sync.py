"""The editor's text. We keep it ourselves: pygls's store breaks lines where LSP does not."""

from pathlib import Path

from lsprotocol import types as lsp

from axon_lsp.ide.segment_cache import forget_segments
from axon_lsp.server.session import Buffer, Session, is_toml
from axon_lsp.server.uris import path_of
from axon_lsp.server.view import View
from axon_lsp.workspace.config import FILE_NAME
from axon_lsp.workspace.source_file import is_companion


def did_open(session: Session, params: lsp.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    path = path_of(document.uri)
    if path and is_toml(path):
        if is_companion(path):
            session.workspace.unsaved[path], session.other_uris[path] = document.text, document.uri
            _companion_changed(session, path)
        return
    if earlier := session.buffer(document.uri):
        _close(session, earlier)
    file = session.workspace.open(path, document.text)
    buffer = session.buffers[document.uri] = Buffer(document.uri, file, document.version)
    session.problems.came_or_went(file)
    session.follow_up.changed(buffer)


def did_change(session: Session, params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if buffer := session.buffer(uri):
        buffer.version, buffer.was_edited = params.text_document.version, True
        session.problems.before_edit(buffer.file)
        for change in params.content_changes:
            _change_program(session, buffer, change)
        session.follow_up.changed(buffer)
    elif (path := path_of(uri)) in session.workspace.unsaved:
        for change in params.content_changes:
            _change_companion(session, path, change)
        _companion_changed(session, path)


def _companion_changed(session: Session, path: Path) -> None:
    session.problems.companion_changed(path)
    if path.name == FILE_NAME:
        session.problems.all_changed()
    session.follow_up.changed()


def _change_program(session: Session, buffer: Buffer, change: lsp.TextDocumentContentChangeEvent) -> None:
    analysis, report = buffer.file.analysis, buffer.report
    if isinstance(change, lsp.TextDocumentContentChangeWholeDocument):
        report.note_lines_moved()
        analysis.set_text(change.text)
        return
    view = View(buffer.uri, buffer.file, session.client.encoding)
    start, end = view.span(change.range)
    line_count, (first, _), (last, _) = view.lines.line_count, view.lines.position(start), view.lines.position(end)
    analysis.edit(start, end, change.text)
    if first == last and line_count == view.lines.line_count and "\n" not in change.text and "\r" not in change.text:
        report.note_edit_within(first)
    else:
        report.note_lines_moved()


def _change_companion(session: Session, path: Path, change: lsp.TextDocumentContentChangeEvent) -> None:
    text = session.workspace.unsaved[path]
    is_whole = isinstance(change, lsp.TextDocumentContentChangeWholeDocument)
    start, end = (0, len(text)) if is_whole else session.view_of_text(path, text).span(change.range)  # type: ignore[union-attr]
    session.workspace.unsaved[path] = text[:start] + change.text + text[end:]


def did_save(session: Session, params: lsp.DidSaveTextDocumentParams) -> None:
    if buffer := session.buffer(params.text_document.uri):
        session.workspace.note_saved(buffer.file)
        if buffer.file.path not in session.indexer.listing.programs:
            session.indexer.start()
    session.follow_up.changed()


def did_close(session: Session, params: lsp.DidCloseTextDocumentParams) -> None:
    if buffer := session.buffer(params.text_document.uri):
        _close(session, buffer)
    elif (path := path_of(params.text_document.uri)) in session.workspace.unsaved:
        del session.workspace.unsaved[path], session.other_uris[path]
        session.publisher.note_closed(path)
        _companion_changed(session, path)


def _close(session: Session, buffer: Buffer) -> None:
    del session.buffers[buffer.uri]
    session.workspace.close(buffer.file)
    session.problems.came_or_went(buffer.file)
    session.judge.forget(buffer.file)
    forget_segments(buffer.file.analysis)
    session.follow_up.closed(buffer)
