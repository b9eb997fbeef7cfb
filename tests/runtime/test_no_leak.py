"""What is said about a text, and what travels in an error, holds nothing private."""

import json
import pickle
import traceback

import pytest

from axon_lsp.runtime import AnchorBreachError, Finding, Judgement, Refusal, Violation
from tests.runtime.programs import anchor, judge, no_pii
from tests.runtime.test_guard import guard, stack_of

CARD = "4111 1111 1111 1111"


def all_that_is_said(result):
    failed = tuple(check for check in result.checks if check.failed)
    assert failed
    return json.dumps(result.to_json()) + str(Violation(result.anchor, failed)) + repr(result)


@pytest.mark.parametrize(
    ("rule", "case", "secrets"),
    [
        ("evidence_backed", {"output": "The card on file is 5500 0000 0000 0004."}, ["4111", "5500"]),
        ("evidence_backed", {"output": "The patient Maria Gonzalez has diabetes."}, ["Maria", "Gonzalez"]),
        ("evidence_backed", {"output": "She lives at 742 Juniper Lane, Dayton, OH 45402."}, ["742", "Juniper"]),
        ("source_citation", {"output": "Her SSN is 536-90-4399."}, ["536", "4399"]),
        ("deterministic", {"output": "SSN 536-90-4399", "samples": ["SSN 536-90-4388"]}, ["4399", "4388"]),
    ],
)
def test_a_finding_masks_what_the_privacy_patterns_match_though_no_anchor_lists_them(rule, case, secrets):
    result = judge(anchor(require=rule), evidence=[{"id": "crm", "text": f"The card on file is {CARD}."}], **case)
    said = json.dumps(result.to_json()["checks"]) + str(Violation("A", result.checks)) + repr(result.checks)
    assert result.outcome == "raised"
    assert [secret for secret in secrets if secret in said] == []


def test_a_finding_still_quotes_what_is_not_private():
    evidence = [{"id": "faq", "text": "Refunds take 5 days."}]
    result = judge(anchor(require="evidence_backed"), output="Refunds take 9 days.", evidence=evidence)
    assert "`9 days`" in all_that_is_said(result)


def test_the_message_of_a_hosts_rule_is_masked():
    def short(emission):
        return Judgement("violated", (Finding(0, 1, f"Too long: {emission.text}"),))

    result = stack_of(anchor(require="short"), rules={"short": short}).judge(f"Use card {CARD} today.")
    assert result.checks[0].findings[0].message == "Too long: Use card [masked] today."


def test_an_error_that_is_printed_or_pickled_holds_no_withheld_text():
    withheld = "Zanzibar merger is on. Write to dana.reyes@example.com."
    backed = anchor(require="evidence_backed", reject=("pii_exposed",))
    with pytest.raises(AnchorBreachError) as caught:
        stack_of(backed).guard(lambda: {"output": withheld, "evidence": [{"id": "a", "text": "Hello there."}]})()
    error = caught.value
    travelling = "".join(traceback.format_exception(error)) + repr(error) + str(pickle.dumps(error))
    assert ("Zanzibar" in travelling, "reyes" in travelling) == (False, False)
    assert error.result.checks[0].text == withheld


def test_a_rule_that_crashes_does_not_quote_the_text():
    def short(emission):
        return float(emission.text)

    with pytest.raises(Refusal) as caught:
        stack_of(anchor(require="short"), rules={"short": short}).judge(CARD)
    assert "4111" not in "".join(traceback.format_exception(caught.value))


def test_the_log_handler_is_heard_by_default(caplog):
    assert guard(stack_of(no_pii(on="log")), lambda: f"Card {CARD}")() == f"Card {CARD}"
    assert [(each.levelname, each.getMessage()) for each in caplog.records] == [
        ("WARNING", "The anchor NoPii failed on pii_exposed.")
    ]


def test_a_guard_holds_back_a_leak_behind_a_lenient_anchor():
    ask = guard(stack_of(anchor(on="warn"), no_pii()), lambda: {"output": "SSN 536-90-4399", "samples": ["x"]})
    with pytest.raises(AnchorBreachError, match="NoPii"):
        ask()


def test_a_malformed_reply_is_refused_without_quoting_what_is_private():
    with pytest.raises(Refusal, match="is not a field") as caught:
        guard(stack_of(no_pii()), lambda: {"output": "Hi", "536-90-4399": 1})()
    assert "4399" not in str(caught.value) + repr(caught.value.__context__)
