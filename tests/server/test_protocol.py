"""The wire itself, with messages that pytest-lsp's client would refuse to send."""

import json
import os
import select
import subprocess
import sys

import pytest

from axon_lsp.server.framing import read_bodies
from axon_lsp.server.methods import REQUESTS

URI = "untitled:a"
DOCUMENT = {"textDocument": {"uri": URI}}
SERVER = [sys.executable, "-m", "axon_lsp", "--stdio"]


class Wire:
    def __init__(self, command=SERVER):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self._bodies = read_bodies(self.process.stdout)
        self.unasked = []

    def write(self, *messages, header="Content-Length"):
        for message in messages:
            body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
            self.process.stdin.write(f"{header}: {len(body)}\r\n\r\n".encode() + body)
        self.process.stdin.flush()

    def reply(self):
        for body in self._bodies:
            if "method" not in (message := json.loads(body)):
                return message
            self.unasked.append(message)
        raise AssertionError("The server closed its output.")

    def asked(self, method):
        """The server's first such request or notice."""
        while not (found := [message for message in self.unasked if message.get("method") == method]):
            self.unasked.append(json.loads(next(self._bodies)))
        return found[0]

    def ask(self, method, params=None):
        self.write({"id": 1, "method": method, "params": params})
        return self.reply()

    def start(self, text="anchor A { require: nope }", **params):
        self.ask("initialize", {"capabilities": {"textDocument": {"diagnostic": {}}}, **params})
        item = {"uri": URI, "languageId": "axon", "version": 1, "text": text}
        self.write({"method": "initialized"}, {"method": "textDocument/didOpen", "params": {"textDocument": item}})
        return self

    def codes(self):
        return [item["code"] for item in self.ask("textDocument/diagnostic", DOCUMENT)["result"]["items"]]


@pytest.fixture
def connect():
    wires = []
    yield lambda *command: wires.append(Wire(*command)) or wires[-1]
    for wire in wires:
        wire.process.kill()
        wire.process.communicate()


def test_the_life_cycle_is_kept(connect):
    wire = connect()
    assert wire.ask("textDocument/diagnostic", DOCUMENT)["error"]["code"] == -32002
    assert wire.start().ask("initialize", {"capabilities": {}})["error"]["code"] == -32600
    assert wire.ask("shutdown") == {"jsonrpc": "2.0", "id": 1, "result": None}
    assert wire.ask("textDocument/diagnostic", DOCUMENT)["error"]["code"] == -32600
    wire.write({"method": "exit"})
    assert wire.process.wait(30) == 0


@pytest.mark.parametrize(
    "leave", [lambda wire: wire.write({"method": "exit"}), lambda wire: wire.process.stdin.close()]
)
def test_leaving_without_shutdown_is_status_1(leave):
    wire = Wire().start()
    with wire.process:
        leave(wire)
        assert wire.process.wait(30) == 1


def test_the_server_ends_with_its_editor_even_if_the_pipe_stays_open(connect):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        wire = connect().start(processId=editor.pid)
        assert wire.codes()
        assert wire.codes()
        editor.kill()
        assert wire.process.wait(30) == 1


DYING_EDITOR = """
import json, os, subprocess, sys
server = subprocess.Popen(sys.argv[2:], stdin=int(sys.argv[1]), stdout=subprocess.PIPE)
body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"processId": os.getpid()}})
print(server.pid, f"Content-Length: {len(body)}\\r\\n\\r\\n{body}", end="", flush=True)
os.close(1)
server.stdout.readline()
"""


