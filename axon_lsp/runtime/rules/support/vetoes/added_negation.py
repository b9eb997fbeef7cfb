"""A negation that the claim adds."""

from collections.abc import Iterator, Set
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import (
    EXCLUSIONS,
    LIGHT,
    OPPOSITES,
    SUPPOSITIONS,
)
from axon_lsp.runtime.rules.support.qualifiers.exceptions import folds_in_a_later_sentence, is_true_of_an_exception
from axon_lsp.runtime.rules.support.qualifiers.views import retells_a_rejected_view
from axon_lsp.runtime.rules.support.vetoes.polarity import (
    is_a_double_negative,
    is_affirmed,
    is_negated,
    is_the_special_case,
    is_warded_off,
    likest,
)
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_EXCEPTIONS = frozenset("exception exceptions excepted aside excluded exempt but however though".split())
_MOST_HOLDERS, _LONGEST_LIST = 100, 5
_NEARLY_AS_LIKE = 0.65
_ON_THE_SUBJECT = 2
"""The least likeness of a denial that speaks of the claim's own subject."""
_RETOLD = 0.75
_TAKES_UP_A_CASE = SUPPOSITIONS | {"since", "because", "without"}
_LASTS = frozenset(("until", "till", "through", "within", "before", "for"))
_PARTLY = frozenset(("all", "every", "always", "necessarily"))
_SOME = _PARTLY | {"some", "sometimes", "may", "might"}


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
    return next(filter(None, (_added(alignment, head) for head in alignment.claim.negations)), None)


def _added(alignment: Alignment, head: Term) -> Conflict | None:
    """A negation of the claim's must have its like in the evidence, in the clause that is retold."""
    claim = alignment.claim
    if alignment.corrects_the_question(head):
        return None
    if is_a_double_negative(claim, head) and _is_affirmed_too(alignment, head):
        return None
    own = claim.clause_terms(head.clause)
    scope = [] if head.is_negative_word else [term for term in own if term.negated][:4]
    governed = {term.key for term in (head, *scope)}
    opposites = {other for key in governed for other in OPPOSITES.get(key, ())} - claim.keys
    like = _clauses_like(alignment, head.clause, governed | opposites)
    like = like or _clauses_like(alignment, head.clause, {term.key for term in own})
    if like and (is_true := is_true_of_an_exception(claim, head, like[0].place.wording)) is not None:
        return None if is_true else Conflict(like[0].place, "makes an exception of that, and the claim does not")
    if _is_one_too_many(alignment, head):
        return Conflict(alignment.places[0], f"does not negate `{claim.shown(head)}`, and the claim does")
    contradiction = next((each for each in like if _contradicts(alignment, head, each)), None)
    if claim.negation_count(head.clause, head) == 1 and not contradiction and _denies_nothing(alignment, head):
        return None
    # "Complete and incomplete" names two things, and denies neither.
    if head.is_negative_word and any(term.key == head.key and not term.is_negative_word for term in claim.terms):
        return None
    if any(_denies_it_anyhow(place.wording, head, governed, claim) for place in alignment.places[:1]):
        return None
    if claim.negation_count(head.clause, head) == 1 and (
        _is_denied_too(alignment, head) or (not contradiction and _copies_a_denial(alignment, head))
    ):
        return None
    if any(_only_sets_a_limit(claim, head, place.wording) for place in alignment.places[:1]):
        return None
    if like and folds_in_a_later_sentence(alignment, head, like[0].place):
        return None
    needed = max(_NEARLY_AS_LIKE * like[0].fit, contradiction.fit - 0.3 if contradiction else 0) if like else 0
    is_an_exception = not EXCLUSIONS.isdisjoint(claim.clause_words(head.clause))
    for each in like:
        wording, same = each.place.wording, each.term(head.key)
        if same and (
            (is_an_exception and not _EXCEPTIONS.isdisjoint(wording.words))
            or (each.fit >= needed and is_warded_off(wording, same, claim))
        ):
            return None
        if same and same.negated and _denies_a_part(claim) and _denies_a_part(wording):
            return None
        # "It is not enabled" retells "it is disabled".
        if not (same or contradiction) and each.fit >= needed and any(map(each.affirms, OPPOSITES.get(head.key, ()))):
            return None
        is_the_same_denial = same in wording.negations and (
            (each.place in alignment.places[:1] and not contradiction)
            or (same is not None and is_the_special_case(alignment, head, each.place, same))
        )
        if (is_the_same_denial or each.fit >= needed) and (
            _negates_too(alignment, head, each) or retells_a_rejected_view(claim, each.place)
        ):
            return None
    nearest = contradiction or (like[0] if like else None)
    if head.key not in alignment.known:
        return Conflict(nearest and nearest.place, f"does not mention `{claim.shown(head)}`, which the claim negates")
    return Conflict(nearest and nearest.place, f"does not negate `{claim.shown(head)}`, and the claim does")


