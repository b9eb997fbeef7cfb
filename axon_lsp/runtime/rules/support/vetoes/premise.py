"""A premise of the question that the claim repeats, and the evidence does not have."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.score import unsaid_predicates


def veto(alignment: Alignment) -> Conflict | None:
    repeated = [term for term in alignment.missing if term.key in alignment.statement.asked]
    for term in repeated if alignment.places else ():
        if not alignment.is_answered(term) and term in unsaid_predicates(alignment):
            return Conflict(None, f"does not mention `{alignment.claim.shown(term)}`, and the question is no evidence")
    return None
