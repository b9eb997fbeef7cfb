import json
import sys
import tracemalloc
from pathlib import Path

import pytest

from axon_lsp.cli.main import main

POLICY = """
persona Careful { confidence_threshold: 0.8 }
anchor Sure { require: confidence_floor }
anchor Backed { require: evidence_backed reject: [pii_exposed] unknown_response: "Unsure." }
anchor Gate { require: source_citation reject: [pii_exposed] enforce: on_input }
anchor Typo { require: source_citaton } // axon-lsp: ignore[unknown-catalog-value]
flow Ask(q: String) -> String { step S { ask: "x" } }
run Ask("q") as Careful constrained_by [Sure, Backed]
"""
FACT = "Refunds take 5 days."


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AXON_AUDIT_KEY", raising=False)
    Path("p.axon").write_text(POLICY)
    Path("logs/docs").mkdir(parents=True)
    Path("logs/docs/faq.md").write_text(FACT)

    def run(*options, stdin=b"", file="p.axon"):
        Path("stdin").write_bytes(stdin)
        with Path("stdin").open() as stream:
            monkeypatch.setattr(sys, "stdin", stream)
            return (main(["dry-run", file, *options]), *capsys.readouterr())

    return run


def test_a_run_with_evidence_and_an_inherited_floor(run):
    status, out, _ = run("--run", "Ask", "--text", FACT, "--evidence", "logs/docs", "--confidence", "0.8")
    assert (status, out.splitlines()[:3]) == (0, ["accepted", "The caller gets:", f"  | {FACT}"])
    assert "<- faq.md" in out
    status, out, _ = run("--run", "Ask", "--text", FACT, "--confidence", "0.79")
    assert (status, out.splitlines()[0]) == (1, "raised AnchorBreachError, by anchor Sure")


def test_text_on_stdin_keeps_its_line_ends_and_loses_its_bom(run):
    options = ("--anchor", "Sure", "--persona", "Careful", "--format", "json")
    status, out, err = run(*options, stdin="\ufeffcafé\r\nConfidence: 0.9\r\n".encode())
    assert (status, json.loads(out)["text"], err) == (0, "café\r\nConfidence: 0.9\r\n", "")


def test_an_input_alone_is_enough_for_on_input(run):
    assert run("--anchor", "Gate", "--input", "How are you?")[0] == 0
    assert run("--anchor", "Gate", "--input", "Mail kim@example.com?")[0] == 1


def test_a_case_comes_inline_from_a_file_or_on_stdin(run):
    case = {"anchors": ["Backed"], "output": FACT, "evidence": "logs/docs"}
    Path("logs/case.json").write_text(json.dumps({**case, "evidence": "docs"}, indent=2))
    assert run("--case", json.dumps(case))[0] == 0
    assert run("--case", "-", stdin=json.dumps(case).encode())[0] == 0
    assert run("--case", "logs/case.json")[0] == 0
    assert run("--case", json.dumps({**case, "output": "Mail kim@example.com. " * 20}))[0] == 1


@pytest.mark.parametrize(
    ("options", "stdin", "message"),
    [
        ([], b"x", "Its anchors are Sure, Backed"),
        (["--anchor", "Sur"], b"", "Did you mean `Sure`?"),
        (["--anchor", "Typo", "--text", "Hello"], b"", "source_citaton"),
        (["--anchor", "Sure"], b"", "no text to judge"),
        (["--anchor", "Sure"], b"caf\xe9", "not UTF-8"),
        (["--anchor", "Sure", "--text", "x", "--confidence", "nan"], b"", "`confidence`"),
        (["--anchor", "Sure", "--text", "x", "--evidence", "gone"], b"", "cannot read"),
        (["--anchor", "Sure", "--text", "x", "--audit-log", "logs"], b"", "Cannot write the audit log"),
        (["--case", "{'a': 1}"], b"", "Not valid JSON"),
        (["--case", "[]"], b"", "A case must be an object"),
    ],
)
def test_a_refusal_is_status_2_and_no_verdict(run, options, stdin, message):
    status, out, err = run(*options, stdin=stdin)
    assert (status, out, message in err, err.count("\n")) == (2, "", True, 1)
    status, out, _ = run(*options, "--format", "json", stdin=stdin)
    assert (status, list(json.loads(out))) == (2, ["error", "line"])


def test_missing_or_empty_files_are_named(run):
    assert "gone.axon" in run("--anchor", "A", "--text", "x", file="gone.axon")[2]
    assert run("--cases", "gone.jsonl") == (2, "", "error: gone.jsonl: No such file or directory.\n")
    assert run("--cases", "-", "--run", "Asc", stdin=b"{}\n{}")[2].endswith("Did you mean `Ask`?\n")
    assert run("--cases", "-", stdin=b"\n") == (2, "", "error: Standard input has no cases.\n")


def write_cases(*lines):
    encoded = [line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines]
    Path("logs/c.jsonl").write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(encoded))


