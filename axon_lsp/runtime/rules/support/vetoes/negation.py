"""A negation that the claim adds or drops."""

from collections.abc import Iterator, Set
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import EXCLUSIONS, GRAMMAR, LIGHT, OPPOSITES, SUPPOSITIONS, key_set
from axon_lsp.runtime.rules.support.vetoes.qualifier import retells_a_rejected_view
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_NEGATIVE_IN_SENSE = key_set(GRAMMAR["negative_in_sense"])
_EXCEPTIONS = frozenset("exception exceptions excepted aside excluded exempt but however though".split())
_NEARLY_AS_LIKE = 0.65
_SAME_TOPIC = 0.4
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


def _is_warded_off(wording: Wording, term: Term, other: Wording) -> bool:
    """Whether it follows a word such as "avoid", which the other text may have turned into a negation."""
    return any(
        0 <= term.first - each.last <= 1 and each.key in _NEGATIVE_IN_SENSE and each.key not in other.keys
        for each in wording.terms
    )


def _denies_nothing(alignment: Alignment, head: Term) -> bool:
    """As "without a fee" and "unnecessary", which are only more words for the score."""
    openings = EXCLUSIONS if head.key in alignment.known else SUPPOSITIONS | EXCLUSIONS
    return head.is_negative_word or not openings.isdisjoint(alignment.claim.clause_words(head.clause)[:2])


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
    # "Not all quakes cause tsunamis" does not say that quakes cause none.
    is_partial = any(first == "not" and second in _PARTLY for first, second in pairwise(wording.words))
    if is_partial and _SOME.isdisjoint(claim.words):
        return False
    own, theirs = ({term.key for term in terms} for terms in (claim.clause_terms(head.clause), clause.terms))
    # "Did not go to university" retells "did not attend university".
    is_reworded = head.key not in alignment.known and any(term.negated and term.key in own for term in clause.terms)
    return same in wording.negations or is_reworded or len(own & theirs) >= min(2, len(own), len(theirs))


def _dropped(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for place in alignment.contenders:
        for head in place.wording.negations if place.may_negate else ():
            for theirs in [term for term in _scope(place.wording, head) if term.key in claim.keys][:1]:
                for term in claim.terms:
                    is_retold = term.key == theirs.key and _retells(alignment, term, place, head, theirs)
                    if is_retold and _affirms_alone(alignment, term, place, theirs):
                        return Conflict(place, f"negates `{claim.shown(term)}`, and the claim does not")
    return None


def _affirms_alone(alignment: Alignment, term: Term, place: Place, negated: Term) -> bool:
    """Whether the claim affirms the term, and no clause as like it as the negated one does."""
    claim, keys = alignment.claim, {term.key}
    if claim.negation_count(term.clause, term) or _is_warded_off(claim, term, place.wording):
        return False
    here = list(_clauses_of(alignment, term.clause, keys, place))
    least = next(each.fit for each in here if each.number == negated.clause)

    def is_affirmed(clauses: list[_Clause]) -> bool:
        return any(each.fit >= least and each.affirms(term.key) for each in clauses)

    return not (is_affirmed(here) or is_affirmed(_clauses_like(alignment, term.clause, keys)))


def _retells(alignment: Alignment, term: Term, place: Place, head: Term, same: Term) -> bool:
    """Whether the claim's clause is the negated one over again."""
    claim, wording = alignment.claim, place.wording
    theirs = {each.key for each in wording.clause_terms(same.clause)}
    if not claim.negations and len(claim.terms) <= _LONGEST_SHORT_CLAIM and theirs <= claim.keys:
        return True
    if len(claim.keys & theirs) < (0.5 if same is head else 0.65) * min(len(theirs), 6):
        return False
    is_word_for_word = len(claim.clause_terms(term.clause)) > 1 and slot_fit(claim, term, wording, same) >= 2
    return is_word_for_word or (not claim.negations and alignment.share_in(place) >= 0.55)
