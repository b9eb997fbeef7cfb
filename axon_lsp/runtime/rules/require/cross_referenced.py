"""`require: cross_referenced`: chunks of two different sources support each claim."""

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.backing import judge_backing
from axon_lsp.runtime.values.judgement import Finding, Judgement


def judge(subject: Subject) -> Judgement:
    emission = subject.emission
    if len(emission.evidence or ()) < 2:
        advice = "It takes two chunks to cross-reference a claim. Supply `evidence` from two different sources."
        return Judgement("unsatisfiable", (Finding(0, 0, advice),))
    return judge_backing(subject, sources_needed=2)
