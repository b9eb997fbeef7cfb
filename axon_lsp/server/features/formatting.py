"""Formatting of a document or a range."""

from lsprotocol import types as lsp

from axon_lsp.ide.formatting import formatter
from axon_lsp.server.session import Session

_WIDEST_INDENT = 16


def format_document(session: Session, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    return view.text_edits(formatter.format_document(view.file, _indent(params.options)))


def format_range(session: Session, params: lsp.DocumentRangeFormattingParams) -> list[lsp.TextEdit] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    return view.text_edits(formatter.format_range(view.file, *view.span(params.range), _indent(params.options)))


def _indent(options: lsp.FormattingOptions) -> str:
    return " " * min(options.tab_size, _WIDEST_INDENT) if options.insert_spaces else "\t"
