import hashlib
import hmac
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.policy.audit.chain import Signer, canonical
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.policy.audit.trail import Trail
from axon_lsp.runtime.policy.audit.verify import verify
from axon_lsp.runtime.values.refusal import Refusal
from tests.runtime.programs import LEAK, anchor, judge, no_pii, program

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(autouse=True)
def _no_key(monkeypatch):
    monkeypatch.delenv("AXON_AUDIT_KEY", raising=False)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "audit.jsonl"


def append(log, times=1):
    case = {"anchors": ["NoPii"], "output": LEAK, "accesses": []}
    return [dry_run(program(no_pii()), case, trail=Trail("dry_run", AuditLog(log))) for _ in range(times)]


def test_a_row_has_the_verdict_and_its_pointers_and_hashes_as_documented():
    backed = anchor(require="evidence_backed", reject=("pii_exposed",), description="Why.", on="raise E")
    text = "Refunds take 5 days. " + LEAK
    evidence = [{"id": "faq", "text": "Refunds take 5 days."}, {"id": "other", "text": "Ferries run hourly."}]
    accesses = [{"resource": "orders", "legal_basis": "SOX.404"}]
    [row] = judge(backed, output=text, evidence=evidence, accesses=accesses).audit
    assert (row["description"], row["verdict"], row["mode"]) == ("Why.", "violated", "dry_run")
    assert row["violations"][-1] == {"rule": "pii_exposed", "status": "violated", "spans": [[30, 52]]}
    assert [(chunk["id"], chunk["used"]) for chunk in row["evidence"]] == [("faq", True), ("other", False)]
    assert (row["accesses"], row["action"]) == (accesses, {"outcome": "raised", "target": "E"})
    body = json.dumps({k: v for k, v in row.items() if k != "hash"}, sort_keys=True, separators=(",", ":"))
    assert row["hash"] == hashlib.sha256(body.encode()).hexdigest()


def test_a_row_never_holds_the_text_or_a_matched_secret():
    result = judge(
        anchor(require="evidence_backed", reject=("pii_exposed",)),
        name=LEAK,
        output="Zebras migrate 900 km. " + LEAK,
        evidence=[{"id": "mail from Dana.Reyes@example.com", "text": "Zebras migrate 500 km."}],
        accesses=[{"resource": "customers/dana.reyes@example.com"}],
    )
    written = json.dumps(result.audit).lower()
    assert [word for word in ("zebra", "reyes", " km") if word in written] == []


def test_the_policy_digest_follows_the_policy_in_force():
    def digest(only, **tables):
        lowered = program(only, catalog=ProjectCatalog(**tables))
        return dry_run(lowered, {"anchors": [only.name], "output": "x"}).audit[0]["policy_digest"]

    assert digest(no_pii()) == digest(no_pii(description="only a note"))
    allowing = digest(no_pii(), allow={"pii_exposed": ("a@example.com",)})
    assert len({digest(no_pii()), digest(no_pii(on="log")), digest(no_pii(confidence_floor=0.5)), allowing}) == 4


def test_the_result_holds_the_rows_as_they_were_flushed(log, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(log.read_text().count("\n")))
    results = append(log, 2)
    assert [json.loads(line) for line in log.read_text().splitlines()] == [result.audit[0] for result in results]
    assert flushed[-1] == 2
    assert (verify(log).rows, verify(log).head) == (2, results[1].audit[0]["hash"])


def rehashed(line):
    row = {**json.loads(line), "verdict": "passed"}
    return json.dumps({**row, "hash": Signer().row_hash(row)}) + "\n"


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda a, b, c: [a, b.replace('"violated"', '"passed"'), c], "Row 2 was edited"),
        (lambda a, b, c: [a, b.replace("{", '{"verdict":"passed",', 1), c], "Row 2 was edited"),
        (lambda a, b, c: [a, b.replace('"format":2', '"format":9'), c], "Row 2 was edited"),
        (lambda a, b, c: [a, "[]\n", c], "Row 2 was edited"),
        (lambda a, b, c: [a, rehashed(b), c], "Row 3 does not follow row 2"),
        (lambda a, b, c: [a, c], "Row 2 was removed"),
        (lambda a, b, c: [b, c], "Row 1 was removed"),
        (lambda a, b, c: [a, c, b], "Row 2 was moved"),
        (lambda a, b, c: [a, a, b, c], "Row 2 is out of place"),
        (lambda a, b, c: [a, b, c[:50]], "Row 3 is incomplete"),
    ],
)
def test_verify_names_the_first_bad_row(log, tamper, fault):
    append(log, 3)
    log.write_text("".join(tamper(*log.read_text().splitlines(keepends=True))))
    assert verify(log).fault.startswith(fault)


def test_a_cut_tail_is_found_with_no_set_up_and_later_rows_do_not_hide_it(log):
    append(log, 3)
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:2]))
    assert "the tail was cut after row 2" in verify(log).fault
    append(log)
    assert verify(log).fault.startswith("Row 3 was removed")


def test_a_log_that_was_moved_away_is_followed_by_a_new_chain(log, tmp_path):
    append(log, 2)
    log.rename(tmp_path / "old.jsonl")
    append(log)
    assert (verify(log).fault, verify(log).rows) == (None, 1)
    assert (verify(tmp_path / "old.jsonl").fault, verify(tmp_path / "old.jsonl").has_head) == (None, False)


