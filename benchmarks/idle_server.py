"""The floor: pygls with its text store bypassed and handlers that do nothing."""

from collections.abc import Generator
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method


class _NoStore(LanguageServerProtocol):
    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> Generator[Any, Any, None]:
        yield from ()


if __name__ == "__main__":
    server = LanguageServer("idle", "0", protocol_cls=_NoStore)
    server.feature(lsp.TEXT_DOCUMENT_DIAGNOSTIC)(lambda params: lsp.RelatedFullDocumentDiagnosticReport(items=[]))
    server.start_io()
