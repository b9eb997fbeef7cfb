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
GUARDS = "axon.internal.guards"
APPLY_FIX = "axon.internal.applyFix"
HOST_CHOICES = "axon.internal.hostChoices"
REPLAY = "axon.internal.replay"
LOG_LINE = "axon.internal.logLine"

_COMMANDS = (
    DRY_RUN,
    TARGETS,
    PREVIEW,
    LIST_CASES,
    RUN_CASES,
    SAVE_CASE,
    SHOW_CASES,
    GUARDS,
    APPLY_FIX,
    HOST_CHOICES,
    REPLAY,
    LOG_LINE,
)
_INCREMENTAL = 2
_MOVABLE = {
    "filters": [
        {"scheme": "file", "pattern": {"glob": "**/*.axon", "matches": "file"}},
        {"scheme": "file", "pattern": {"glob": "**/*.{toml,jsonl,txt,text,md,markdown}", "matches": "file"}},
        {"scheme": "file", "pattern": {"glob": "**/*", "matches": "folder"}},
    ]
}
_DIAGNOSTICS = {"identifier": "axon", "interFileDependencies": True, "workspaceDiagnostics": False}


def initialize_result(client: Client) -> dict[str, Any]:
    capabilities: dict[str, Any] = {
        "positionEncoding": client.encoding,
        "textDocumentSync": {"openClose": True, "change": _INCREMENTAL, "save": {"includeText": False}},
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
        "codeActionProvider": {"codeActionKinds": ["quickfix", "source.fixAll"]} if client.takes_actions else True,
        "documentFormattingProvider": True,
        "documentRangeFormattingProvider": True,
        "codeLensProvider": {"resolveProvider": False},
        "executeCommandProvider": {"commands": _COMMANDS},
        "workspace": {
            "workspaceFolders": {"supported": True, "changeNotifications": True},
            "fileOperations": {"willRename": _MOVABLE, "didRename": _MOVABLE},
        },
    }
    # Neovim pulls from any server that offers it, even when told to declare otherwise, and would show each twice.
    if client.pulls_diagnostics:
        capabilities["diagnosticProvider"] = _DIAGNOSTICS
    return {"capabilities": capabilities, "serverInfo": {"name": "axon-lsp", "version": __version__}}
