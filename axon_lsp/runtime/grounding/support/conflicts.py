"""Finds the one detail by which a claim departs from a chunk that it otherwise resembles.

Each check answers with words that follow the chunk's name in a message, or with `None`.
"""

from axon_lsp.runtime.grounding.support.alignment import Alignment, Spot
from axon_lsp.runtime.grounding.support.reading import Reading
from axon_lsp.runtime.grounding.support.terms import CONTENT, Term
from axon_lsp.runtime.grounding.support.vocabulary import EXCLUDES

_PARTICULAR = ("name", "specific")
_LOOSE_NUMBERS = ("one", "first", "second", "half")
"""Often a pronoun or a signpost, so their absence from the chunk proves nothing."""
_LIST_JOINERS = (",", "and", "or", ";", "(", ")")
_SYMMETRIC = ("marri", "meet", "border", "equal", "merg", "partner", "similar", "combin", "interact", "call")


def first_conflict(alignment: Alignment) -> str | None:
    for place, term in enumerate(alignment.claim.terms):
        conflict = None
        if term.quantity:
            conflict = None if term.is_implied else _number(alignment, place, term)
        elif term.kind in CONTENT:
            if term.key in EXCLUDES and not term.is_implied:
                conflict = _opposite(alignment, place, term)
            if not conflict and (term.kind in _PARTICULAR or _is_counted(alignment.claim, place)):
                conflict = _name(alignment, place, term)
        if conflict:
            return conflict
    return _negation(alignment) or _reversal(alignment)


def _at(spot: Spot) -> Term:
    return spot[0].terms[spot[1]]


def _instead(spot: Spot, term: Term) -> str:
    return f"has `{_at(spot).written[:40]}` where the claim has `{term.written[:40]}`"


def _absent(term: Term) -> str:
    return f"does not mention `{term.written[:40]}`"


def _number(alignment: Alignment, place: int, term: Term) -> str | None:
    quantity = term.quantity
    assert quantity
    own = [spot for spot in alignment.occurrences(term) if _unit_agrees(term, spot)]
    others = [spot for spot in alignment.spots(lambda other: other.quantity is not None) if spot not in own]
    rivals = [spot for spot in others if (theirs := _at(spot).quantity) and quantity.is_comparable(theirs)]
    if not own:
        if term.written.lower() in _LOOSE_NUMBERS:
            rivals = [spot for spot in others if alignment.frame(place, spot) >= 1]
            return _instead(rivals[0], term) if rivals else None
        if _is_rate(alignment, place, term):
            return None
        nearest = max(rivals or others, key=lambda spot: alignment.fit(place, spot), default=None)
        return _instead(nearest, term) if nearest else _absent(term)
    if quantity.bound and all(
        (theirs := _at(spot).quantity) and theirs.bound not in (None, quantity.bound) for spot in own
    ):
        return f"gives `{_at(own[0]).written}` as a {'floor' if quantity.bound == 'ceiling' else 'ceiling'}, not a {quantity.bound}"
    if not quantity.unit:
        rivals = [spot for spot in others if spot in rivals or alignment.frame(place, spot) >= 2]
    rival = _better_placed(alignment, place, own, rivals)
    return _instead(rival, term) if rival else None


def _is_rate(alignment: Alignment, place: int, term: Term) -> bool:
    """ "One year" may be written "a year"."""
    quantity = term.quantity
    return bool(quantity and quantity.value == 1 and quantity.unit and quantity.unit.name in alignment.focus[0].places)


def _unit_agrees(term: Term, spot: Spot) -> bool:
    """A bare number in the chunk takes the claim's unit, unless it counts something else or another is named."""
    reading, there = spot
    ours, theirs = term.quantity, _at(spot).quantity
    if not ours or not theirs or not ours.unit or theirs.unit or ours.unit.name in reading.places:
        return True
    counts_something = _is_counted(reading, there + 1)
    return not counts_something and EXCLUDES.get(ours.unit.name, frozenset()).isdisjoint(reading.places)


def _is_counted(reading: Reading, place: int) -> bool:
    """As "users" is in "5 users"."""
    if not 0 < place < len(reading.terms) or reading.terms[place].kind not in ("general", "specific"):
        return False
    quantity = reading.terms[place - 1].quantity
    return quantity is not None and not quantity.unit and reading.terms[place].written.lower().endswith("s")


