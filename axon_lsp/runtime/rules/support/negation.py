"""Checks that a claim and a chunk deny the same things."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Spot
from axon_lsp.runtime.rules.support.negated_wording import changed_negation, complaint
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.terms import PARTICULAR
from axon_lsp.runtime.rules.support.vocabulary import EXCLUDES, LIGHT, STANDINGS

_ONE_NEIGHBOUR = 0.49
"""The least fit that one shared word of the same clause gives."""


def negation_conflict(alignment: Alignment) -> str | None:
    claim = alignment.claim
    if not claim.negations and not any(reading.negations for reading in alignment.focus):
        return None
    if conflict := changed_negation(alignment):
        return conflict
    settled = _settled_clauses(alignment)
    answered = set(settled)
    denied = {reading.terms[there].key for reading in alignment.focus for there in reading.negated}
    for place, term in enumerate(claim.terms):
        if not term.is_content or claim.clauses[place] in settled:
            continue
        if place not in claim.negated and term.key not in denied and not term.quantity:
            continue
        spots = alignment.occurrences(term)
        agreeing = [spot for spot in spots if _polarity_agrees(claim, place, spot)]
        if agreeing and place in claim.negated:
            answered.add(claim.clauses[place])
        if len(agreeing) < len(spots) and _disagreement_wins(alignment, place, spots, agreeing):
            return complaint(term, in_claim=place in claim.negated)
    # A negation of words that the chunk lacks needs at least some negation in the nearest sentence.
    for place in sorted(claim.negated):
        term = claim.terms[place]
        if claim.clauses[place] not in answered and not alignment.focus[0].negations and not term.is_implied:
            return complaint(term, in_claim=True)
    return None


def _settled_clauses(alignment: Alignment) -> set[int]:
    """The claim's negated clauses that the chunk denies too: outright, by an opposite, or as in "but cats are not"."""
    claim, nearest = alignment.claim, alignment.focus[0]
    settled = set()
    for place in claim.negated:
        term = claim.terms[place]
        opposites = [
            (nearest, there)
            for key in EXCLUDES.get(term.key, frozenset()).intersection(nearest.places)
            for there in nearest.places[key]
            if there not in nearest.negated and term.kind == "general" and key not in claim.places
        ]
        if opposites and term.key not in nearest.places:
            settled.add(claim.clauses[place])
        if _is_first_denied(claim, place) and _is_denied_alike(alignment, place):
            settled.add(claim.clauses[place])
    for there in nearest.denied_afterwards:
        places = claim.places.get(nearest.terms[there].key, ())
        settled.update(claim.clauses[place] for place in places if claim.negations_around(place) == 1)
    return settled


def _is_denied_alike(alignment: Alignment, place: int) -> bool:
    """Whether the chunk's best match for this word is denied too, and of nothing that the claim leaves out."""
    claim = alignment.claim
    spots = alignment.occurrences(claim.terms[place])
    nearest, there = max(spots, key=lambda spot: alignment.fit(place, spot), default=(claim, -1))
    if there not in nearest.negated or claim.negations_around(place) != nearest.negations_around(there):
        return False
    clause = nearest.clause_at(there)
    return all(term.key in claim.places for term in clause if term.is_content and term.key not in LIGHT)


def _disagreement_wins(alignment: Alignment, place: int, spots: list[Spot], agreeing: list[Spot]) -> bool:
    claim = alignment.claim

    def shared(reading: Reading) -> int:
        return len(reading.places.keys() & claim.places.keys())

    def score(spot: Spot) -> float:
        return alignment.fit(place, spot) + alignment.frame(place, spot) / 10 + shared(spot[0]) / 2

    if any(_is_a_no_in_the_claimed_row(claim, spot) for spot in spots if spot not in agreeing):
        return True
    best = max(spots, key=score)
    if any(score(spot) >= score(best) - 0.01 for spot in agreeing):
        return False
    wording = max(1, alignment.frame(place, best))
    if any(spot[0] is best[0] and alignment.frame(place, spot) > wording for spot in agreeing):
        return False
    if not agreeing and _is_only_ever_denied(alignment, place, best):
        return True
    if best[0] is not alignment.focus[0]:
        is_chance = claim.terms[place].key in LIGHT and shared(best[0]) < shared(alignment.focus[0]) - 1
        if is_chance or shared(best[0]) < 2 or _denies_another_thing(claim, best):
            return False
        if any(spot[0] is alignment.focus[0] for spot in agreeing) and alignment.frame(place, best) < 2:
            return False
    if place in claim.negated and _is_denied_in_other_words(alignment, place, best[0]):
        return False
    if place not in claim.negated and _is_denied_by_the_way(claim, place, best):
        return False
    if not alignment.is_retold(best[0]) and alignment.frame(place, best) < 1:
        return False
    is_first_denied = _is_first_denied(claim, place) or _is_first_denied(*best)
    return is_first_denied or alignment.fit(place, best) >= _ONE_NEIGHBOUR


