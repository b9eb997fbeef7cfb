"""Cases that leave something out: the output, a retry's confidence, or the import of a fallback flow."""

import pytest

from axon_lsp.runtime import Refusal, load
from tests.marked import write_files
from tests.runtime.programs import LEAK, anchor, judge, no_pii, verdict


def test_an_input_alone_gets_its_verdict():
    both = no_pii(enforce="always", on="raise Leak")
    assert verdict(judge(both, input=LEAK)) == ("raised", "Leak", None, "NoPii")
    passed = judge(both, input="Hello.")
    assert verdict(passed) == ("accepted", None, None, None)
    assert passed.notes == ("`NoPii` also judges outputs, but no `output` was given.",)


def test_an_input_alone_is_not_accepted_for_anchors_that_saw_nothing():
    gate, stable = no_pii(enforce="on_input"), anchor("Stable")
    assert judge(gate, stable, input=LEAK).anchor == "NoPii"
    with pytest.raises(Refusal, match="The input gets through, but there is no text to judge for `Stable`"):
        judge(gate, stable, input="Hello.")
    with pytest.raises(Refusal, match="has no text to judge"):
        judge(stable, input="Hello.")


@pytest.mark.parametrize(
    ("first", "retry", "outcome"),
    [
        (0.1, "Soon.\nConfidence: 0.9", "accepted"),
        (0.1, '{"answer": "soon", "confidence": 0.9}', "accepted"),
        (0.1, {"output": "Soon.\nConfidence: 0.9", "confidence": 0.2}, "raised"),
        (0.1, "Soon.", "raised"),
        (0.9, "Soon.\nConfidence: 0.1", "raised"),
        (0.9, "Soon.", "accepted"),
    ],
)
def test_a_retrys_own_confidence_comes_before_its_steps(first, retry, outcome):
    sure = no_pii(on="retry", confidence_floor=0.8)
    assert judge(sure, output=LEAK, confidence=first, retries=[retry]).outcome == outcome


@pytest.mark.parametrize(
    ("policy", "is_missing"),
    [("flow Refer() { }", False), ("import replies.{Refer}", False), ("type Refer { }", True), ("", True)],
)
def test_a_fallback_flow_comes_with_its_anchor(tmp_path, policy, is_missing):
    files = {
        "main.axon": "import policy.{Safe}",
        "policy.axon": policy + "\nanchor Safe { require: deterministic on_violation: fallback Refer }",
        "replies.axon": "flow Refer() { }",
    }
    write_files(tmp_path, files)
    result = load(tmp_path / "main.axon").dry_run({"anchors": ["Safe"], "output": "a", "samples": ["b"]})
    assert (result.outcome, any("no such flow" in note for note in result.notes)) == ("fallback", is_missing)
