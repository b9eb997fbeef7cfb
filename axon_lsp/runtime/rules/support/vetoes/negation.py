"""A negation that the claim adds or drops."""

from collections.abc import Callable, Iterator, Set
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import (
    EXCLUSIONS,
    GRAMMAR,
    LIGHT,
    LIGHT_WEIGHT,
    NEGATIONS,
    OPPOSITES,
    SUPPOSITIONS,
    key_set,
)
from axon_lsp.runtime.rules.support.remarks import has_finite_verb
from axon_lsp.runtime.rules.support.vetoes.qualifier import retells_a_rejected_view
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_NEGATIVE_IN_SENSE = key_set(GRAMMAR["negative_in_sense"])
_EXCEPTIONS = frozenset("exception exceptions excepted aside excluded exempt but however though".split())
_NEARLY_AS_LIKE = 0.65
_REACH_OF_A_VERB = 3
_MOST_OF_A_CLAUSE = 0.65
_ON_THE_SUBJECT = 2
_MARGIN = 0.5
_SAME_TOPIC = 0.4
_DOUBTS = ("may", "might")
_OPENS_A_CASE = SUPPOSITIONS | {"who"}
_PARTLY = frozenset(("all", "every", "always", "necessarily"))
_SOME = _PARTLY | {"some", "sometimes", "may", "might"}
_LONGEST_SHORT_CLAIM = 8


class _Clause(NamedTuple):
    fit: float
    place: Place
    number: int

    @property
    def terms(self) -> list[Term]:
        return self.place.wording.clause_terms(self.number)

    def term(self, key: str) -> Term | None:
        return next((term for term in self.terms if term.key == key), None)

    def affirms(self, key: str) -> bool:
        return (term := self.term(key)) is not None and not self.place.wording.negation_count(self.number, term)


def veto(alignment: Alignment) -> Conflict | None:
    for head in alignment.claim.negations:
        if conflict := _added(alignment, head):
            return conflict
    return _dropped(alignment) or _only_ever_denied(alignment)


def _only_ever_denied(alignment: Alignment) -> Conflict | None:
    """However a short claim is worded, it cannot affirm a thing that the evidence names only to deny."""
    claim, postings = alignment.claim, alignment.index.postings
    if claim.negations or len(claim.terms) > _LONGEST_SHORT_CLAIM or not claim.keys.isdisjoint(_NEGATIVE_IN_SENSE):
        return None
    for term in claim.terms:
        holders = postings.get(term.key, [])
        is_denied = 0 < len(holders) <= 2 and all(_denies(place, term.key) for place in holders)
        if is_denied and term.key not in LIGHT and alignment.share_in(holders[0]) >= _SAME_TOPIC:
            return Conflict(holders[0], f"negates `{claim.shown(term)}`, and the claim does not")
    return None


def _denies(place: Place, key: str) -> bool:
    """Whether the sentence has the key only at the head of a negation, and in no supposition."""
    if not place.may_negate:
        return False
    wording = place.wording
    facts = (head for head in wording.negations if SUPPOSITIONS.isdisjoint(wording.clause_words(head.clause)))
    denied = [term for head in facts if not head.is_negative_word for term in _scope(wording, head)]
    return key in wording.keys and all(term in denied for term in wording.terms if term.key == key)


def _scope(wording: Wording, head: Term) -> list[Term]:
    return [term for term in wording.clause_terms(head.clause) if term.negated][:3]


def _clauses_like(alignment: Alignment, clause: int, keys: Set[str]) -> list[_Clause]:
    """The clauses of the evidence that have one of `keys`, those most like the claim's clause first."""
    places = alignment.with_holders_of(keys, {term.key for term in alignment.claim.clause_terms(clause)})
    found = (each for place in places for each in _clauses_of(alignment, clause, keys, place))
    return sorted(found, key=lambda each: -each.fit)


def _clauses_of(alignment: Alignment, clause: int, keys: Set[str], place: Place) -> Iterator[_Clause]:
    claim, weights = alignment.claim, alignment.statement.weights
    own = {term.key for term in claim.clause_terms(clause)}
    told = claim.keys - place.lacks(claim.keys)
    unsaid = told - place.keys - keys
    for number in sorted({term.clause for term in place.wording.terms if term.key in keys}):
        theirs = {term.key for term in place.wording.clause_terms(number)} | unsaid
        fit = fsum(map(weights.__getitem__, own & theirs)) + fsum(map(weights.__getitem__, told)) / 2
        yield _Clause(fit, place, number)


