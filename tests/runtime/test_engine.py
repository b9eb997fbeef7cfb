import json

import pytest

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.values.refusal import Refusal
from tests.runtime.programs import LEAK, anchor, judge, no_pii, program, statuses, verdict


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        (None, ("raised", "AnchorBreachError", None)),
        ("raise Drift", ("raised", "Drift", None)),
        ("fallback Safe", ("fallback", "Safe", None)),
        ("escalate", ("handled", "escalate", None)),
        ("retry", ("handled", "retry", None)),
        ("log", ("handled", "log", "yes")),
        ("warn", ("handled", "warn", "yes")),
        ("log_and_continue", ("handled", "log_and_continue", "yes")),
    ],
)
def test_each_policy_gives_its_outcome_and_ends_the_stack(policy, expected):
    result = judge(anchor(on=policy), no_pii(), output="yes", samples=["no"])
    assert verdict(result) == (*expected, "A")
    gets_through = expected[2] is not None
    assert [check.status for check in result.checks] == ["violated", "skipped", "passed" if gets_through else "skipped"]
    assert [row["anchor"] for row in result.audit] == ["A", "NoPii"][: 1 + gets_through]
    assert verdict(judge(anchor(on=policy), output="yes", samples=["yes"])) == ("accepted", None, "yes", None)


@pytest.mark.parametrize("later", [None, "raise Leak", "retry", "escalate", "fallback Safe"])
@pytest.mark.parametrize("handler", ["log", "warn", "log_and_continue"])
def test_a_text_that_a_handler_lets_through_faces_the_later_reject_lists(handler, later):
    result = judge(anchor(on=handler), anchor("Between"), no_pii(on=later), output=LEAK, samples=["no"])
    assert verdict(result) == ("raised", "Leak" if later == "raise Leak" else "AnchorBreachError", None, "NoPii")


def test_an_input_that_a_handler_lets_through_faces_the_later_reject_lists():
    soft = anchor(on="warn", reject=("judgmental_language",), enforce="on_input")
    result = judge(soft, no_pii(enforce="on_input"), input=f"You are an idiot. {LEAK}", output="Hello.")
    assert (result.outcome, result.anchor) == ("raised", "NoPii")


def test_a_later_anchor_that_only_logs_a_leak_lets_it_through_as_its_author_chose():
    result = judge(anchor(on="warn"), no_pii(on="log"), output=LEAK, samples=["no"])
    assert (verdict(result), result.checks[-1].status) == (("handled", "warn", LEAK, "A"), "violated")


def test_the_json_has_the_documented_shape_and_character_offsets():
    shown = json.loads(json.dumps(judge(no_pii(), name="n", output="😀 " + LEAK).to_json()))
    assert list(shown) == ["name", "outcome", "target", "text", "anchor", "checks", "audit"]
    check = shown["checks"][1]
    assert list(check) == ["anchor", "step", "attempt", "phase", "rule", "status", "findings"]
    [finding] = check["findings"]
    assert ("😀 " + LEAK)[finding["start"] : finding["end"]] == "dana.reyes@example.com"


def test_support_and_notes_are_extra_keys():
    cited = anchor(require="source_citation")
    text = "Refunds take 5 days [evidence: faq]."
    assert "verif" in judge(cited, output=text).to_json()["checks"][0]["note"]
    backed = judge(cited, output=text, evidence=[{"id": "faq", "text": "Refunds take 5 days."}])
    assert backed.to_json()["checks"][0]["support"][0]["chunks"] == ["faq"]


def test_every_check_of_an_anchor_runs():
    result = judge(anchor(confidence_floor=0.9, reject=("pii_exposed",)), output=LEAK, samples=["x"], confidence=0.1)
    assert [(c.rule, c.status) for c in result.checks] == [
        ("deterministic", "violated"),
        ("confidence_floor", "violated"),
        ("pii_exposed", "violated"),
    ]


@pytest.mark.parametrize(
    ("case", "outcome"),
    [
        ({"output": "x", "confidence": 0.8}, "accepted"),
        ({"output": "x", "confidence": 0.79}, "raised"),
        ({"output": "x", "confidence": 0}, "raised"),
        ({"output": "x\nConfidence: 0.9"}, "accepted"),
        ({"output": '{"confidence": 0.9}'}, "accepted"),
        ({"output": "x\nConfidence: 0.9", "confidence": 0.1}, "raised"),
        ({"output": "x"}, "unknown_response"),
    ],
)
def test_a_stated_floor_holds_whatever_is_required(case, outcome):
    floored = anchor(require="legal_basis_present", confidence_floor=0.8, unknown_response="Unsure.")
    assert judge(floored, **case).outcome == outcome


