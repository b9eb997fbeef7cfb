"""The editor at the other end: what it can do, and the messages that we send it."""

from collections.abc import Awaitable
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.protocol import JsonRPCProtocol

from axon_lsp.server.uris import path_of

_ENCODINGS = ("utf-8", "utf-16", "utf-32")


def _lookup(value: Any, dotted: str) -> Any:
    for key in dotted.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


class Client:
    """Reads `initialize` as plain JSON, so that a capability from a later LSP, or an odd one, costs nothing."""

    REFUSED = object()

    def __init__(self, protocol: JsonRPCProtocol, params: dict[str, Any]) -> None:
        self._protocol = protocol
        self._params = params
        offered = self.listed("general.positionEncodings")
        self.encoding: str = next((encoding for encoding in offered if encoding in _ENCODINGS), "utf-16")
        self.pulls_diagnostics = self.supports("textDocument.diagnostic")
        self.takes_actions = self.supports("textDocument.codeAction.codeActionLiteralSupport")
        self.applies_edits = self.supports("workspace.applyEdit")
        self.watches_files = self.supports("workspace.didChangeWatchedFiles.dynamicRegistration")
        self.dry_run_command = _lookup(params, "initializationOptions.dryRunCommand")
        """An AXON plugin's own command, which the "Dry run" lens calls."""
        self.replay_command = _lookup(params, "initializationOptions.replayCommand")
        host_command = _lookup(params, "initializationOptions.hostCommand")
        self.host_command = host_command if isinstance(host_command, str) else None
        """What a user runs to choose a host file, as they see it written. It is only ever quoted in messages."""
        name = str(_lookup(params, "clientInfo.name") or "Visual Studio Code")
        is_vs_code = name.startswith("Visual Studio Code") or self.capability("general.markdown.parser") == "marked"
        self.suggest_command = _lookup(params, "initializationOptions.suggestCommand") or (
            "editor.action.triggerSuggest" if is_vs_code else None
        )
        """Opens the list of completions. LSP has no such command, and other editors complain of VS Code's."""

    def capability(self, dotted: str) -> Any:
        """Such as `textDocument.hover.contentFormat`; None if the client did not give it."""
        return _lookup(self._params.get("capabilities"), dotted)

    def supports(self, dotted: str) -> bool:
        return self.capability(dotted) not in (None, False)

    def listed(self, dotted: str) -> list[Any]:
        values = self.capability(dotted)
        return values if isinstance(values, list) else []

    def folders(self) -> list[Path]:
        given = self._params.get("workspaceFolders")
        uris = [_lookup(folder, "uri") for folder in given] if given and isinstance(given, list) else []
        uris = uris or [self._params.get("rootUri")]
        return [path for uri in uris if isinstance(uri, str) and (path := path_of(uri))]

    def notify(self, method: str, params: object) -> None:
        self._protocol._send_data({"jsonrpc": "2.0", "method": method, "params": params})

    def request(self, method: str, params: object = None) -> Awaitable[Any]:
        """Sent at once, whether awaited or not. The answer is plain JSON, or `REFUSED`."""
        answer: Awaitable[Any] = self._protocol.send_request_async(method, params)
        return answer

    async def apply_edit(self, label: str, edit: object) -> bool:
        """Whether the editor made it."""
        params = {"label": label, "edit": edit}
        answer = await self.request(lsp.WORKSPACE_APPLY_EDIT, params) if self.applies_edits else None
        return isinstance(answer, dict) and bool(answer.get("applied"))

    def show_message(self, kind: lsp.MessageType, text: str) -> None:
        # VS Code turns `[a](command:b)` in a message into a link that runs a command.
        self.notify(lsp.WINDOW_SHOW_MESSAGE, {"type": kind, "message": text.replace("](", "] (")})
