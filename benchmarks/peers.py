"""The servers that are timed, and a client with nothing between it and the pipe."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from axon_lsp.server.framing import read_bodies

_JSON_SERVER = Path(__file__).parent.parent / ".tools/json-server/node_modules/.bin/vscode-json-language-server"

AXON = (sys.executable, "-m", "axon_lsp", "--stdio")
IDLE = (sys.executable, "-m", "benchmarks.idle_server")
JSON = (str(_JSON_SERVER), "--stdio")

_CAPABILITIES = {
    "textDocument": {"diagnostic": {}, "completion": {"completionItem": {"snippetSupport": True}}},
    "workspace": {"diagnostics": {"refreshSupport": True}, "workspaceEdit": {"documentChanges": True}},
    "window": {"workDoneProgress": True},
}


class Peer:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self._process, self._input = process, process.stdin
        self._bodies = read_bodies(process.stdout)
        self._count = 0
        self.startup = 0.0
        self.notices: list[dict[str, Any]] = []

    def _write(self, **message: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._input.flush()

    def notify(self, method: str, params: object) -> None:
        self._write(method=method, params=params)

    def begin(self, method: str, params: object) -> int:
        """A request whose answer is not waited for. Returns its id."""
        self._count += 1
        self._write(id=self._count, method=method, params=params)
        return self._count

    def ask(self, method: str, params: object) -> Any:
        request = self.begin(method, params)
        for message in map(json.loads, self._bodies):
            if "method" not in message:
                if message["id"] != request:
                    continue
                if "error" in message:
                    raise RuntimeError(f"{method}: {message['error']}")
                return message["result"]
            self.notices.append(message)
            if "id" in message:
                self._write(id=message["id"], result=None)
        raise RuntimeError("The server ended.")

    def open(self, uri: str, text: str) -> None:
        item = {"uri": uri, "languageId": uri.rpartition(".")[2], "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def edit(self, uri: str, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        change = {"range": {"start": position(*start), "end": position(*end)}, "text": text}
        document = {"uri": uri, "version": self._count + 1}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def diagnostics(self, uri: str) -> list[Any]:
        items: list[Any] = self.ask("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]
        return items

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status")
        if status.exists():
            return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
        return float(psutil.Process(self._process.pid).memory_info().rss) / 1e6


def position(line: int, column: int) -> dict[str, int]:
    return {"line": line, "character": column}


@contextmanager
def started(command: Sequence[str], folder: Path | None = None) -> Iterator[Peer]:
    began = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            peer = Peer(process)
            root = folder.as_uri() if folder else None
            peer.ask("initialize", {"processId": None, "rootUri": root, "capabilities": _CAPABILITIES})
            peer.startup = time.perf_counter() - began
            peer.notify("initialized", {})
            yield peer
        finally:
            process.kill()