def test_the_server_ends_with_an_editor_that_dies_as_soon_as_it_has_the_reply():
    reader, writer = os.pipe()
    command = [sys.executable, "-c", DYING_EDITOR, str(reader), *SERVER]
    with subprocess.Popen(command, pass_fds=[reader], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as editor:
        try:
            _, _, message = editor.stdout.read().partition(b" ")
            os.write(writer, message)
            # The server shares this stream, so it ends only when the server does.
            assert select.select([editor.stderr], [], [], 30)[0]
            assert editor.stderr.read() == b""
        finally:
            os.close(reader)
            os.close(writer)


def test_a_refused_progress_bar_is_not_shown_and_no_request_has_null_params(connect, tmp_path):
    for number in range(60):
        (tmp_path / f"{number}.axon").write_text("")
    (tmp_path / "a.cases.toml").touch()
    wire = connect()
    capabilities = {"window": {"workDoneProgress": True}, "workspace": {"codeLens": {"refreshSupport": True}}}
    wire.start(capabilities=capabilities, rootUri=tmp_path.as_uri())
    item = {"uri": (tmp_path / "a.axon").as_uri(), "languageId": "axon", "version": 1, "text": ""}
    wire.write({"method": "textDocument/didOpen", "params": {"textDocument": item}})
    create = wire.asked("window/workDoneProgress/create")
    wire.write({"id": create["id"], "error": {"code": -32603, "message": "No."}})
    assert "params" not in wire.asked("workspace/codeLens/refresh")
    wire.ask("workspace/symbol", {"query": ""})
    assert "$/progress" not in [message["method"] for message in wire.unasked]


def test_every_fault_gets_its_reply_and_the_server_goes_on_without_a_pop_up(connect):
    wire = connect().start(processId=2**31 - 2)
    for message, code in [
        (b"{not json", -32700),
        (b"\xff\xfe", -32700),
        (b"[" * 100_000, -32700),
        (b"[]", -32600),
        ({"id": 1, "method": 7}, -32600),
        ({"id": [1], "method": "shutdown"}, -32600),
        ({"id": "x", "method": "axon/unknown"}, -32601),
        ({"id": 1, "method": "$/unknown"}, -32601),
        ({"id": 1, "method": "textDocument/hover", "params": DOCUMENT | {"position": {"line": -1}}}, -32602),
        ({"id": 1, "method": "workspace/executeCommand", "params": {"command": "nope"}}, -32602),
        *(({"id": 1, "method": m, "params": p}, -32602) for m in REQUESTS for p in (None, [], {"x": {"jsonrpc": 1}})),
    ]:
        wire.write(message)
        error = wire.reply()["error"]
        assert (message, error["code"]) == (message, code)
        assert "Traceback" not in json.dumps(error)
    wire.write({"method": "textDocument/didChange"}, {"method": "$/cancelRequest"}, {"id": "none", "result": 1})
    wire.write({"id": 1, "method": "textDocument/diagnostic", "params": DOCUMENT}, header="content-length")
    assert wire.reply()["result"]["items"][0]["code"] == "unknown-catalog-value"
    assert wire.unasked == []


def test_a_cancelled_request_is_answered_once(connect):
    wire = connect().start()
    change = {"textDocument": {"uri": URI, "version": 2}, "contentChanges": [{"text": "anchor B {}"}]}
    wire.write(
        {"method": "textDocument/didChange", "params": change},
        {"id": 7, "method": "textDocument/codeLens", "params": DOCUMENT},
        {"method": "$/cancelRequest", "params": {"id": 7}},
    )
    reply = wire.reply()
    assert (reply["id"], reply["error"]["code"]) == (7, -32800)
    assert wire.codes() == ["missing-field"]


FAULTY_SERVER = """
from axon_lsp.analysis.checks import missing_field
from axon_lsp.server.features import diagnostics, lenses
from axon_lsp.server.main import serve

missing_field.CODE.check("anchor")(lambda node, scope: print("stray") or 1 / 0)
lenses.code_lenses = lambda session, params: {1, 2}
serve()
"""


def test_a_bug_is_logged_and_costs_only_its_own_check_or_feature(connect):
    wire = connect([sys.executable, "-c", FAULTY_SERVER]).start()
    assert wire.ask("textDocument/codeLens", DOCUMENT)["error"] == {
        "code": -32603,
        "message": "axon-lsp failed on this request. The server's log has the details.",
    }
    assert wire.codes() == ["unknown-catalog-value"]
    wire.write({"method": "exit"})
    assert b"ZeroDivisionError" in wire.process.stderr.read()


def test_neither_the_grammar_nor_the_runtime_is_loaded_before_initialize():
    probe = "import sys, axon_lsp.cli.main, axon_lsp.server.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    assert loaded.isdisjoint({"parsimonious", "rapidfuzz", "phonenumbers", "wordfreq", "axon_lsp.runtime"})


STUCK_SERVER = """
import threading
from axon_lsp.ide.dry_run.saved_cases import CaseRun
from axon_lsp.server.features import lenses
from axon_lsp.server.main import serve

CaseRun.parse = lambda self: threading.Event().wait()
lenses._PATIENCE_SECONDS = 0.1
serve()
"""


def test_cases_that_never_finish_hold_up_neither_the_lens_nor_a_keystroke_nor_the_exit(connect, tmp_path):
    (tmp_path / "a.axon").write_text("anchor A { require: deterministic }")
    (tmp_path / "a.cases.toml").touch()
    wire = connect([sys.executable, "-c", STUCK_SERVER])
    wire.start(capabilities={"workspace": {"codeLens": {"refreshSupport": True}}})
    [lens] = wire.ask("textDocument/codeLens", {"textDocument": {"uri": (tmp_path / "a.axon").as_uri()}})["result"]
    assert lens["command"]["title"].startswith("Dry run")
    assert wire.codes() == ["unknown-catalog-value"]
    wire.write({"method": "exit"})
    assert wire.process.wait(30) == 1


ENDLESS_SERVER = """
import sys
from axon_lsp.runtime.rules.require import deterministic
from axon_lsp.server.main import serve

def judge(subject, judge=deterministic.judge):
    while subject.emission.text == "endless":
        try:
            print("begun", file=sys.stderr, flush=True)
            while True:
                sum(range(100))
        except Exception:
            pass
    return judge(subject)

deterministic.judge = judge
serve()
"""


def test_a_cancelled_dry_run_stops(connect):
    def dry_run(output):
        case = {"anchors": ["A"], "output": output, "samples": [output]}
        return {"command": "axon.dryRunAnchor", "arguments": [{"uri": URI, "case": case}]}

    wire = connect([sys.executable, "-c", ENDLESS_SERVER]).start("anchor A { require: deterministic }")
    for number in range(2, 7):
        wire.write({"id": number, "method": "workspace/executeCommand", "params": dry_run("endless")})
        assert wire.process.stderr.readline() == b"begun\n"
        wire.write({"method": "$/cancelRequest", "params": {"id": number}})
        assert wire.reply()["error"]["code"] == -32800
        assert wire.ask("workspace/executeCommand", dry_run("short"))["result"]["outcome"] == "accepted"


BUSY_SERVER = """
from axon_lsp.server import main
from axon_lsp.server.features import hover

def spin(session, params):
    while True:
        pass

hover.hover, main._GRACE_SECONDS = spin, 0.1
main.serve()
"""


def test_a_busy_server_ends_when_its_input_does():
    wire = Wire([sys.executable, "-c", BUSY_SERVER]).start()
    wire.write(
        {"id": 2, "method": "textDocument/hover", "params": DOCUMENT | {"position": {"line": 0, "character": 0}}}
    )
    wire.process.stdin.close()
    with wire.process:
        try:
            assert wire.process.wait(30) == 1
        finally:
            wire.process.kill()