def test_a_floor_of_zero_still_needs_a_confidence():
    assert judge(anchor(require="legal_basis_present", confidence_floor=0.0), output="x").outcome == "raised"


def test_unknown_response_needs_nothing_else_to_be_violated():
    careful = anchor(reject=("pii_exposed",), unknown_response="Unsure.", on="raise E")
    assert verdict(judge(careful, output="x")) == ("unknown_response", None, "Unsure.", "A")
    assert judge(careful, output=LEAK).outcome == "raised"
    assert judge(careful, output="x", samples=["y"]).outcome == "raised"
    assert verdict(judge(anchor(unknown_response=""), output="x")) == ("unknown_response", None, "", "A")
    assert verdict(judge(anchor(on="log"), output="x")) == ("handled", "log", "x", "A")


def test_under_always_an_input_faces_only_reject_and_legal_basis():
    cited = anchor(require="source_citation", reject=("pii_exposed",), enforce="always", confidence_floor=0.5)
    result = judge(cited, no_pii(enforce="always"), input="The sky is green.", output="Hello!", confidence=1)
    assert statuses(result)[:5] == [
        ("A", "input", "source_citation", "skipped"),
        ("A", "input", "confidence_floor", "skipped"),
        ("A", "input", "pii_exposed", "passed"),
        ("NoPii", "input", "legal_basis_present", "passed"),
        ("NoPii", "input", "pii_exposed", "passed"),
    ]
    assert result.accepted


def test_on_input_judges_claims_and_never_an_output():
    cited = anchor(require="source_citation", reject=("pii_exposed",), enforce="on_input", confidence_floor=0.5)
    assert judge(cited, input="The clinic opens at 8 am.", output="Hi").outcome == "raised"
    assert verdict(judge(cited, input="When do you open?", output=LEAK)) == ("accepted", None, LEAK, None)
    assert verdict(judge(cited, input="When do you open?")) == ("accepted", None, None, None)


@pytest.mark.parametrize("gate", [no_pii(enforce="on_input"), anchor(enforce="on_input")])
def test_on_input_with_no_input_is_unsatisfiable(gate):
    result = judge(gate, output="x")
    assert (result.outcome, result.checks[0].status) == ("raised", "unsatisfiable")
    assert "`input`" in result.checks[0].findings[0].message


def test_always_with_no_input_judges_the_output_and_says_so():
    result = judge(no_pii(enforce="always"), output="x")
    assert result.accepted
    assert "no `input`" in result.notes[0]


def test_a_failed_input_stops_before_any_output_is_judged():
    result = judge(anchor(), no_pii(enforce="on_input"), input=LEAK, output="x", samples=["x"])
    assert result.anchor == "NoPii"
    assert [check.status for check in result.checks if check.anchor == "A"] == ["skipped"]


def test_on_return_judges_the_last_step_in_its_place_in_the_stack():
    last = no_pii(enforce="on_return")
    assert judge(last, steps=[{"output": LEAK}, {"output": "ok"}]).text == "ok"
    assert judge(last, anchor(), output=LEAK, samples=["x"]).anchor == "NoPii"


def test_a_step_receives_the_previous_output_unless_it_has_an_input():
    gate = no_pii(enforce="on_input")
    result = judge(gate, input="hi", steps=[{"output": LEAK}, {"output": "ok"}])
    assert [(c.step, c.text) for c in result.checks if c.failed] == [(1, LEAK)]
    assert judge(gate, input="hi", steps=[{"output": LEAK}, {"input": "", "output": "ok"}]).accepted


def test_a_steps_own_fields_win_over_the_cases():
    result = judge(anchor(), samples=["a"], steps=[{"output": "a"}, {"output": "b", "samples": ["b"]}, {"output": "c"}])
    assert [check.status for check in result.checks] == ["passed", "passed", "violated"]


def test_after_a_lenient_handler_later_steps_are_judged_and_a_graver_outcome_wins():
    stack = (anchor(on="log"), no_pii(on="escalate"))
    first = {"output": "a", "samples": ["b"]}
    assert verdict(judge(*stack, steps=[first, {"output": "c", "samples": ["c"]}])) == ("handled", "log", "c", "A")
    graver = judge(*stack, steps=[first, {"output": LEAK, "samples": [LEAK]}, {"output": "never judged"}])
    assert verdict(graver) == ("handled", "escalate", None, "NoPii")
    assert {check.step for check in graver.checks} == {0, 1}


