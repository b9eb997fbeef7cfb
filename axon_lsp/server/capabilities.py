"""The reply to `initialize`, as plain JSON: building lsprotocol's converters for it would double the start-up."""

from typing import Any

from axon_lsp import __version__
from axon_lsp.ide.token_legend import TOKEN_MODIFIERS, TOKEN_TYPES
from axon_lsp.server.client import Client

DRY_RUN = "axon.dryRunAnchor"
TARGETS = "axon.internal.targets"
PREVIEW = "axon.internal.preview"
LIST_CASES = "axon.internal.listCases"
RUN_CASES = "axon.internal.runCases"
SAVE_CASE = "axon.internal.saveCase"
SHOW_CASES = "axon.internal.showCases"

_INCREMENTAL = 2


def initialize_result(client: Client) -> dict[str, Any]:
    capabilities: dict[str, Any] = {
        "positionEncoding": client.encoding,
        "textDocumentSync": {"openClose": True, "change": _INCREMENTAL, "save": {"includeText": False}},
        "diagnosticProvider": {"identifier": "axon", "interFileDependencies": True, "workspaceDiagnostics": False},
        "completionProvider": {"triggerCharacters": [":", "[", ",", ".", " "]},
        "hoverProvider": True,
        "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
        "inlayHintProvider": True,
        "definitionProvider": True,
        "referencesProvider": True,
        "documentHighlightProvider": True,
        "renameProvider": {"prepareProvider": True} if client.supports("textDocument.rename.prepareSupport") else True,
        "documentSymbolProvider": True,
        "workspaceSymbolProvider": True,
        "foldingRangeProvider": True,
        "selectionRangeProvider": True,
        "semanticTokensProvider": {
            "legend": {"tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS},
            "full": True,
            "range": True,
        },
        "codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll"]},
        "documentFormattingProvider": True,
        "documentRangeFormattingProvider": True,
        "codeLensProvider": {"resolveProvider": False},
        "executeCommandProvider": {
            "commands": [DRY_RUN, TARGETS, PREVIEW, LIST_CASES, RUN_CASES, SAVE_CASE, SHOW_CASES]
        },
        "workspace": {"workspaceFolders": {"supported": True, "changeNotifications": True}},
    }
    return {"capabilities": capabilities, "serverInfo": {"name": "axon-lsp", "version": __version__}}