def _better_placed(alignment: Alignment, place: int, own: list[Spot], rivals: list[Spot]) -> Spot | None:
    """The rival that the chunk ties to the claim's other words more closely than it ties the claim's own choice."""
    if not rivals:
        return None
    own_fit = max(alignment.fit(place, spot) for spot in own)
    own_frame = max(alignment.frame(place, spot) for spot in own)
    for rival in rivals:
        if any(_listed_together(rival, spot) for spot in own) and alignment.side(place, rival, 1) < 1:
            continue
        fit, frame = alignment.fit(place, rival), alignment.frame(place, rival)
        if (fit > own_fit * 1.1 + 0.1 and frame >= own_frame - 1) or (
            frame >= own_frame + 1 and frame >= 1.5 and fit >= own_fit * 0.9
        ):
            return rival
    return None


def _opposite(alignment: Alignment, place: int, term: Term) -> str | None:
    excluded = EXCLUDES[term.key]
    rivals = [
        (reading, there)
        for reading in alignment.focus
        for key in reading.places
        if key in excluded
        for there in reading.places[key][:2]
    ]
    # "Not open" and "closed" agree.
    is_negated = place in alignment.claim.negated
    rivals = [spot for spot in rivals if (spot[1] in spot[0].negated) == is_negated]
    if not rivals:
        return None
    if own := alignment.occurrences(term):
        rival = _better_placed(alignment, place, own, rivals)
    else:
        rival = next((spot for spot in rivals if _stands_in(alignment, place, spot)), None)
    return _instead(rival, term) if rival else None


def _stands_in(alignment: Alignment, place: int, spot: Spot) -> bool:
    if _at(spot).key in alignment.claim.places:
        return alignment.frame(place, spot) >= 1.5
    return alignment.fit(place, spot) >= 0.7


def _name(alignment: Alignment, place: int, term: Term) -> str | None:
    claim, nearest = alignment.claim, alignment.focus[0]
    own = alignment.occurrences(term)
    is_mentioned = bool(own) or alignment.is_mentioned(term)
    own_frame = max((alignment.frame(place, spot) for spot in own), default=0)
    if own_frame >= 6:
        return None
    if term.kind == "general":
        rivals = [(nearest, there) for there in range(len(nearest.terms)) if _is_counted(nearest, there)]
    else:
        rivals = [
            spot for spot in alignment.spots(lambda other: other.kind in _PARTICULAR) if _at(spot).key != term.key
        ]
    for rival in rivals:
        if any(_listed_together(rival, spot) for spot in own):
            continue
        frame = alignment.frame(place, rival)
        is_unclaimed = _at(rival).key not in claim.places
        if not is_mentioned:
            swapped = is_unclaimed and not term.is_implied and frame >= 1
        else:
            swapped = (
                bool(own)
                and frame >= max(own_frame + 1, 1.5)
                and not term.is_implied
                and not _leads(own, rival, alignment, place)
            )
        if not swapped and is_unclaimed and rival[0] is nearest and term.key not in nearest.places:
            swapped = _same_role(claim, place, rival) and (bool(own) or not is_mentioned)
        if swapped:
            return _instead(rival, term)
    if not is_mentioned and not term.is_implied and (term.kind == "name" or _displaces_a_name(alignment, term)):
        return _absent(term)
    return None


def _leads(own: list[Spot], rival: Spot, alignment: Alignment, place: int) -> bool:
    """Whether the claim only skips from a sentence's subject to a later part of that sentence."""
    return (
        place == 0
        and alignment.claim.terms[0].key != _at(rival).key
        and any(
            reading is rival[0]
            and there == 0
            and _role(*rival) not in ("^", "and", "but", "while", "whereas", ";", ",")
            for reading, there in own
        )
    )


def _displaces_a_name(alignment: Alignment, term: Term) -> bool:
    """A word that case cannot mark as a name is taken for one, if the sentence has a name that the claim drops."""
    if term.kind != "specific" or term.written.lower().endswith(("ing", "ly")):
        return False
    dropped = [
        other for other in alignment.focus[0].terms if other.kind == "name" and other.key not in alignment.claim.places
    ]
    return bool(dropped) and term.written[0].isupper() and not term.written.endswith("s")


def _role(reading: Reading, place: int) -> str:
    """The word that introduces a name, or `^` for a subject."""
    while place and reading.terms[place - 1].kind in _PARTICULAR and reading.terms[place - 1].written[0].isupper():
        place -= 1
    before = reading.terms[place - 1] if place else None
    return "^" if before is None or before.key in ("|", ".") else before.key