def _is_only_ever_denied(alignment: Alignment, place: int, spot: Spot) -> bool:
    """As "airstrip" is by "the island has no airstrip", however the claim names the island."""
    term = alignment.claim.terms[place]
    if term.kind not in ("general", "specific") or term.key in LIGHT or term.is_implied:
        return False
    reading, there = spot
    if not _is_first_denied(reading, there) and len(reading.denied_around(there)) > 2:
        return False
    return len(alignment.page.postings.get(term.key, ())) == 1 and not alignment.claim.negations


def _is_denied_by_the_way(claim: Reading, place: int, spot: Spot) -> bool:
    """Whether the word only stands in a denial of something else, or in one that the claim makes across clauses."""
    reading, there = spot
    key = claim.terms[place].key
    beside = {term.key for term in reading.clause_at(there) if term.is_content and term.key != key}
    if not _is_first_denied(reading, there) and (key in LIGHT or beside.isdisjoint(claim.places)):
        return True
    if claim.negations_around(place) or len(claim.places[key]) > 1:
        return False
    own_clause = {term.key for term in claim.clause_at(place)}
    denied = {term.key for here in claim.negated for term in claim.clause_at(here)}
    return claim.negation_count == reading.negation_count and not (beside - own_clause).isdisjoint(denied)


def _is_denied_in_other_words(alignment: Alignment, place: int, affirming: Reading) -> bool:
    """Whether a sentence that is closer to the clause denies the rest of it, so that one word in common is chance."""
    claim = alignment.claim
    keys = {term.key for term in claim.clause_at(place) if term.is_content}
    denied = {term.key for term in claim.denied_around(place)}
    standing = STANDINGS.get(claim.terms[place].key, "")
    for reading in alignment.focus:
        theirs = {reading.terms[there].key for there in reading.negated}
        is_alike = not theirs.isdisjoint(denied - affirming.keys) or standing in map(STANDINGS.get, theirs)
        if is_alike and len(keys & reading.keys) >= len(keys & affirming.keys) - bool(standing):
            return True
    return False


def _is_a_no_in_the_claimed_row(claim: Reading, spot: Spot) -> bool:
    """Whether the word is a column's title, and the row that the claim names has "no" under it."""
    reading, there = spot
    if there not in reading.denied_afterwards or not reading.terms[there].is_implied:
        return False
    row_name = {term.key for term in reading.clause_at(0) if term.is_content and not term.is_implied}
    return bool(row_name) and row_name <= claim.places.keys()


def _denies_another_thing(claim: Reading, spot: Spot) -> bool:
    reading, there = spot
    return any(term.kind in PARTICULAR and term.key not in claim.places for term in reading.denied_around(there))


def _is_first_denied(reading: Reading, place: int) -> bool:
    """In "does not include tracking" that is "tracking" too, since "include" says so little."""
    run = reading.terms
    earlier = (back for back in range(place - 1, -1, -1) if run[back].kind != "function" and run[back].key not in LIGHT)
    return place in reading.negated and next(earlier, None) not in reading.negated


def _polarity_agrees(claim: Reading, place: int, spot: Spot) -> bool:
    reading, there = spot
    if place not in claim.negated and there not in reading.negated:
        return True
    ours, theirs = claim.negations_around(place), reading.negations_around(there)
    if ours == theirs:
        return True
    return bool(ours and theirs) and _negations_before(claim, place) == _negations_before(reading, there)


def _negations_before(reading: Reading, place: int) -> int:
    clause = reading.clauses[place]
    return sum(reading.terms[back].kind == "negation" and reading.clauses[back] == clause for back in range(place))
