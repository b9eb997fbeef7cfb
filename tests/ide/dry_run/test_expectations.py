import pytest

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.ide.dry_run.trial import Trial
from axon_lsp.runtime.cases import SavedCase, run_saved_case
from tests.marked import open_text

PROGRAM = """
anchor Safe { require: evidence_backed reject: [pii_exposed] unknown_response: "No." on_violation: warn }
anchor Again { require: deterministic on_violation: retry }
"""
LEAK = {"anchors": ["Safe"], "output": "Write to dana.reyes@example.com.", "evidence": [{"id": "a", "text": "Hello."}]}


def trial(text=PROGRAM):
    return Trial.of(*open_text(text))


def passes(case, text=PROGRAM):
    return run_saved_case(trial(text).program, SavedCase("", 0, case), base=None).passed


@pytest.mark.parametrize("evidence", [[{"id": "a", "text": "The shop opens at nine."}], []])
def test_a_saved_case_fails_once_its_pattern_is_deleted_though_another_rule_stops_it_too(evidence):
    output = "Refunds take five days. Write to dana.reyes@example.com."
    program = PROGRAM.replace('unknown_response: "No."', "")
    saved = trial(program).with_expectation(LEAK | {"output": output, "evidence": evidence}, Bench())
    assert saved["expect"] == {"outcome": "handled", "target": "warn", "anchor": "Safe", "rule": "pii_exposed"}
    assert (passes(saved, program), passes(saved, program.replace("reject: [pii_exposed]", ""))) == (True, False)


def test_a_case_that_is_accepted_on_a_retry_pins_what_failed_first():
    case = {"anchors": ["Again"], "output": "b", "samples": ["a"], "retries": ["a"]}
    assert trial().with_expectation(case, Bench())["expect"] == {"outcome": "accepted", "rule": "deterministic"}
    assert trial().with_expectation(case | {"output": "a"}, Bench())["expect"] == "accepted"


def test_the_present_verdict_is_offered_first_and_then_each_other_that_the_stack_can_give():
    case = LEAK | {"anchors": ["Safe", "Again"], "retries": ["a"]}
    offered = trial().preview(case, Bench())["expectations"]
    assert [each["label"] for each in offered] == [
        "handled warn by Safe (pii_exposed)",
        "accepted",
        "handled warn by Safe (evidence_backed)",
        "unknown_response by Safe",
        "raised AnchorBreachError by Again (deterministic)",
    ]
    assert [passes(case | {"expect": each["expect"]}) for each in offered[:2]] == [True, False]