def test_cases_go_on_past_bad_lines_and_log_in_order(run):
    good = {"anchors": ["Backed"], "output": FACT, "evidence": "docs"}
    write_cases(good, b"", b"{oops", b"\xff", {**good, "ouput": 1}, {**good, "evidence": []})
    status, out, err = run("--cases", "logs/c.jsonl", "--format", "json", "--audit-log", "audit.jsonl")
    results = [json.loads(line) for line in out.splitlines()]
    assert [result.get("outcome") or result["line"] for result in results] == ["accepted", 3, 4, 5, "unknown_response"]
    logged = [json.loads(line) for line in Path("audit.jsonl").read_text().splitlines()]
    assert logged == [row for result in results for row in result.get("audit", [])]
    assert (status, err.splitlines()[-1]) == (2, "5 cases: 1 accepted, 1 unknown_response, 3 refused")
    assert main(["audit", "verify", "audit.jsonl"]) == 0


def test_options_fill_in_bare_outputs_and_the_summary_counts_by_rule(run):
    write_cases({"output": FACT}, {"name": "leak", "output": "Mail kim@example.com?"})
    status, out, _ = run("--cases", "logs/c.jsonl", "--anchor", "Backed", "--evidence", "logs/docs")
    assert (status, out.splitlines()[0]) == (1, "line 2 (leak): raised AnchorBreachError, by anchor Backed")
    assert ["Backed", "pii_exposed", "1", "1", "0", "0"] in [line.split() for line in out.splitlines()]


def test_a_logs_own_keys_are_named_once_and_change_no_verdict(run):
    write_cases({"id": 1, "time": "09:00", "output": FACT}, {"id": 2, "good": False, "output": "Refunds take 9 days."})
    status, out, _ = run("--cases", "logs/c.jsonl", "--anchor", "Backed", "--evidence", "logs/docs")
    note = "note: Keys that are no field of a case were ignored: `id`, `time` and `good`."
    assert (status, out.splitlines()[-2:]) == (1, [note, "2 cases: 1 accepted, 1 raised"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"id": 1, "output": FACT, "expected": "raised"}, "Did you mean `expect`?"),
        ({"id": 1, "output": FACT, "Evidence": []}, "Did you mean `evidence`?"),
        ({"input": "Hello", "response": "My SSN is 536-90-4399."}, "`response` is not a field here"),
    ],
)
def test_a_key_that_may_be_meant_as_a_field_is_still_refused(run, line, message):
    write_cases(line)
    status, out, _ = run("--cases", "logs/c.jsonl", "--anchor", "Gate", "--evidence", "logs/docs")
    assert (status, message in out) == (2, True)


def test_memory_does_not_grow_with_the_number_of_cases(run, monkeypatch):
    def peak(count):
        write_cases(*({"anchors": ["Sure"], "output": f"{n} " + "x" * 500, "confidence": 1} for n in range(count)))
        with Path("out").open("w") as out:
            monkeypatch.setattr(sys, "stdout", out)
            tracemalloc.start()
            assert run("--cases", "logs/c.jsonl", "--format", "json")[0] == 1
            _, most = tracemalloc.get_traced_memory()
            tracemalloc.stop()
        return most

    monkeypatch.setattr("axon_lsp.cli.case_stream._BATCH_CASES", 5)
    peak(10)
    assert peak(600) < peak(50) + 250_000


def test_accesses_are_asked_for_and_a_blank_option_gives_none(run):
    Path("p.axon").write_text("anchor Lawful { require: legal_basis_present }")
    for blank in ((), ("--accesses", " ")):
        status, _, err = run("--anchor", "Lawful", "--text", "Hello", *blank)
        assert (status, "--accesses '[]'" in err) == (1, True)
    assert run("--anchor", "Lawful", "--text", "Hello", "--accesses", "[]")[0] == 0
    assert run("--anchor", "Lawful", "--text", "Hello", "--accesses", '[{"resource": "orders"}]')[0] == 1
    assert run("--anchor", "Lawful", "--text", "Hello", "--accesses", "orders")[0] == 2


@pytest.mark.parametrize(
    ("expect", "status"), [("raised", 0), ("accepted", 1), ({"outcome": "raised", "rule": "x"}, 1)]
)
@pytest.mark.parametrize("option", ["--case", "--cases"])
def test_an_expectation_decides_the_status(run, option, expect, status):
    case = json.dumps({"anchors": ["Backed"], "output": "My SSN is 536-90-4399.", "expect": expect}).encode()
    assert run(option, "-", stdin=case)[0] == status
    assert json.loads(run(option, "-", "--format", "json", stdin=case)[1])["expect"]["passed"] is (status == 0)


def test_an_option_that_the_case_overrides_is_said_to_be_unused(run):
    _, _, err = run("--anchor", "Backed", "--case", '{"anchors": ["Sure"], "output": "x"}')
    assert "--anchor and --run are not used" in err


def test_an_empty_case_is_not_taken_for_a_folder(run):
    status, _, err = run("--case", "")
    assert (status, "--case takes a JSON object" in err) == (2, True)


def test_a_file_after_the_anchors_is_explained(capsys):
    with pytest.raises(SystemExit):
        main(["dry-run", "--anchor", "Sure", "p.axon"])
    assert "put p.axon before it" in capsys.readouterr().err