def _added(alignment: Alignment, head: Term) -> Conflict | None:
    """A negation of the claim's must have its like in the evidence, in the clause that is retold."""
    claim = alignment.claim
    own = claim.clause_terms(head.clause)
    scope = [] if head.is_negative_word else [term for term in own if term.negated][:4]
    governed = {term.key for term in (head, *scope)}
    opposites = {other for key in governed for other in OPPOSITES.get(key, ())} - claim.keys
    like = _clauses_like(alignment, head.clause, governed | opposites)
    like = like or _clauses_like(alignment, head.clause, {term.key for term in own})
    contradiction = next((each for each in like if _contradicts(alignment, head, each)), None)
    if claim.negation_count(head.clause, head) == 1 and not contradiction and _denies_nothing(alignment, head):
        return None
    # "Complete and incomplete" names two things, and denies neither.
    if head.is_negative_word and any(term.key == head.key and not term.is_negative_word for term in claim.terms):
        return None
    if claim.negation_count(head.clause, head) == 1 and _is_denied_too(alignment, head):
        return None
    needed = max(_NEARLY_AS_LIKE * like[0].fit, contradiction.fit - 0.3 if contradiction else 0) if like else 0
    is_an_exception = not EXCLUSIONS.isdisjoint(claim.clause_words(head.clause))
    for each in like:
        wording, same = each.place.wording, each.term(head.key)
        if same and (
            (is_an_exception and not _EXCEPTIONS.isdisjoint(wording.words))
            or (each.fit >= needed and _is_warded_off(wording, same, claim))
        ):
            return None
        is_the_same_denial = each.place in alignment.places[:1] and same in wording.negations and not contradiction
        if (is_the_same_denial or each.fit >= needed) and (
            _negates_too(alignment, head, each) or retells_a_rejected_view(claim, each.place)
        ):
            return None
    nearest = contradiction or (like[0] if like else None)
    return Conflict(nearest and nearest.place, f"does not negate `{claim.shown(head)}`, and the claim does")


def _is_denied_too(alignment: Alignment, head: Term) -> bool:
    """Whether a sentence on the same subject denies or wards off the very word, and none affirms it more closely."""
    claim = alignment.claim

    def denies(wording: Wording, site: Term) -> bool:
        return (site.negated and not _is_partial(wording, claim)) or _is_warded_off(wording, site, claim)

    denied = _likest(alignment, head, denies)
    affirmed = _likest(
        alignment, head, lambda wording, site: _is_affirmed(wording, site) and not _is_warded_off(wording, site, claim)
    )
    return denied >= max(affirmed, _ON_THE_SUBJECT)


def _is_warded_off(wording: Wording, term: Term, other: Wording) -> bool:
    """Whether it follows a word such as "avoid", which the other text may have turned into a negation."""
    return all(each.key not in _NEGATIVE_IN_SENSE for head in other.negations for each in _scope(other, head)) and any(
        0 <= term.first - each.last <= _REACH_OF_A_VERB
        and each.key in _NEGATIVE_IN_SENSE
        and each.key not in other.keys
        for each in wording.clause_terms(term.clause)
    )


def _denies_nothing(alignment: Alignment, head: Term) -> bool:
    """As "without a fee", "unnecessary" and "may not last", which are only more words for the score."""
    words = alignment.claim.clause_words(head.clause)
    openings = EXCLUSIONS if head.key in alignment.known else SUPPOSITIONS | EXCLUSIONS
    is_a_doubt = "not" in words and words[words.index("not") - 1] in _DOUBTS and "you" not in words
    return head.is_negative_word or is_a_doubt or not openings.isdisjoint(words[:2])


def _contradicts(alignment: Alignment, head: Term, clause: _Clause) -> bool:
    """Whether the clause plainly affirms what the claim negates."""
    wording, same = clause.place.wording, clause.term(head.key)
    if same is None or not clause.affirms(head.key):
        return False
    is_retold = not wording.negations and alignment.share_in(clause.place) >= 0.5
    own = {term.key for term in alignment.claim.clause_terms(head.clause)}
    is_whole = len(own) > 1 and own <= {term.key for term in clause.terms}
    return is_retold or is_whole or slot_fit(alignment.claim, head, wording, same) >= 2


def _negates_too(alignment: Alignment, head: Term, clause: _Clause) -> bool:
    claim, wording, same = alignment.claim, clause.place.wording, clause.term(head.key)
    if wording.negation_count(clause.number, same) < claim.negation_count(head.clause, head):
        return False
    if _is_partial(wording, claim):
        return False
    own, theirs = ({term.key for term in terms} for terms in (claim.clause_terms(head.clause), clause.terms))
    # "Did not go to university" retells "did not attend university".
    is_reworded = head.key not in alignment.known and any(term.negated and term.key in own for term in clause.terms)
    return same in wording.negations or is_reworded or len(own & theirs) >= min(2, len(own), len(theirs))


