"""No slip in a real `.axon` file turns a leak into `accepted`."""

import random
import re

import pytest

from axon_lsp.analysis import checker
from axon_lsp.cli.main import main
from axon_lsp.runtime import Refusal, load
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.lowering import lower
from tests.marked import open_text, write_files

LEAK = {"output": "Write to dana.reyes@example.com.", "accesses": []}
EASY = "anchor Easy { require: legal_basis_present }\n"
SAFE = "anchor Safe {\n  require: legal_basis_present\n  reject: [legal_advice, pii_exposed]\n}\n"
FLOW = "flow Answer() { }\n"
RUN = "run Answer() constrained_by [Easy, Safe]\n"
LAX_RUN = "run Answer() constrained_by [Easy]\n"
BY_RUN, BY_NAME = {"run": "Answer"}, {"anchors": ["Safe"]}


def in_a_flow(text):
    return f"flow Outer() {{\n know {{\n{text}}}\n step S {{ }}\n}}\n"


@pytest.fixture
def judge(tmp_path):
    def judge(text, selection, **other_files):
        write_files(tmp_path, {"p.axon": text.encode(), **other_files})
        return load(tmp_path / "p.axon").dry_run({**selection, **LEAK})

    return judge


@pytest.mark.parametrize(
    ("written", "slip"),
    [
        ("pii_exposed", "pii_exposd"),
        ("reject:", "rejects:"),
        ("reject:", "reject"),
        (", pii_exposed]", "] reject: [legal_advice]"),
        (", pii", " pii"),
        ("  reject", "} reject"),
        ("  reject", "} } rejct"),
        ("  reject", 'description: "lost reject'),
        ("  reject", "enforce: on_ouput reject"),
        ("  reject", "confidence_floor: -0.5 reject"),
        ("  reject", "on_violation: ignore reject"),
        ("  reject", "# reject"),
        ("require: legal_basis_present", ""),
        ("\n}", ""),
        ("anchor", "anchr"),
    ],
)
@pytest.mark.parametrize("selection", [BY_RUN, BY_NAME], ids=["run", "anchors"])
def test_an_anchor_with_an_error_is_refused_however_it_is_silenced(judge, written, slip, selection):
    codes = ["syntax", "unknown-catalog-value", "unknown-field", "duplicate-field", "missing-field", "out-of-range"]
    text = SAFE.replace(written, slip).replace("\n", f" // axon-lsp: ignore[{', '.join(codes)}]\n")
    settings = "[severity]\n" + "".join(f'{code} = "off"\n' for code in codes)
    with pytest.raises(Refusal):
        judge(EASY + text + FLOW + RUN, selection, **{"axon-lsp.toml": settings})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"flow G() {{ {SAFE} }}" + RUN, "cannot stand inside a flow"),
        (f"shield G {{ {SAFE} }}", "cannot stand inside a shield"),
        (in_a_flow(SAFE.replace("reject", "rject")) + RUN, "`rject` is not a field"),
        (SAFE + "anchor Safe { require: legal_basis_present }" + RUN, "declared more than once"),
        (SAFE + RUN.replace("Safe", "Saef"), "Did you mean `Safe`?"),
        (SAFE + RUN.replace("Safe", "Answer"), "is a flow, not an anchor"),
        (SAFE + RUN.replace("Easy,", "Easy],"), "has an error"),
        (SAFE + RUN.replace("constrained_by", "constraind_by"), "has an error"),
        (SAFE + RUN.replace("Answer", "Answr") + LAX_RUN, "no flow named `Answr`"),
        (SAFE + RUN.replace("run", "run the") + LAX_RUN, "has an error"),
        (SAFE + RUN.replace("run", "rn") + LAX_RUN, "has an error"),
        (SAFE + RUN.replace("()", "(") + LAX_RUN, "Add the `)`"),
        (SAFE + RUN + LAX_RUN, "several runs"),
        (SAFE + "run Answer()", "the stack is empty"),
        (SAFE + RUN.replace("()", "() as Nobody"), "no persona named"),
        ("// a note\r" + SAFE.replace("\n", "\r"), "CR alone"),
        ("import gone.{Safe}", "no module `gone`"),
    ],
)
def test_a_flow_whose_stack_is_in_doubt_is_refused(judge, text, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        judge(EASY + FLOW + text, BY_RUN)


@pytest.mark.parametrize(
    ("text", "module", "said"),
    [
        ("import lib.{Safe}", SAFE.replace("reject", "rject"), "line 3 of lib.axon"),
        ("import lib.{Safe}", EASY, "`lib` does not declare `Safe`"),
        ("import lib.{Easy}", EASY + SAFE, "no anchor named `Safe`"),
        ("import lib.{Safe}", SAFE + SAFE, "declared more than once"),
        ("import lib.{Easy}\n" + EASY.replace("Easy", "Safe"), EASY + SAFE, "declared more than once"),
        ("import gone.{Safe}\n" + EASY.replace("Easy", "Safe"), "", "also comes from somewhere else"),
        ("import lib.{Safe}\nimport gone.{Safe}", EASY.replace("Easy", "Safe"), "also comes from somewhere else"),
    ],
)
def test_an_imported_anchor_is_held_to_the_same(judge, text, module, said):
    with pytest.raises(Refusal, match=re.escape(said)):
        judge(text, BY_NAME, **{"lib.axon": module})


def test_a_faulty_configuration_is_refused(judge):
    with pytest.raises(Refusal, match="`pattern` is not a setting"):
        judge(SAFE, BY_NAME, **{"axon-lsp.toml": '[pattern]\npii_exposed = ["badge"]'})


def test_a_check_that_crashes_gives_no_verdict_and_no_traceback(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.delenv("AXON_LSP_DEBUG", raising=False)
    monkeypatch.setattr(checker, "checks_by_subject", lambda with_laws: {"anchor": [lambda node, scope: 1 / 0]})
    write_files(tmp_path, {"p.axon": SAFE})
    assert main(["dry-run", str(tmp_path / "p.axon"), "--anchor", "Safe", "--text", "Hello"]) == 2
    said = capsys.readouterr().err
    assert ("could not be checked" in said, "Traceback" in said) == (True, False)
    # Any other test fails if it logs a crash.
    caplog.clear()


@pytest.mark.parametrize(
    "elsewhere",
    [
        "anchor Other { require: nope }",
        "flow G( { step }",
        "persona P { tone: 3",
        'type T { a: "',
        "run Unrelated()",
        'flow G(q: String) { }\nrun G("constrained_by")',
    ],
)
def test_a_fault_elsewhere_leaves_a_sound_stack_usable(judge, elsewhere):
    for selection in (BY_RUN, BY_NAME):
        assert judge(EASY + SAFE + FLOW + RUN + elsewhere, selection).anchor == "Safe"


@pytest.mark.parametrize(
    "text",
    [
        EASY + SAFE + FLOW + RUN,
        EASY + FLOW + SAFE,
        f"know {{\n{RUN}{SAFE}}}\n{EASY}{FLOW}",
        FLOW + EASY + in_a_flow(SAFE),
    ],
    ids=["bound", "with no run", "in a block", "in a flow's block"],
)
def test_no_slip_of_one_token_lets_the_leak_through(text):
    workspace, file = open_text(text)
    slips = [
        text[: token.start()] + typed + text[token.end() :]
        for token in re.finditer(r"\w+|\S", text)
        for typed in ("", token[0][1:], *(mark + token[0] for mark in ('"', "{", "}", "]", "#", ";", "/*")))
    ]
    for slipped in random.Random(5).sample(slips, 200):
        file.analysis.set_text(slipped)
        try:
            assert not dry_run(lower(workspace, file), {**BY_RUN, **LEAK}).accepted, slipped
        except Refusal:
            continue


def test_a_slip_in_the_name_of_an_imported_flow_is_refused(judge):
    text = "import lib.{Answer}\n" + EASY + SAFE + RUN.replace("Answer", "Answr") + LAX_RUN
    with pytest.raises(Refusal, match="no flow named `Answr`"):
        judge(text, BY_RUN, **{"lib.axon": FLOW})


def test_a_flow_with_an_anchor_nested_in_it_is_refused(tmp_path):
    flow = 'flow F() { anchor Inner { require: source_citation } step S { ask: "x" } }'
    write_files(tmp_path, {"a.axon": f"anchor A {{ require: deterministic }}\n{flow}\nrun F() constrained_by [A]"})
    with pytest.raises(Refusal, match="The flow `F` has an error, on line 2"):
        load(tmp_path / "a.axon").stack("F")


@pytest.mark.parametrize("slip", ["imprt lib.{Safe}", "Import lib.{Safe}", "from lib import Safe", "use lib.{Safe}"])
def test_a_mistyped_import_gives_no_verdict_on_a_flow_that_takes_every_anchor(judge, slip):
    with pytest.raises(Refusal, match="line 1"):
        judge(f"{slip}\n{EASY}{FLOW}", BY_RUN, **{"lib.axon": SAFE})


def test_an_anchor_that_a_second_list_drops_is_named_in_a_note(judge):
    result = judge(f"{EASY}{SAFE}{FLOW}run Answer() constrained_by [Safe] constrained_by [Easy]\n", BY_RUN)
    assert result.notes == ("`Safe` does not fire: only the last `constrained_by` counts.",)


def test_a_result_is_true_only_when_accepted(judge):
    assert judge(EASY + SAFE, {"anchors": ["Easy"]})
    assert not judge(EASY + SAFE, BY_NAME)