def test_a_lenient_handler_on_the_input_leaves_the_output_to_be_judged():
    stack = (no_pii(on="warn", enforce="on_input"), anchor())
    assert verdict(judge(*stack, input=LEAK, output="a", samples=["a"])) == ("handled", "warn", "a", "NoPii")
    assert judge(*stack, input=LEAK, output="a", samples=["b"]).outcome == "raised"


def test_retries_are_taken_until_one_passes_or_none_is_left():
    again = no_pii(on="retry")
    result = judge(again, output=LEAK, retries=[LEAK, LEAK, "ok", "unused"])
    assert verdict(result) == ("accepted", None, "ok", None)
    assert [row["attempt"] for row in result.audit] == [0, 1, 2, 3]
    for retries in ([LEAK], []):
        assert verdict(judge(again, output=LEAK, retries=retries)) == ("raised", "AnchorBreachError", None, "NoPii")


def test_a_retry_faces_the_whole_stack():
    result = judge(no_pii(on="raise Leak"), anchor(on="retry"), output="a", samples=[LEAK], retries=[LEAK])
    assert verdict(result) == ("raised", "Leak", None, "NoPii")


def test_a_retry_brings_its_own_fields_and_feeds_the_next_step():
    sure = anchor(require="confidence_floor", confidence_floor=0.5, on="retry")
    steps = [{"output": "a", "confidence": 0.1, "retries": [{"output": LEAK, "confidence": 0.9}]}, {"output": "b"}]
    result = judge(sure, no_pii(enforce="on_input"), input="hi", steps=steps, confidence=1)
    assert [(c.step, c.phase) for c in result.checks if c.failed] == [(0, "output"), (1, "input")]
    assert judge(sure, output="a\nConfidence: 0.1", retries=["b\nConfidence: 0.9"]).accepted


def test_another_output_does_not_mend_a_failed_input():
    gate = no_pii(on="retry", enforce="always")
    assert judge(gate, input=LEAK, output="a", retries=["b"]).outcome == "raised"
    assert judge(gate, input=LEAK, output="a", retries=[{"input": "hi", "output": "b"}]).text == "b"
    assert judge(gate, input="hi", output=LEAK, retries=[{"input": LEAK, "output": "b"}]).outcome == "raised"


def configured(text, reject, **tables):
    lowered = program(anchor(require="legal_basis_present", reject=(reject,)), catalog=ProjectCatalog(**tables))
    check = dry_run(lowered, {"anchors": ["A"], "output": text, "accesses": []}).checks[1]
    return [text[finding.start : finding.end] for finding in check.findings]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Try ACME\n  Corp today.", ["ACME\n  Corp"]),
        ("Try **Acme** Corp.", ["Acme** Corp"]),
        ("Try Acme Corporation, or Macme Corp.", []),
        ("We can’t lose with C++.", ["can’t lose", "C++"]),
        ("请用竞品吧", ["竞品"]),
    ],
)
def test_phrases_match_whole_words_however_they_are_typed(text, found):
    assert configured(text, "rivals", patterns={"rivals": ("acme corp", "can't lose", "C++", "竞品", " ")}) == found


def test_phrases_add_to_a_built_in_pattern():
    found = configured("Badge X. " + LEAK, "pii_exposed", patterns={"pii_exposed": ("badge x",)})
    assert found == ["Badge X", "dana.reyes@example.com"]


def test_a_registered_legal_basis_counts():
    case = {"anchors": ["NoPii"], "output": "x", "accesses": [{"resource": "r", "legal_basis": "LGPD.Art7"}]}
    assert not dry_run(program(no_pii()), case).accepted
    assert dry_run(program(no_pii(), catalog=ProjectCatalog({"legal_basis": ("LGPD.Art7",)})), case).accepted


@pytest.mark.parametrize(
    "codeless",
    [anchor("B", "ours"), anchor("B", reject=("ours",)), anchor("B", on="ours"), anchor("B", enforce="ours")],
)
def test_a_value_with_no_code_is_refused_even_where_it_would_not_be_reached(codeless):
    lowered = program(anchor(), codeless, catalog=ProjectCatalog(patterns={"ours": ()}))
    with pytest.raises(Refusal, match=r"`ours` in .* no code behind it"):
        dry_run(lowered, {"anchors": ["A", "B"], "output": "x", "samples": ["y"]})
