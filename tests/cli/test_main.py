import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from axon_lsp import __version__
from axon_lsp.cli import audit
from axon_lsp.cli.main import COMMANDS, build_parser, main
from axon_lsp.cli.terminal import Paint, display_width, safe

POLICY = "anchor A { require: legal_basis_present reject: [pii_exposed] }"


def test_version_loads_nothing_else():
    shown = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "axon_lsp", "--version"], capture_output=True, text=True
    )
    assert (shown.returncode, shown.stdout) == (0, f"axon-lsp {__version__}\n")
    assert "axon_lsp.runtime" not in shown.stderr
    assert "pygls" not in shown.stderr


@pytest.mark.parametrize("argv", [[], ["--stdio"], ["--stdio", "--clientProcessId=42"], ["--clientProcessId", "42"]])
def test_with_no_command_it_serves(monkeypatch, argv):
    monkeypatch.setitem(sys.modules, "axon_lsp.server.main", SimpleNamespace(serve=lambda: 7))
    assert main(argv) == 7


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(capsys, command):
    with pytest.raises(SystemExit) as stop:
        build_parser([command]).parse_args([command, "--help"])
    assert (stop.value.code, f"usage: axon-lsp {command}" in capsys.readouterr().out) == (0, True)


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (PermissionError(13, "Permission denied", "a\nb"), 2, "error: a\\nb: Permission denied.\n"),
        (KeyError("x"), 2, "error: internal error: KeyError: 'x'. Set AXON_LSP_DEBUG=1 to see where.\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_failure_is_one_line_and_never_a_verdict(monkeypatch, capsys, error, status, said):
    def fail(args):
        raise error

    monkeypatch.delenv("AXON_LSP_DEBUG", raising=False)
    monkeypatch.setattr(audit, "run", fail)
    assert (main(["audit", "verify", "log"]), capsys.readouterr().err) == (status, said)


def test_a_closed_pipe_gives_no_traceback(tmp_path):
    (tmp_path / "p.axon").write_text(POLICY)
    (tmp_path / "c.jsonl").write_text('{"anchors": ["A"], "output": "x"}\n' * 2000)
    command = [sys.executable, "-m", "axon_lsp", "dry-run", "p.axon", "--cases", "c.jsonl", "--format", "json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_an_ascii_terminal_gets_escapes_with_the_carets_in_place(tmp_path):
    (tmp_path / "p.axon").write_text(POLICY)
    command = [sys.executable, "-m", "axon_lsp", "dry-run", "p.axon", "--anchor", "A"]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii", "NO_COLOR": "1"}
    shown = subprocess.run(
        command, cwd=tmp_path, env=environment, input="é kim@example.com".encode(), capture_output=True
    )
    assert b"| \\xe9 kim@example.com\n      |      ^^^^^^^^^^^^^^^\n" in shown.stdout.replace(b"\r", b"")


def test_users_text_is_harmless_and_measured_in_columns():
    assert safe("a\x1b[2J\r\u202eb\x9b") == "a\\x1b[2J\\r\\u202eb\\x9b"
    assert display_width("日本e\u0301😀") == 7


@pytest.mark.parametrize(("tty", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)])
def test_colour_only_on_a_terminal_that_wants_it(monkeypatch, tty, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    assert Paint.for_stream(SimpleNamespace(isatty=lambda: tty))("x", "red") == (
        "\x1b[31mx\x1b[0m" if coloured else "x"
    )


def test_a_closed_standard_output_leaves_the_exit_status(tmp_path, monkeypatch):
    (tmp_path / "a.axon").write_text("anchor A { require: nope }")
    monkeypatch.setattr("sys.stdout", None)
    assert main(["check", str(tmp_path)]) == 1
