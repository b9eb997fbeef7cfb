"""Signature help."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.signature_help import signature_at
from axon_lsp.server.features.markup import markup
from axon_lsp.server.session import Session

_CAPABILITY = "textDocument.signatureHelp.signatureInformation"


def signature_help(session: Session, params: lsp.SignatureHelpParams) -> dict[str, Any] | None:
    view = session.view(params.text_document.uri)
    found = signature_at(view.file, view.offset(params.position)) if view else None
    if found is None:
        return None
    label = found.label
    # Clients disagree on the unit of an offset in a label, which matters only outside ASCII.
    by_offset = label.isascii() and session.client.supports(f"{_CAPABILITY}.parameterInformation.labelOffsetSupport")
    parameters = [{"label": [start, end] if by_offset else label[start:end]} for start, end in found.parameters]
    signature: dict[str, Any] = {"label": label, "parameters": parameters}
    if found.documentation:
        formats = session.client.listed(f"{_CAPABILITY}.documentationFormat")
        signature["documentation"] = markup(found.documentation, formats)
    return {"signatures": [signature], "activeSignature": 0, "activeParameter": found.active}