def _is_one_too_many(alignment: Alignment, head: Term) -> bool:
    """Whether the sentence retold affirms the word, and the claim has that sentence's own negations elsewhere."""
    claim = alignment.claim
    if not alignment.places or claim.words[head.first - 1] == "non":
        return False
    wording = alignment.places[0].wording
    has_one_more = len(claim.negations) > len(wording.negations) and (wording.negations or head.is_negative_word)
    if not has_one_more or alignment.share_in(alignment.places[0]) < _RETOLD:
        return False
    uses = [term for term in wording.terms if term.key == head.key]
    if any(term.negated or is_warded_off(wording, term, claim) for term in uses):
        return False
    places = alignment.with_holders_of({head.key}, claim.keys) if head.is_negative_word else alignment.contenders
    is_denied_nearby = any(it.key == head.key for place in places for it in place.wording.negations)
    return not is_denied_nearby and any(slot_fit(claim, head, wording, term) for term in uses)


def _denies_it_anyhow(wording: Wording, head: Term, governed: Set[str], claim: Wording) -> bool:
    """It has the same "unbind", or "precludes fires" where the claim "does not allow fires"."""
    if head.is_negative_word:
        return any(
            term.key == head.key and term.is_negative_word and term.negated == head.negated for term in wording.terms
        )
    shared = (term for term in wording.terms if term.key in governed)
    return head.key not in wording.keys and any(is_warded_off(wording, term, claim) for term in shared)


def _only_sets_a_limit(claim: Wording, head: Term, source: Wording) -> bool:
    """As "did not open until 2012" does for "opened in 2012", though not for "was open until 2012"."""
    if not {"did", "until"}.issubset(claim.clause_words(head.clause)) or not _LASTS.isdisjoint(source.words):
        return False
    return any(term.key in source.keys for term in claim.numbers if term.first > claim.words.index("until"))


def _clauses_like(alignment: Alignment, clause: int, keys: Set[str]) -> list[_Clause]:
    """The clauses of the evidence that have one of `keys`, those most like the claim's clause first."""
    places = alignment.with_holders_of(keys, alignment.claim.clause_keys(clause))
    found = (each for place in places for each in _clauses_of(alignment, clause, keys, place))
    return sorted(found, key=lambda each: -each.fit)


def _clauses_of(alignment: Alignment, clause: int, keys: Set[str], place: Place) -> Iterator[_Clause]:
    claim, weights = alignment.claim, alignment.statement.weights
    own = claim.clause_keys(clause)
    told = claim.keys - place.lacks(claim.keys)
    unsaid = told - place.keys - keys
    for number in sorted({term.clause for term in place.wording.terms if term.key in keys}):
        theirs = place.wording.clause_keys(number) | unsaid
        fit = fsum(map(weights.__getitem__, own & theirs)) + fsum(map(weights.__getitem__, told)) / 2
        yield _Clause(fit, place, number)


def _is_denied_too(alignment: Alignment, head: Term) -> bool:
    """Whether a sentence on the same subject denies or wards off the very word, and none affirms it more closely."""
    claim = alignment.claim

    def denies(wording: Wording, site: Term) -> bool:
        return (site.negated and not _is_partial(wording, claim)) or is_warded_off(wording, site, claim)

    # "You may not serve if:" denies it of each line below.
    nearest = alignment.places[0] if alignment.places else None
    for above in alignment.index.postings.get(head.key, ())[:_MOST_HOLDERS]:
        is_a_lead_in = nearest and above.page is nearest.page and 0 < nearest.number - above.number <= _LONGEST_LIST
        if is_a_lead_in and above.sentence.ending == ":" and any(it.key == head.key for it in above.wording.negations):
            return True
    denied = likest(alignment, head, denies)
    affirmed = likest(
        alignment, head, lambda wording, site: is_affirmed(wording, site) and not is_warded_off(wording, site, claim)
    )
    return denied >= max(affirmed, _ON_THE_SUBJECT)


