import json
import shutil
from pathlib import Path

import pytest

from axon_lsp.cli.main import main
from axon_lsp.runtime import load

FIXTURES = Path(__file__).parents[1] / "runtime/fixtures"


@pytest.fixture
def log(tmp_path, monkeypatch):
    """Three rows of format 1, from 25 December 2026, and two new ones."""
    monkeypatch.delenv("AXON_AUDIT_KEY", raising=False)
    path = Path(shutil.copy(FIXTURES / "format1.audit.jsonl", tmp_path))
    (tmp_path / "p.axon").write_text("anchor New { require: legal_basis_present reject: [pii_exposed] }")
    stack = load(tmp_path / "p.axon", audit_log=path).stack(anchors=["New"])
    stack.judge("SSN 536-90-4399", accesses=[], request_id="r-1")
    stack.judge("Hi", request_id="r-2")
    return path


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("", [1, 2, 3, 4, 5]),
        ("--anchor NoPii", [1, 2]),
        ("--rule pii_exposed", [1, 4]),
        ("--rule pii_exposed --anchor New", [4]),
        ("--verdict unsatisfiable", [5]),
        ("--request r-1", [4]),
        ("--since 2026-12-25 --until 2026-12-25", [1, 2, 3]),
        ("--since 2026-12-25T20:15:06+01:00 --until 2026-12-25T19:15:06.003", [2]),
        ("--anchor Other", []),
    ],
)
def test_the_rows_that_match_are_printed_as_stored(log, capsys, options, rows):
    assert main(["audit", "list", str(log), *options.split(), "--format", "json"]) == 0
    stored = log.read_text().splitlines()
    assert capsys.readouterr() == ("".join(f"{stored[row - 1]}\n" for row in rows), "")


def test_a_broken_chain_is_listed_and_said_to_be_broken(log, capsys):
    rows = [json.loads(line) for line in log.read_text().splitlines()]
    rows[1] |= {"anchor": "\x1b[2J", "violations": 7, "action": [], "time": None}
    log.write_text("".join(f"{json.dumps(row)}\n" for row in rows) + "junk\n")
    assert main(["audit", "list", str(log)]) == 1
    out, err = capsys.readouterr()
    assert ("5 rows listed" in out, "\x1b" in out, "the chain is broken: Row 2 was edited" in err) == (
        True,
        False,
        True,
    )


def test_a_keyed_log_is_listed_without_its_key_and_said_to_be_unverified(capsys, monkeypatch):
    monkeypatch.delenv("AXON_AUDIT_KEY", raising=False)
    assert main(["audit", "list", str(FIXTURES / "format1.keyed.audit.jsonl")]) == 0
    out, err = capsys.readouterr()
    assert ("3 rows listed" in out, "not verified" in err) == (True, True)


def test_a_log_that_was_emptied_is_said_to_be_broken(log, capsys):
    log.write_text("")
    assert (main(["audit", "list", str(log)]), "the tail was cut" in capsys.readouterr().err) == (1, True)
