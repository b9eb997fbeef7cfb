"""A negation that the claim adds or drops."""

from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import EXCLUSIONS, GRAMMAR, OPPOSITES, SUPPOSITIONS, stems
from axon_lsp.runtime.rules.support.vetoes.qualifier import retells_a_rejected_view
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term

_NEGATIVE_IN_SENSE = frozenset(stems(GRAMMAR["negative_in_sense"].split()))
_AS_LIKE, _NEARLY_AS_LIKE = 0.85, 0.65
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
    return _dropped(alignment)


def _clauses_like(alignment: Alignment, clause: int, keys: Set[str]) -> list[_Clause]:
    """The clauses of the evidence that have one of `keys`, those most like the claim's clause first."""
    return sorted(_clauses_with(alignment, clause, keys), key=lambda each: -each.fit)


def _clauses_with(alignment: Alignment, clause: int, keys: Set[str], only: Place | None = None) -> Iterator[_Clause]:
    claim, weights = alignment.claim, alignment.statement.weights
    own = {term.key for term in claim.clause_terms(clause)}
    for place in [only] if only else alignment.with_holders_of(keys, own):
        numbers = sorted({term.clause for term in place.wording.terms if term.key in keys})
        if not numbers:
            continue
        unsaid = place.context - keys if len(keys) < len(own) else set()
        in_sentence = sum([weights[key] for key in claim.keys & (place.keys | place.context)])
        for number in numbers:
            theirs = {term.key for term in place.wording.clause_terms(number)} | unsaid
            yield _Clause(round(sum([weights[key] for key in own & theirs]) + in_sentence / 2, 6), place, number)


def _hints_at_no(words: list[str], beside: list[str]) -> bool:
    """Whether `words` have one such as "only" or "prevent", which a retelling may turn into a negation."""
    hints = _NEGATIVE_IN_SENSE.intersection(stems(words))
    return bool(hints) and not hints.issubset(stems(beside))


def _added(alignment: Alignment, head: Term) -> Conflict | None:
    """A negation of the claim's must have its like in the evidence, in the clause that is retold."""
    claim = alignment.claim
    own = claim.clause_terms(head.clause)
    governed = {head.key} | {
        term.key for term in [each for each in own if each.negated][:4] if not head.is_negative_word
    }
    opposites = {other for key in governed for other in OPPOSITES.get(key, ())} - claim.keys
    like = _clauses_like(alignment, head.clause, governed | opposites)
    like = like or _clauses_like(alignment, head.clause, {term.key for term in own})
    contradiction = next((each for each in like if _contradicts(alignment, head, each)), None)
    if head.is_negative_word and claim.negation_count(head.clause, head) == 1:
        # "Unnecessary" is one more word for the score, unless the sentence that is retold has "necessary".
        is_retold = bool(like) and like[0].term(head.key) is not None and alignment.share_in(like[0].place) >= 0.75
        has_both = any(term.key == head.key and not term.negated for term in claim.terms)
        likest = (each for each in like if has_both or each.fit >= _AS_LIKE * like[0].fit)
        if not (contradiction or is_retold) or any((same := each.term(head.key)) and same.negated for each in likest):
            return None
    elif (
        not contradiction
        and claim.negation_count(head.clause, head) == 1
        and not (EXCLUSIONS if head.key in alignment.index.postings else SUPPOSITIONS | EXCLUSIONS).isdisjoint(
            claim.clause_words(head.clause)[:2]
        )
    ):
        # "If you cannot pay" denies nothing.
        return None
    needed = max(_NEARLY_AS_LIKE * like[0].fit, contradiction.fit - 0.3 if contradiction else 0) if like else 0
    if any(each.term(head.key) and "exception" in each.place.wording.words for each in like):
        return None
    for each in (each for each in like if each.fit >= needed):
        wording = each.place.wording
        if _negates_too(alignment, head, each) or retells_a_rejected_view(claim, each.place):
            return None
        near = [
            word
            for term in each.terms
            if term.key in governed
            for word in wording.words[max(0, term.first - 4) : term.last + 3]
        ]
        may_hint = not contradiction and each.fit >= _AS_LIKE * like[0].fit
        if may_hint and _hints_at_no(near if each.term(head.key) else wording.clause_words(each.number), claim.words):
            return None
        if not each.term(head.key) and any(map(each.term, opposites)):
            return None
    nearest = contradiction or (like[0] if like else None)
    return Conflict(nearest and nearest.place, f"does not negate `{claim.shown(head)}`, and the claim does")