def _is_affirmed_too(alignment: Alignment, head: Term) -> bool:
    denied = likest(alignment, head, is_negated)
    return likest(alignment, head, is_affirmed) > max(denied, _ON_THE_SUBJECT - 1)


def _copies_a_denial(alignment: Alignment, head: Term) -> bool:
    """As "Do not reply to the message" does of "Do not reply", wherever in the evidence that stands."""
    claim = alignment.claim
    holders = (
        place.wording for place in alignment.index.postings.get(head.key, ())[:_MOST_HOLDERS] if place.may_negate
    )
    return any(
        wording.clause_keys(each.clause) - LIGHT <= claim.keys
        and (SUPPOSITIONS | EXCLUSIONS).isdisjoint(wording.clause_words(each.clause))
        for wording in holders
        for each in wording.negations
        if each.key == head.key and wording.sentence.ending != ":" and not _is_partial(wording, claim)
    )


def _denies_nothing(alignment: Alignment, head: Term) -> bool:
    """As "without a fee", "unnecessary" and "might not last", which are only more words for the score."""
    words = alignment.claim.clause_words(head.clause)
    is_a_doubt = ("might", "not") in pairwise(words)
    return head.is_negative_word or is_a_doubt or not (SUPPOSITIONS | EXCLUSIONS).isdisjoint(words[:2])


def _contradicts(alignment: Alignment, head: Term, clause: _Clause) -> bool:
    """Whether the clause plainly affirms what the claim negates."""
    wording, same = clause.place.wording, clause.term(head.key)
    if same is None or not clause.affirms(head.key):
        return False
    if _preposition(alignment.claim, head) == "without" and _preposition(wording, same) == "with":
        return True
    opening, their_opening = alignment.claim.clause_words(head.clause)[:2], wording.clause_words(clause.number)[:2]
    if "if" in their_opening and _TAKES_UP_A_CASE.isdisjoint(alignment.claim.words):
        return False
    # "If you cannot come" denies nothing, so only the same case or the same words go against it.
    if not SUPPOSITIONS.isdisjoint(opening) and SUPPOSITIONS.isdisjoint(their_opening):
        return slot_fit(alignment.claim, head, wording, same) >= 2
    is_an_aside = opening[:1] == ["without"] or (head.is_negative_word and head.clause > 0)
    is_retold = not wording.negations and alignment.share_in(clause.place) >= (1 if is_an_aside else 0.5)
    own = alignment.claim.clause_keys(head.clause)
    is_whole = len(own) > 1 and not is_an_aside and own <= wording.clause_keys(clause.number)
    return is_retold or is_whole or slot_fit(alignment.claim, head, wording, same) >= 2


def _preposition(wording: Wording, term: Term) -> str | None:
    return next((word for word in reversed(wording.words[: term.first]) if word not in ("a", "an", "the", "any")), None)


def _negates_too(alignment: Alignment, head: Term, clause: _Clause) -> bool:
    claim, wording, same = alignment.claim, clause.place.wording, clause.term(head.key)
    if wording.negation_count(clause.number, same) < claim.negation_count(head.clause, head):
        return False
    if _is_partial(wording, claim):
        return False
    own, theirs = claim.clause_keys(head.clause), wording.clause_keys(clause.number)
    # "Did not go to university" retells "did not attend university".
    is_reworded = head.key not in alignment.known and any(term.negated and term.key in own for term in clause.terms)
    return same in wording.negations or is_reworded or len(own & theirs) >= min(2, len(own), len(theirs))


def _is_partial(wording: Wording, claim: Wording) -> bool:
    """As in "not all quakes cause tsunamis", which does not say that they cause none."""
    return _SOME.isdisjoint(claim.words) and _denies_a_part(wording)


def _denies_a_part(wording: Wording) -> bool:
    return any(first == "not" and second in _PARTLY for first, second in pairwise(wording.words))
