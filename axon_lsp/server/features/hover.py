"""Hover."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.hover.describe import describe
from axon_lsp.server.features.markup import markup
from axon_lsp.server.methods import Method
from axon_lsp.server.session import Session


def hover(session: Session, params: lsp.HoverParams) -> object:
    """It tells what guards what in other files too."""
    if session.indexer.is_worth_a_wait:
        return Method("hover", "from_files_read").after(session.indexer.briefly, session, params)
    return from_files_read(session, params)


def from_files_read(session: Session, params: lsp.HoverParams) -> dict[str, Any] | None:
    view = session.view(params.text_document.uri)
    note = describe(session.workspace, view.file, view.offset(params.position)) if view else None
    if view is None or note is None:
        return None
    formats = session.client.listed("textDocument.hover.contentFormat")
    return {"contents": markup(note.markdown, formats), "range": view.json_range(note.start, note.end)}
