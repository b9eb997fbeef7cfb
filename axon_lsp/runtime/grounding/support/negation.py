"""Checks that a claim and a chunk deny the same things."""

from axon_lsp.runtime.grounding.support.alignment import Alignment, Spot
from axon_lsp.runtime.grounding.support.reading import Reading
from axon_lsp.runtime.grounding.support.terms import PARTICULAR, Term
from axon_lsp.runtime.grounding.support.vocabulary import EXCLUDES, LIGHT

_ONE_NEIGHBOUR = 0.49
"""The least fit that one shared word of the same clause gives."""


def negation_conflict(alignment: Alignment) -> str | None:
    claim = alignment.claim
    if not claim.negations and not any(reading.negations for reading in alignment.focus):
        return None
    if conflict := _inserted_or_dropped(claim, alignment.focus[0]) or _changed_in_a_copy(alignment):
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
            return _complaint(term, in_claim=place in claim.negated)
    # A negation of words that the chunk lacks needs at least some negation in the nearest sentence.
    for place in sorted(claim.negated):
        term = claim.terms[place]
        if claim.clauses[place] not in answered and not alignment.focus[0].negations and not term.is_implied:
            return _complaint(term, in_claim=True)
    return None


def _complaint(term: Term, in_claim: bool) -> str:
    if in_claim:
        return f"does not negate {term.quoted}, and the claim does"
    return f"negates {term.quoted}, and the claim does not"


def _inserted_or_dropped(claim: Reading, nearest: Reading) -> str | None:
    """The same wording on both sides of a negation that only one of the two has."""
    surplus = sum(claim.negations.values()) - sum(nearest.negations.values())
    if not surplus:
        return None
    denier, other = (claim, nearest) if surplus > 0 else (nearest, claim)
    keys = [term.key for term in denier.terms]
    own_wording, other_wording = _wording([denier]), _wording([other])
    for place in range(1, len(keys) - 1):
        if denier.terms[place].kind == "negation":
            before, after = keys[max(place - 2, 0) : place], keys[place + 1 : place + 3]
            plain, denied = " ".join(before + after), " ".join([*before, keys[place], *after])
            if plain in other_wording and plain not in own_wording and denied not in other_wording:
                return _complaint(denier.terms[place + 1], in_claim=surplus > 0)
    return None


def _changed_in_a_copy(alignment: Alignment) -> str | None:
    """The same, for a claim that joins several sentences or has several negations. It takes longer wording."""
    claim = alignment.claim
    for deniers, others in (([claim], alignment.focus), (alignment.focus, [claim])):
        if negations := [(r, place) for r in deniers if r.negations for place in _negation_places(r)]:
            own_wording, other_wording = _wording(deniers), _wording(others)
            for reading, place in negations:
                keys = [term.key for term in reading.terms[place - 2 : place + 4]]
                plain, denied = " ".join(keys[:2] + keys[3:]), " ".join(keys)
                if plain in other_wording and plain not in own_wording and denied not in other_wording:
                    return _complaint(reading.terms[place + 1], in_claim=reading is claim)
    return None


def _negation_places(reading: Reading) -> list[int]:
    return [place for place in range(2, len(reading.terms) - 2) if reading.terms[place].kind == "negation"]


def _wording(readings: list[Reading]) -> str:
    return "\n".join(" ".join([term.key for term in reading.terms]) for reading in readings)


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
    if best[0] is not alignment.focus[0] and (shared(best[0]) < 2 or _denies_another_thing(claim, best)):
        return False
    if not alignment.is_retold(best[0]) and alignment.frame(place, best) < 1:
        return False
    is_first_denied = _is_first_denied(claim, place) or _is_first_denied(*best)
    return is_first_denied or alignment.fit(place, best) >= _ONE_NEIGHBOUR


def _is_a_no_in_the_claimed_row(claim: Reading, spot: Spot) -> bool:
    """Whether the word is a column's title, and the row that the claim names has "no" under it."""
    reading, there = spot
    if there not in reading.denied_afterwards or not reading.terms[there].is_implied:
        return False
    row_name = {term.key for term in reading.clause_at(0) if term.is_content and not term.is_implied}
    return bool(row_name) and row_name <= claim.places.keys()


def _denies_another_thing(claim: Reading, spot: Spot) -> bool:
    reading, there = spot
    denied = (reading.terms[place] for place in reading.negated if reading.clauses[place] == reading.clauses[there])
    return any(term.kind in PARTICULAR and term.key not in claim.places for term in denied)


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