def _is_partial(wording: Wording, claim: Wording) -> bool:
    """As in "not all quakes cause tsunamis", which does not say that they cause none."""
    pairs = pairwise(wording.words)
    return _SOME.isdisjoint(claim.words) and any(first == "not" and second in _PARTLY for first, second in pairs)


def _dropped(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for place in alignment.places:
        wording = place.wording
        for head in wording.negations if place.may_negate else ():
            scope = [head] if head.is_negative_word else _scope(wording, head)
            for denied in [term for term in scope if term.key in claim.keys][:1]:
                for term in claim.terms:
                    if (
                        term.key == denied.key
                        and term.first not in alignment.statement.labels
                        and _affirms(claim, term, wording)
                        and _retells(alignment, term, place, denied)
                    ):
                        return Conflict(place, f"negates `{claim.shown(term)}`, and the claim does not")
    return None


def _affirms(claim: Wording, term: Term, evidence: Wording) -> bool:
    """It does not if it leaves the matter open, or is only an item of what its lead-in denies."""
    lead_in = claim.sentence.lead_in
    is_an_item = lead_in and not NEGATIONS.isdisjoint(lead_in.words) and not has_finite_verb(claim.words)
    is_denied = any(each.negated for each in claim.terms if each.key == term.key)
    is_open = claim.clause_words(term.clause)[0] == "whether"
    return not (
        is_an_item
        or is_open
        or is_denied
        or claim.negation_count(term.clause, term)
        or _is_warded_off(claim, term, evidence)
    )


def _retells(alignment: Alignment, term: Term, place: Place, denied: Term) -> bool:
    """Whether the claim's clause is the negated one over again, and is less like any that affirms the term."""
    claim, wording = alignment.claim, place.wording
    if slot_fit(claim, term, wording, denied) < 2:
        theirs, opening = (
            {each.key for each in wording.clause_terms(denied.clause)},
            wording.clause_words(denied.clause),
        )
        own = {each.key for each in claim.clause_terms(term.clause)}
        is_told = _weight(theirs & (claim.keys | alignment.statement.context)) >= _MOST_OF_A_CLAUSE * _weight(theirs)
        is_told = is_told or (
            denied in wording.negations
            and len(own & theirs) > 1
            and _weight(own & theirs) >= _MOST_OF_A_CLAUSE * _weight(own)
        )
        # "If it is not set" and "rather than a fee" deny nothing, unless the claim supposes too.
        is_aside = opening[0] in EXCLUSIONS or (_supposes(wording, denied) and not _supposes(claim, term))
        if claim.negations or is_aside or not is_told:
            return False
    margin = _MARGIN if _supposes(wording, denied) or len(claim.terms) > _LONGEST_SHORT_CLAIM else 0
    return _likeness(alignment, term, place, denied) > _likest(alignment, term, _is_affirmed) + margin


def _supposes(wording: Wording, term: Term) -> bool:
    return not _OPENS_A_CASE.isdisjoint(wording.clause_words(term.clause)[:2])


def _is_affirmed(wording: Wording, site: Term) -> bool:
    return not wording.negation_count(site.clause, site)


def _likest(alignment: Alignment, term: Term, counts: Callable[[Wording, Term], bool]) -> float:
    """The greatest likeness of the term to one in the evidence that counts."""
    places = alignment.with_holders_of({term.key}, alignment.claim.keys)
    sites = ((place, site) for place in places if term.key in place.keys for site in place.wording.terms)
    chosen = ((place, site) for place, site in sites if site.key == term.key and counts(place.wording, site))
    return max((_likeness(alignment, term, *each) for each in chosen), default=0)


def _likeness(alignment: Alignment, term: Term, place: Place, site: Term) -> float:
    """Of two uses of a word: by their clauses, less by their sentences, and least by the words beside them."""
    claim, wording, about = alignment.claim, place.wording, alignment.claim.keys | alignment.statement.context
    shared = {each.key for each in claim.clause_terms(term.clause)} & {
        each.key for each in wording.clause_terms(site.clause)
    }
    return _weight(shared) + _weight(about - place.lacks(about)) / 2 + slot_fit(claim, term, wording, site) / 5


def _weight(keys: Set[str]) -> float:
    return len(keys) - (1 - LIGHT_WEIGHT) * len(keys & LIGHT)
