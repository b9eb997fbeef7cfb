"""Inlay hints."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.inlay_hints import hints_in
from axon_lsp.server.session import Session


def inlay_hints(session: Session, params: lsp.InlayHintParams) -> list[dict[str, Any]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    return [
        {
            "position": dict(zip(("line", "character"), view.line_and_column(hint.offset), strict=True)),
            "label": hint.label,
            "tooltip": {"kind": "markdown", "value": hint.tooltip},
            "paddingLeft": True,
        }
        for hint in hints_in(view.file, *view.span(params.range))
    ]
