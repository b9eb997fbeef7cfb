"""What a negation governs, and how like a use of a word in the evidence is to the claim's."""

from collections.abc import Callable, Iterator, Set

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import (
    EXCLUSIONS,
    GRAMMAR,
    LIGHT,
    LIGHT_WEIGHT,
    SUPPOSITIONS,
    key_set,
)
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

NEGATIVE_IN_SENSE = key_set(GRAMMAR["negative_in_sense"])
_CAPABLE = key_set("possible able")
_IS_NOT = [[verb, "not"] for verb in ("is", "are", "was", "were")]
_REACH_OF_A_VERB = 3


def scope_of(wording: Wording, head: Term) -> list[Term]:
    return [term for term in wording.clause_terms(head.clause) if term.negated][:3]


def is_warded_off(wording: Wording, term: Term, other: Wording) -> bool:
    """Whether it follows a word such as "avoid", which the other text may have turned into a negation."""
    # In "does not prevent" the other text has the word too, and negates it.
    if any(each.key in NEGATIVE_IN_SENSE for head in other.negations for each in scope_of(other, head)):
        return False
    return any(
        0 <= term.first - each.last <= _REACH_OF_A_VERB + each.is_negative_word
        and (each.key in NEGATIVE_IN_SENSE or (each.is_negative_word and each.key in _CAPABLE))
        and each.key not in other.keys
        for each in wording.clause_terms(term.clause)
    )


def is_a_double_negative(wording: Wording, term: Term) -> bool:
    """What "is not optional" is required. One who "cannot unsubscribe" need not be able to subscribe."""
    return term.is_negative_word and not term.negated and wording.words[max(0, term.first - 2) : term.first] in _IS_NOT


def is_affirmed(wording: Wording, site: Term) -> bool:
    return not wording.negation_count(site.clause, site) or is_a_double_negative(wording, site)


def is_negated(_: Wording, site: Term) -> bool:
    return site.negated


def is_the_special_case(alignment: Alignment, term: Term, place: Place, denied: Term) -> bool:
    """Whether the claim has all of a short denial, and what affirms the word speaks of other things.

    "Flood damage is not covered" settles "the policy covers flood damage", though "the policy covers damage by fire"
    has more of its words.
    """
    ours, theirs = alignment.claim.clause_keys(term.clause), place.wording.clause_keys(denied.clause)
    is_a_fact = (SUPPOSITIONS | EXCLUSIONS).isdisjoint(place.wording.clause_words(denied.clause))
    if len(theirs - LIGHT) < 2 or not theirs <= ours or not is_a_fact:
        return False
    affirming = uses_of(alignment, term, is_affirmed)
    return all(other.lacks(theirs) and not other.keys <= alignment.claim.keys for other, _ in affirming)


def likest(alignment: Alignment, term: Term, counts: Callable[[Wording, Term], bool]) -> float:
    """The greatest likeness of the term to one in the evidence that counts."""
    return max((likeness(alignment, term, *each) for each in uses_of(alignment, term, counts)), default=0)


def uses_of(alignment: Alignment, term: Term, counts: Callable[[Wording, Term], bool]) -> Iterator[tuple[Place, Term]]:
    places = alignment.with_holders_of({term.key}, alignment.claim.keys)
    sites = ((place, site) for place in places if term.key in place.keys for site in place.wording.terms)
    return ((place, site) for place, site in sites if site.key == term.key and counts(place.wording, site))


def likeness(alignment: Alignment, term: Term, place: Place, site: Term) -> float:
    """Of two uses of a word: by their clauses, less by their sentences, and least by the words beside them."""
    claim, wording, about = alignment.claim, place.wording, alignment.claim.keys | alignment.statement.context
    shared = claim.clause_keys(term.clause) & wording.clause_keys(site.clause)
    return weight_of(shared) + weight_of(about - place.lacks(about)) / 2 + slot_fit(claim, term, wording, site) / 5


def weight_of(keys: Set[str]) -> float:
    return len(keys) - (1 - LIGHT_WEIGHT) * len(keys & LIGHT)
