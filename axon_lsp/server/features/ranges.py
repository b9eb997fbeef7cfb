"""Folding and selection ranges."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.ranges import folds, selections
from axon_lsp.server.session import Session


def folding_ranges(session: Session, params: lsp.FoldingRangeParams) -> list[dict[str, Any]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    return [
        {"startLine": first, "endLine": last, **({"kind": kind} if kind else {})}
        for first, last, kind in folds(view.file)
    ]


def selection_ranges(session: Session, params: lsp.SelectionRangeParams) -> list[dict[str, Any]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    chains = []
    for position in params.positions:
        chain: dict[str, Any] = {}
        for span in reversed(selections(view.file, view.offset(position))):
            chain = {"range": view.json_range(*span), **({"parent": chain} if chain else {})}
        chains.append(chain)
    return chains
