"""How much of a claim the evidence covers."""

from collections.abc import Sequence
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.context import opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Page
from axon_lsp.runtime.rules.support.lexicon import OPINIONS, PROMISES, is_a_verb_after, word_set
from axon_lsp.runtime.rules.support.wording import Term

_STRAYING_ANSWER, _CLOSE_ANSWER = 0.8, 0.84
"""What an answer scores as a whole if it strays from its evidence, and if it keeps close to it."""
_LEAST_IN_A_CLOSE_ANSWER, _LEAST_OTHERWISE = 0.45, 0.72
_SHORT, _GATHERED = 4, 0.3
_ALLOWANCE = 2
"""Added to a claim's weight, so that one word does not sink a short claim."""
# What a word costs that the evidence lacks, beside the usual 1.
_IN_A_THIRD_CHUNK, _FROM_THE_QUESTION, _IN_A_LABEL = 0.3, 0.4, 0.5
_THE_PREMISE, _THE_PREDICATE, _AN_OPINION = 1.5, 1.5, 3
_IN_A_HEADLINE = 2.5
"""A headline has no word to spare after its subject."""
_AUXILIARIES = word_set("auxiliaries")
_OPENS_A_CLAUSE = frozenset((",", "and", "but", ";", "while", "which"))
_POINTS_AHEAD = frozenset("these following several few two three four five".split())
"""A lead-in with one of these mostly says what kind of list follows."""
_MOST_HOLDERS = 50


class Coverage(NamedTuple):
    total: float
    lacking: float
    pages: list[Page]
    """The one or two that it rests on."""
    is_a_rewording: bool
    """It is long enough to lose a few words, and one sentence has much of it: it did not just happen on its words."""

    @property
    def score(self) -> float:
        return 1 - self.lacking / (self.total + _ALLOWANCE)

    def suffices(self, closeness: float) -> bool:
        """A loosely worded claim passes in an answer that keeps close to its evidence, not in one that strays."""
        excused = (_LEAST_OTHERWISE - _LEAST_IN_A_CLOSE_ANSWER) * closeness * self.is_a_rewording
        return self.score >= _LEAST_OTHERWISE - excused


def coverage(alignment: Alignment) -> Coverage:
    return _covered(alignment)[0]


def unsupported_terms(alignment: Alignment) -> list[Term]:
    return _covered(alignment)[1]


def _covered(alignment: Alignment) -> tuple[Coverage, list[Term]]:
    statement, claim = alignment.statement, alignment.claim
    pages = _best_pages(alignment)
    nearest = alignment.places[0].keys if pages else set()
    unsaid = unsaid_predicates(alignment) if not claim.keys <= nearest else ()
    total = lacking = 0.0
    missing = []
    for key, term in {term.key: term for term in claim.terms}.items():
        worth = statement.weights[key] * (_IN_A_LABEL if term.first in statement.labels else 1)
        total += worth
        if term in unsaid:
            lacking += worth * _THE_PREDICATE
            missing.append(term)
        elif key in nearest or (pages and (pages[0].has(key) or pages[-1].has(key))):
            continue
        elif key in alignment.index.postings:
            lacking += 0 if term.amount else worth * _IN_A_THIRD_CHUNK
        elif term in alignment.missing:
            lacking += worth * _gravity(alignment, term)
            missing.append(term)
    is_a_lead_in = claim.sentence.introduces and claim.sentence.ending == ":"
    if is_a_lead_in and not _POINTS_AHEAD.isdisjoint(claim.words):
        lacking *= _IN_A_LABEL
    is_gathered = bool(missing and pages) and total > _SHORT and alignment.share_in(alignment.places[0]) >= _GATHERED
    return Coverage(total, lacking, pages, is_gathered or not missing or total <= 1 or is_a_lead_in), missing


def closeness_of(coverages: Sequence[Coverage]) -> float:
    """From 0 for an answer that strays to 1 for one that keeps close."""
    whole = 1 - sum(each.lacking for each in coverages) / (sum(each.total for each in coverages) + _ALLOWANCE)
    return min(1, max(0, (whole - _STRAYING_ANSWER) / (_CLOSE_ANSWER - _STRAYING_ANSWER)))


def _gravity(alignment: Alignment, term: Term) -> float:
    claim = alignment.claim
    word = claim.words[term.first]
    if term.key in alignment.statement.asked and word not in PROMISES:
        is_context = alignment.is_answered(term) or alignment.corrects_the_question(term)
        return _FROM_THE_QUESTION if is_context else _THE_PREMISE
    if word in OPINIONS or word in PROMISES:
        return _AN_OPINION
    is_the_subject = term is claim.terms[0] and not term.negated
    return _IN_A_HEADLINE if claim.sentence.is_heading and not is_the_subject else 1


def unsaid_predicates(alignment: Alignment) -> set[Term]:
    """What a short clause says of its subject, as "free" in "shipping is free", if no sentence says it of that."""
    claim, weights = alignment.claim, alignment.statement.weights
    found: set[Term] = set()
    for clause, start in enumerate(claim.clauses):
        if clause and claim.words[start] not in _OPENS_A_CLAUSE:
            continue
        words = claim.clause_words(clause)
        verbs = (
            at
            for at in range(1, min(len(words), 8))
            if words[at] in _AUXILIARIES or is_a_verb_after(words[at - 1], words[at])
        )
        verb = next((start + at for at in verbs), None)
        if verb is None:
            continue
        terms = [term for term in claim.clause_terms(clause) if weights[term.key] == 1]
        predicate = [term for term in terms if term.first >= verb]
        subject = {term.key for term in terms if term.first < verb and not _is_spelt_out(alignment, term)}
        if (
            len(predicate) == 2 or (len(predicate) == 1 and claim.words[verb] in ("is", "are", "was", "were"))
        ) and not any(term.negated or term.amount for term in predicate):
            holders = (
                place for term in predicate for place in alignment.index.postings.get(term.key, ())[:_MOST_HOLDERS]
            )
            # "The museum" may be what the evidence only ever calls "it".
            is_unnamed = words[0] == "the" and subject.isdisjoint(alignment.known)
            if not any(
                not subject or place.lacks(subject) != subject or (is_unnamed and opens_with_a_pronoun(place.sentence))
                for place in holders
            ):
                found.update(predicate)
    return found


def _is_spelt_out(alignment: Alignment, term: Term) -> bool:
    """Whether it is an acronym of a name that the evidence has in full, and so in no sentence's keys."""
    is_an_acronym = term.kind == "name" and alignment.claim.is_in_capitals(term)
    return is_an_acronym and term.key not in alignment.known and term not in alignment.missing


def _best_pages(alignment: Alignment) -> list[Page]:
    if not alignment.places:
        return []
    first = alignment.places[0].page
    rest = alignment.claim.keys - first.keys
    second = max(alignment.places, key=lambda place: len(rest & place.keys)) if rest else None
    return [first, second.page] if second and rest & second.keys else [first]
