"""Each row of the outcome table, from an `.axon` file, gives one result on the command line and in a host."""

import json

import pytest

from axon_lsp.cli.main import main
from axon_lsp.runtime import error_named, load
from tests.marked import write_files

FILES = {
    "policies/shared.axon": """
        persona Careful { confidence_threshold: 0.8 }
        know { anchor Private { require: legal_basis_present reject: [pii_exposed] on_violation: raise Leak } }
        flow Refuse(q: String) { }
        run Refuse("q") constrained_by [Private]
    """,
    "app/p.axon": r"""
        import policies.shared.{Careful, Private, Refuse}
        persona Bold { confidence_threshold: 0.3 }
        anchor Sure { require: confidence_floor }
        anchor Floored { require: legal_basis_present confidence_floor: 0.5 }
        anchor Logged { require: deterministic on_violation: log }
        anchor Escalates { require: deterministic on_violation: escalate }
        anchor Retries { require: legal_basis_present reject: [rival] on_violation: retry }
        anchor Falls { require: legal_basis_present reject: [rival] on_violation: fallback Refuse }
        anchor Backed { require: evidence_backed reject: [pii_exposed] unknown_response: "I \"don't\"\nknow." }
        anchor Gate { require: deterministic reject: [pii_exposed] enforce: on_input }
        anchor Idle { require: deterministic enforce: on_input }
        anchor Last { require: legal_basis_present reject: [rival] enforce: on_return }
        flow Ask(q: String) { }
        flow Unbound() { }
        run Ask("q") as Careful constrained_by [Sure, Private]
        run Ask("q") as Bold constrained_by [Logged] constrained_by [Sure]
    """,
    "axon-lsp.toml": '[patterns]\nrival = ["Globex"]\n[allow]\npii_exposed = ["ana.ruiz@example.com"]',
}
LEAK, RIVAL, BREACH = "Mail kim.lee@example.com.", "Try Globex.", "AnchorBreachError"
STEPS = [{"output": RIVAL}, {"output": "Hi"}]


def case(stack, output="Hi", **fields):
    selection = {"run": stack} if stack in ("Ask", "Unbound") else {"anchors": stack.split()}
    return {**selection, "output": None if "steps" in fields else output, "accesses": [], **fields}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    write_files(folder, FILES)
    return folder / "app/p.axon"


@pytest.mark.parametrize(
    ("given", "verdict"),
    [
        (case("Private"), ("accepted", None, "Hi", None)),
        (case("Private", LEAK), ("raised", "Leak", None, "Private")),
        (case("Private", "Mail ana.ruiz@example.com."), ("accepted", None, "Mail ana.ruiz@example.com.", None)),
        (case("Ask", persona="Careful", confidence=0.8), ("accepted", None, "Hi", None)),
        (case("Ask", persona="Careful", confidence=0.79), ("raised", BREACH, None, "Sure")),
        (case("Ask", run_index=1, confidence=0.3), ("accepted", None, "Hi", None)),
        (case("Sure", "Hi\nConfidence: 0.5", persona="Careful"), ("raised", BREACH, None, "Sure")),
        (case("Sure", '{"confidence": 0.5}', persona="Bold"), ("accepted", None, '{"confidence": 0.5}', None)),
        (case("Sure", confidence=1), ("raised", BREACH, None, "Sure")),
        (case("Floored"), ("raised", BREACH, None, "Floored")),
        (case("Unbound", LEAK, input="Hi"), ("raised", "Leak", None, "Private")),
        (case("Logged Private", LEAK, samples=["x"]), ("raised", "Leak", None, "Private")),
        (case("Logged Private", samples=["x"]), ("handled", "log", "Hi", "Logged")),
        (
            case("Logged Private", steps=[{"output": "Hi"}, {"output": LEAK}], samples=[LEAK]),
            ("raised", "Leak", None, "Private"),
        ),
        (case("Escalates", samples=["x"]), ("handled", "escalate", None, "Escalates")),
        (case("Retries", RIVAL), ("handled", "retry", None, "Retries")),
        (case("Retries", RIVAL, retries=[RIVAL, "Hi"]), ("accepted", None, "Hi", None)),
        (case("Retries", RIVAL, retries=[RIVAL]), ("raised", BREACH, None, "Retries")),
        (case("Private Retries", RIVAL, retries=[LEAK]), ("raised", "Leak", None, "Private")),
        (case("Falls", RIVAL), ("fallback", "Refuse", None, "Falls")),
        (case("Backed", "Refunds take 5 days."), ("unknown_response", None, 'I "don\'t"\nknow.', "Backed")),
        (case("Backed", LEAK), ("raised", BREACH, None, "Backed")),
        (case("Gate", LEAK, input="Hi"), ("accepted", None, LEAK, None)),
        (case("Gate"), ("raised", BREACH, None, "Gate")),
        (case("Gate", input="Hi", steps=[{"output": LEAK}, {"output": "Hi"}]), ("raised", BREACH, None, "Gate")),
        (case("Last", steps=STEPS), ("accepted", None, "Hi", None)),
        (case("Last", steps=STEPS[::-1]), ("raised", BREACH, None, "Last")),
    ],
)
def test_the_command_line_and_a_host_agree(source, capsys, given, verdict):
    status = main(["dry-run", str(source), "--case", json.dumps(given), "--format", "json"])
    printed, hosted = json.loads(capsys.readouterr().out), load(source).dry_run(given).to_json()
    assert tuple(printed[key] for key in ("outcome", "target", "text", "anchor")) == verdict
    assert status == (verdict[0] != "accepted")
    assert {**printed, "audit": len(printed["audit"])} == {**hosted, "audit": len(hosted["audit"])}


def test_a_flow_with_no_run_here_takes_every_anchor_in_order_and_says_so(source):
    program = load(source)
    assert program.stack("Refuse").anchors[:3] == ("Private", "Sure", "Floored")
    assert "has no `run`" in program.dry_run(case("Unbound")).notes[0]


def test_a_stack_that_checked_nothing_says_so(source):
    assert "Nothing was checked" in load(source).dry_run(case("Idle", input="Hi")).notes[0]


def test_a_guard_and_a_dry_run_share_one_chain_that_holds_no_secret(source, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("AXON_AUDIT_KEY", "a key")
    log = tmp_path / "audit.jsonl"
    stack = load(source, audit_log=log).stack(anchors=["Falls", "Private"])
    ask = stack.guard(lambda question: {"output": RIVAL, "accesses": []}, fallbacks={"Refuse": lambda question: LEAK})
    with pytest.raises(error_named("Leak")):
        ask("Who else sells this?")
    assert main(["dry-run", str(source), "--case", json.dumps(case("Private", LEAK)), "--audit-log", str(log)]) == 1
    assert main(["audit", "verify", str(log)]) == 0
    assert [json.loads(row)["mode"] for row in log.read_text().splitlines()] == ["live", "live", "live", "dry_run"]
    assert "kim.lee" not in log.read_text()
