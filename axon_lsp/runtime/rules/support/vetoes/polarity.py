"""What a negation governs, and how like a use of a word in the evidence is to the claim's."""

from collections.abc import Callable, Set

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import (
    GRAMMAR,
    LIGHT,
    LIGHT_WEIGHT,
    key_set,
)
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

NEGATIVE_IN_SENSE = key_set(GRAMMAR["negative_in_sense"])
_REACH_OF_A_VERB = 3


def scope_of(wording: Wording, head: Term) -> list[Term]:
    return [term for term in wording.clause_terms(head.clause) if term.negated][:3]


def is_warded_off(wording: Wording, term: Term, other: Wording) -> bool:
    """Whether it follows a word such as "avoid", which the other text may have turned into a negation."""
    # In "does not prevent" the other text has the word too, and negates it.
    if any(each.key in NEGATIVE_IN_SENSE for head in other.negations for each in scope_of(other, head)):
        return False
    return any(
        0 <= term.first - each.last <= _REACH_OF_A_VERB and each.key in NEGATIVE_IN_SENSE and each.key not in other.keys
        for each in wording.clause_terms(term.clause)
    )


def is_affirmed(wording: Wording, site: Term) -> bool:
    return not wording.negation_count(site.clause, site)


def likest(alignment: Alignment, term: Term, counts: Callable[[Wording, Term], bool]) -> float:
    """The greatest likeness of the term to one in the evidence that counts."""
    places = alignment.with_holders_of({term.key}, alignment.claim.keys)
    sites = ((place, site) for place in places if term.key in place.keys for site in place.wording.terms)
    chosen = ((place, site) for place, site in sites if site.key == term.key and counts(place.wording, site))
    return max((likeness(alignment, term, *each) for each in chosen), default=0)


def likeness(alignment: Alignment, term: Term, place: Place, site: Term) -> float:
    """Of two uses of a word: by their clauses, less by their sentences, and least by the words beside them."""
    claim, wording, about = alignment.claim, place.wording, alignment.claim.keys | alignment.statement.context
    shared = claim.clause_keys(term.clause) & wording.clause_keys(site.clause)
    return weight_of(shared) + weight_of(about - place.lacks(about)) / 2 + slot_fit(claim, term, wording, site) / 5


def weight_of(keys: Set[str]) -> float:
    return len(keys) - (1 - LIGHT_WEIGHT) * len(keys & LIGHT)
