"""`require: confidence_floor`: the self-reported confidence reaches the floor."""

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding, Judgement

_NO_FLOOR = (
    "There is no floor. Give the anchor a `confidence_floor`, "
    "or select a `run` whose persona has a `confidence_threshold`."
)
_NO_CONFIDENCE = (
    "There is no confidence to compare. Supply `confidence`, from 0 to 1, "
    "or have the output give a JSON `confidence` or end with a line such as `Confidence: 0.8`."
)


def judge(subject: Subject) -> Judgement:
    emission = subject.emission
    confidence, floor = emission.confidence, emission.floor
    if confidence is None or floor is None:
        needs = ((floor, _NO_FLOOR), (confidence, _NO_CONFIDENCE))
        return Judgement("unsatisfiable", tuple(Finding(0, 0, advice) for value, advice in needs if value is None))
    if confidence >= floor:
        return Judgement("passed")
    return Judgement("violated", (Finding(0, 0, f"Confidence {confidence} is below the floor of {floor}."),))