def _contradicts(alignment: Alignment, head: Term, clause: _Clause) -> bool:
    """Whether the clause plainly affirms what the claim negates."""
    claim, wording, same = alignment.claim, clause.place.wording, clause.term(head.key)
    if same and same.is_negative_word and head.is_negative_word:
        # "Not prohibited" undoes "prohibited".
        return claim.negation_count(head.clause, head) == 2 and wording.negation_count(clause.number, same) == 1
    if same is None or not clause.affirms(head.key):
        return False
    is_retold = clause.place is alignment.places[0] and alignment.share_in(clause.place) >= 0.5
    is_plain = is_retold and not wording.negations and not _hints_at_no(wording.words, claim.words)
    return is_plain or slot_fit(claim, head, wording, same) >= 2


def _negates_too(alignment: Alignment, head: Term, clause: _Clause) -> bool:
    claim, wording, same = alignment.claim, clause.place.wording, clause.term(head.key)
    if wording.negation_count(clause.number, same) < claim.negation_count(head.clause, head):
        return False
    # "Not all quakes cause tsunamis" does not say that quakes cause none.
    is_partial = any(first == "not" and second in _PARTLY for first, second in pairwise(wording.words))
    if is_partial and len(wording.negations) == 1 and _SOME.isdisjoint(claim.words):
        return False
    own, theirs = ({term.key for term in terms} for terms in (claim.clause_terms(head.clause), clause.terms))
    return same in wording.negations or len(own & theirs) >= min(2, len(own), len(theirs))


def _dropped(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for place in (each for each in alignment.contenders if each.may_negate):
        for head in place.wording.negations:
            scope = [term for term in place.wording.clause_terms(head.clause) if term.negated]
            theirs = next(
                (term for term in ([head] if head.is_negative_word else scope[:3]) if term.key in claim.keys), None
            )
            if theirs is None:
                continue
            for term in [each for each in claim.terms if each.key == theirs.key]:
                if _retells(alignment, term, place, head, theirs) and _affirms(alignment, term, place):
                    here = _clauses_with(alignment, term.clause, {term.key}, place)
                    negated = next(each.fit for each in here if each.number == theirs.clause)
                    like = _clauses_with(alignment, term.clause, {term.key})
                    if not any(each.fit >= negated and each.affirms(term.key) for each in like):
                        return Conflict(place, f"negates `{claim.shown(term)}`, and the claim does not")
    return None


def _affirms(alignment: Alignment, term: Term, place: Place) -> bool:
    """Whether the claim says no in no way at all, not even with an opposite."""
    claim = alignment.claim
    ours = claim.clause_terms(term.clause)
    if claim.negation_count(term.clause, term) or (claim.negations and len(ours) < 2):
        return False
    unshared = place.keys - claim.keys
    has_an_opposite = any(not unshared.isdisjoint(OPPOSITES.get(each.key, ())) for each in ours)
    return not has_an_opposite and not _hints_at_no(claim.clause_words(term.clause), place.wording.words)


def _retells(alignment: Alignment, term: Term, place: Place, head: Term, same: Term) -> bool:
    """Whether the claim's clause is the negated one over again."""
    claim, wording = alignment.claim, place.wording
    ours, theirs = claim.clause_terms(term.clause), {each.key for each in wording.clause_terms(same.clause)}
    is_short = len(claim.terms) <= _LONGEST_SHORT_CLAIM and not claim.negations and not head.is_negative_word
    is_a_fact = SUPPOSITIONS.isdisjoint(wording.clause_words(same.clause))
    is_weighty = any(alignment.statement.weights.get(key) == 1 for key in theirs)
    if is_short and is_a_fact and is_weighty and theirs <= claim.keys | place.context:
        return True
    is_word_for_word = len(ours) > 1 and slot_fit(claim, term, wording, same) >= 2
    is_close = not claim.negations and alignment.share_in(place) >= (0.8 if head.is_negative_word else 0.55)
    needed = (0.5 if same is head else 0.65) * min(len(theirs), 6)
    return (
        (is_word_for_word or is_close) and alignment.share_in(place, ours) >= 0.5 and len(claim.keys & theirs) >= needed
    )