def _same_role(claim: Reading, place: int, rival: Spot) -> bool:
    role = _role(claim, place)
    term, other = claim.terms[place], _at(rival)
    if role != _role(*rival) or role in _LIST_JOINERS:
        return False
    return role == "^" or "name" in (term.kind, other.kind)


def _listed_together(rival: Spot, own: Spot) -> bool:
    """Whether two places are parts of one name or items of one list, and so equally true."""
    if rival[0] is not own[0]:
        return False
    first, last = sorted((rival[1], own[1]))
    between = rival[0].terms[first + 1 : last]
    kinds = ("number",) if _at(own).quantity else (*_PARTICULAR, _at(own).kind)
    return all(term.kind in kinds or term.key in _LIST_JOINERS for term in between)


def _negation(alignment: Alignment) -> str | None:
    claim = alignment.claim
    if not claim.negations and not any(reading.negations for reading in alignment.focus):
        return None
    answered = set()
    for place, term in enumerate(claim.terms):
        spots = alignment.occurrences(term) if term.kind in CONTENT else []
        if not spots:
            continue
        agreeing = [spot for spot in spots if _polarity_agrees(claim, place, spot)]
        if place in claim.negated:
            answered.add(claim.clauses[place])
        if len(agreeing) == len(spots):
            continue
        scores = {spot: alignment.fit(place, spot) + alignment.frame(place, spot) / 10 for spot in spots}
        best = max(scores.values())
        if not any(scores[spot] >= best - 0.01 for spot in agreeing) and (best >= 0.5 or len(claim.places) == 1):
            if place in claim.negated:
                return f"does not negate `{term.written[:40]}`, and the claim does"
            return f"negates `{term.written[:40]}`, and the claim does not"
    return _unanswered_negation(alignment, answered)


def _polarity_agrees(claim: Reading, place: int, spot: Spot) -> bool:
    reading, there = spot
    if place not in claim.negated and there not in reading.negated:
        return True
    if claim.negations_around(place) == reading.negations_around(there):
        return True
    ours, theirs = _negations_before(claim, place), _negations_before(reading, there)
    return ours == theirs and (ours > 0 or claim.negations_around(place) > 0 < reading.negations_around(there))


def _negations_before(reading: Reading, place: int) -> int:
    clause = reading.clauses[place]
    return sum(
        term.kind == "negation" and reading.clauses[back] == clause for back, term in enumerate(reading.terms[:place])
    )


def _unanswered_negation(alignment: Alignment, answered: set[int]) -> str | None:
    """A negation of words that the chunk lacks needs a negation, or an opposite, in the nearest sentence."""
    claim, nearest = alignment.claim, alignment.focus[0]
    for place in sorted(claim.negated):
        term = claim.terms[place]
        if claim.clauses[place] not in answered and not nearest.negations and not term.is_implied:
            if EXCLUDES.get(term.key, frozenset()).isdisjoint(nearest.places):
                return f"does not negate `{term.written[:40]}`, and the claim does"
            answered.add(claim.clauses[place])
    return None


def _reversal(alignment: Alignment) -> str | None:
    """The same words between two names that have changed places: "A bought B" for "B bought A"."""
    claim, nearest = alignment.claim, alignment.focus[0]
    theirs = _links(nearest)
    for (first, link, second), (left, right) in _links(claim).items():
        if first != second and (second, link, first) in theirs and (first, link, second) not in theirs:
            return f"has `{left.written[:40]}` and `{right.written[:40]}` the other way round"
    return None


def _links(reading: Reading) -> dict[tuple[str, tuple[str, ...], str], tuple[Term, Term]]:
    ends = [place for place, term in enumerate(reading.terms) if term.kind in (*_PARTICULAR, "number")]
    found = {}
    for position, first in enumerate(ends):
        for last in ends[position + 1 : position + 4]:
            between = [term for term in reading.terms[first + 1 : last] if term.kind != "name"]
            link = tuple(term.key for term in between)
            is_directed = any(term.kind in CONTENT or term.key in ("to", "than", ">", "<") for term in between)
            if is_directed and all(term.kind != "break" and term.key not in _SYMMETRIC for term in between):
                found[reading.terms[first].key, link, reading.terms[last].key] = (
                    reading.terms[first],
                    reading.terms[last],
                )
    return found
