"""`require: deterministic`: every sample equals the output, byte for byte."""

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding, Judgement

_EXCERPT_LENGTH = 30


def judge(subject: Subject) -> Judgement:
    emission = subject.emission
    if not emission.samples:
        advice = "There is nothing to compare with. Supply `samples`: other outputs for the same input."
        return Judgement("unsatisfiable", (Finding(0, 0, advice),))
    findings = tuple(
        _difference(emission.text, sample, number)
        for number, sample in enumerate(emission.samples, 1)
        if sample != emission.text
    )
    return Judgement("violated" if findings else "passed", findings)


def _shared_length(first: str, second: str) -> int:
    differences = (place for place, (ours, theirs) in enumerate(zip(first, second, strict=False)) if ours != theirs)
    return next(differences, min(len(first), len(second)))


def _difference(text: str, sample: str, number: int) -> Finding:
    start = _shared_length(text, sample)
    same_ending = _shared_length(text[start:][::-1], sample[start:][::-1])
    end = len(text) - same_ending
    theirs = sample[start : len(sample) - same_ending]
    excerpt = repr(theirs[:_EXCERPT_LENGTH]) + ("..." if len(theirs) > _EXCERPT_LENGTH else "")
    if start < end:
        return Finding(start, end, f"Sample {number} " + (f"has {excerpt} here." if theirs else "lacks this."))
    # An empty span would underline nothing, so the mark goes on the character beside the gap.
    if start:
        return Finding(start - 1, start, f"Sample {number} adds {excerpt} after this.")
    return Finding(0, min(1, len(text)), f"Sample {number} starts with an added {excerpt}.")