def test_the_log_alone_does_not_let_a_text_be_guessed(log, tmp_path):
    first, second = (result.audit[0]["candidate_digest"] for result in append(log, 2))
    salt = log.with_name("audit.jsonl.salt").read_bytes().strip()
    assert first == second == hmac.digest(salt, LEAK.encode(), "sha256").hex()
    assert append(tmp_path / "other.jsonl")[0].audit[0]["candidate_digest"] != first
    assert salt not in log.read_bytes()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes.")
def test_only_the_owner_can_read_a_new_log(log):
    append(log)
    assert {Path(f"{log}{suffix}").stat().st_mode & 0o777 for suffix in ("", ".head", ".salt")} == {0o600}


@pytest.mark.parametrize("name", ["patients/536-90-4399.txt", "dana.reyes@example.com", "chart of Maria Gonzalez"])
def test_an_identifier_in_a_name_is_concealed_though_nothing_leaked(name):
    evidence = [{"id": name, "source": name, "text": "Hello."}, {"id": "refund-policy", "text": "Hello."}]
    [row] = judge(anchor(), output="a", samples=["a"], evidence=evidence, accesses=[{"resource": name}]).audit
    assert name not in json.dumps(row)
    assert row["evidence"][1]["id"] == "refund-policy"


def test_a_known_head_catches_a_cut_tail_and_allows_growth(log):
    heads = [result.audit[0]["hash"] for result in append(log, 3)]
    assert (verify(log, heads[1]).fault, verify(log, heads[1]).known_head_row) == (None, 2)
    for kept in (2, 0):
        log.write_text("".join(log.read_text().splitlines(keepends=True)[:kept]))
        assert "cut" in verify(log, heads[2]).fault


@pytest.mark.parametrize("whole_rows", [0, 2])
@pytest.mark.parametrize("written", [1, 200, -2, -1])
def test_after_a_crash_the_next_writer_keeps_every_whole_row(log, whole_rows, written):
    append(log, whole_rows)
    head = log.with_name("audit.jsonl.head")
    before_the_crash = head.read_bytes() if whole_rows else b""
    append(log)
    head.write_bytes(before_the_crash)
    *whole, last = log.read_bytes().splitlines(keepends=True)
    log.write_bytes(b"".join(whole) + last[:written])
    append(log)
    assert log.read_bytes().startswith(b"".join(whole))
    assert (verify(log).fault, verify(log).rows) == (None, whole_rows + 1 + (written == -1))


@pytest.mark.parametrize("content", ["my notes", "my notes\nmore", '{"a": 1}', '{"a": 1}\n{"b":', "{ // settings"])
def test_a_file_that_is_not_a_log_is_left_as_it_was(log, content):
    log.write_text(content)
    with pytest.raises(Refusal, match="not an audit"):
        append(log)
    assert log.read_text() == content


def test_a_log_that_cannot_be_written_fails_the_run(tmp_path):
    for path in (tmp_path, tmp_path / "missing" / "audit.jsonl"):
        with pytest.raises(Refusal, match="Cannot write the audit log"):
            append(path)


def test_processes_that_write_side_by_side_lose_no_row(log):
    script = (
        "import sys; from axon_lsp.runtime.policy.audit.log import AuditLog\n"
        "for n in range(40): AuditLog(sys.argv[1]).append([{'format': 1, 'algorithm': 'sha256', 'pad': 'x' * 9000}])"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, log]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert (verify(log).fault, verify(log).rows) == (None, 160)


def test_a_keyed_chain_needs_its_key_and_cannot_be_swapped_for_a_plain_one(log, tmp_path, monkeypatch):
    append(tmp_path / "plain.jsonl")
    monkeypatch.setenv("AXON_AUDIT_KEY", "right")
    append(log, 2)
    assert hashlib.sha256(LEAK.encode()).hexdigest() not in log.read_text()
    assert (verify(log).fault, verify(log).keyed) == (None, True)
    assert "not keyed" in verify(tmp_path / "plain.jsonl").fault
    monkeypatch.setenv("AXON_AUDIT_KEY", "wrong")
    assert "not the key" in verify(log).fault
    with pytest.raises(Refusal, match="another key"):
        append(log)
    monkeypatch.delenv("AXON_AUDIT_KEY")
    for use in (verify, append):
        with pytest.raises(Refusal, match="AXON_AUDIT_KEY"):
            use(log)


def test_a_candidates_digest_cannot_serve_as_a_rows_hash():
    row, signer = {"verdict": "passed"}, Signer(b"key")
    assert signer.digest(canonical(row)) != signer.row_hash(row)


@pytest.mark.parametrize(
    ("name", "key"),
    [("format1.audit.jsonl", ""), ("format1.keyed.audit.jsonl", "fixture key"), ("format2.audit.jsonl", "")],
)
def test_a_log_of_each_released_format_still_verifies_and_grows(log, monkeypatch, name, key):
    monkeypatch.setenv("AXON_AUDIT_KEY", key)
    shutil.copy(FIXTURES / name, log)
    append(log)
    assert (verify(log).fault, verify(log).rows) == (None, 4)
