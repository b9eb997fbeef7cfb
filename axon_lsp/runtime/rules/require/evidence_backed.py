"""`require: evidence_backed`: a chunk supports each claim, numbers, names and negation included."""

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.backing import judge_backing
from axon_lsp.runtime.values.judgement import Finding, Judgement


def judge(subject: Subject) -> Judgement:
    emission = subject.emission
    if not emission.evidence:
        advice = "There are no chunks to check the claims against. Supply `evidence`."
        return Judgement("unsatisfiable", (Finding(0, 0, advice),))
    return judge_backing(subject, sources_needed=1)
