"""Which function in `features/` answers which message.

A handler takes the `Session` and lsprotocol's params. It returns lsprotocol values or, where there are many, the same
as plain JSON, which is quicker; it may be a coroutine. To refuse, it raises a `JsonRpcException` such as `refusal()`.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

if TYPE_CHECKING:
    from axon_lsp.server.session import Session


def refusal(reason: str) -> JsonRpcException:
    """A request that is well formed and cannot be granted. Editors show the reason."""
    return JsonRpcException(reason, lsp.LSPErrorCodes.RequestFailed.value)


@dataclass(frozen=True)
class Method:
    module: str
    function: str
    needs_every_file: bool = False
    """The handler is called once the open folders are indexed."""
    takes_json: bool = False

    @cached_property
    def _handler(self) -> Callable[[Session, Any], Any]:
        module = import_module(f"axon_lsp.server.features.{self.module}")
        handler: Callable[[Session, Any], Any] = getattr(module, self.function)
        return handler

    def call(self, session: Session, params: Any) -> Any:
        if not self.needs_every_file:
            return self._handler(session, params)
        return self.after(session.indexer.complete, session, params)

    def after(self, wait: Callable[[], Awaitable[None]], session: Session, params: Any) -> Coroutine[Any, Any, Any]:
        uri = params.text_document.uri if hasattr(params, "text_document") else None
        return self._unless_edited(wait, session, params, uri, session.revision_of(uri))

    async def _unless_edited(
        self, wait: Callable[[], Awaitable[None]], session: Session, params: Any, uri: str | None, revision: int | None
    ) -> Any:
        await wait()
        if session.revision_of(uri) != revision:
            raise JsonRpcException("The file changed meanwhile.", lsp.LSPErrorCodes.ContentModified.value)
        return self._handler(session, params)


REQUESTS = {
    lsp.TEXT_DOCUMENT_DIAGNOSTIC: Method("diagnostics", "pull"),
    lsp.TEXT_DOCUMENT_COMPLETION: Method("completion", "completion"),
    lsp.TEXT_DOCUMENT_HOVER: Method("hover", "hover"),
    lsp.TEXT_DOCUMENT_SIGNATURE_HELP: Method("signature_help", "signature_help"),
    lsp.TEXT_DOCUMENT_INLAY_HINT: Method("inlay_hints", "inlay_hints"),
    lsp.TEXT_DOCUMENT_DEFINITION: Method("navigation", "definition"),
    lsp.TEXT_DOCUMENT_REFERENCES: Method("navigation", "references", needs_every_file=True),
    lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT: Method("navigation", "document_highlight"),
    lsp.TEXT_DOCUMENT_PREPARE_RENAME: Method("rename", "prepare_rename"),
    lsp.TEXT_DOCUMENT_RENAME: Method("rename", "rename", needs_every_file=True),
    lsp.WORKSPACE_WILL_RENAME_FILES: Method("moves", "will_rename", needs_every_file=True),
    lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL: Method("symbols", "document_symbols"),
    lsp.WORKSPACE_SYMBOL: Method("symbols", "workspace_symbols", needs_every_file=True),
    lsp.TEXT_DOCUMENT_FOLDING_RANGE: Method("ranges", "folding_ranges"),
    lsp.TEXT_DOCUMENT_SELECTION_RANGE: Method("ranges", "selection_ranges"),
    lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: Method("semantic_tokens", "full"),
    lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE: Method("semantic_tokens", "in_range"),
    lsp.TEXT_DOCUMENT_CODE_ACTION: Method("code_actions", "code_actions"),
    lsp.TEXT_DOCUMENT_FORMATTING: Method("formatting", "format_document"),
    lsp.TEXT_DOCUMENT_RANGE_FORMATTING: Method("formatting", "format_range"),
    lsp.TEXT_DOCUMENT_CODE_LENS: Method("lenses", "code_lenses"),
    lsp.WORKSPACE_EXECUTE_COMMAND: Method("commands", "execute", takes_json=True),
}

NOTIFICATIONS = {
    lsp.INITIALIZED: Method("folders", "initialized", takes_json=True),
    lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: Method("folders", "did_change_folders"),
    lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES: Method("folders", "did_change_files", takes_json=True),
    lsp.WORKSPACE_DID_RENAME_FILES: Method("folders", "did_rename_files", takes_json=True),
    lsp.TEXT_DOCUMENT_DID_OPEN: Method("text_sync", "did_open"),
    lsp.TEXT_DOCUMENT_DID_CHANGE: Method("text_sync", "did_change"),
    lsp.TEXT_DOCUMENT_DID_SAVE: Method("text_sync", "did_save"),
    lsp.TEXT_DOCUMENT_DID_CLOSE: Method("text_sync", "did_close"),
    "axon/setHosts": Method("hosts", "set_hosts", takes_json=True),
}
