"""Finds the one detail by which a claim departs from a chunk that it otherwise resembles.

Each check answers with words that follow the chunk's name in a message, or with `None`.
"""

from axon_lsp.runtime.grounding.support.alignment import Alignment, Spot, instead, listed_together, term_at
from axon_lsp.runtime.grounding.support.names import name_conflict, reversal, subject_conflict
from axon_lsp.runtime.grounding.support.negation import negation_conflict
from axon_lsp.runtime.grounding.support.quantities import Quantity
from axon_lsp.runtime.grounding.support.terms import PARTICULAR
from axon_lsp.runtime.grounding.support.vocabulary import EXCLUDES, HEARSAY, MUST_BE_STATED

_FLOOR_HINTS = (
    "more",
    "older",
    "later",
    "above",
    "over",
    "up",
    "after",
    "from",
    "min",
    "must",
    "requir",
    "need",
    "plus",
)
_LOOSE_NUMBERS = ("one", "first", "second", "half")
"""Often a pronoun or a signpost, so their absence from the chunk proves nothing."""


def first_conflict(alignment: Alignment) -> str | None:
    claim = alignment.claim
    for place, term in enumerate(claim.terms):
        conflict = None
        if term.quantity:
            conflict = None if term.is_implied else _number(alignment, place, term.quantity)
        elif term.is_content:
            if term.key in MUST_BE_STATED and not term.is_implied and not alignment.is_mentioned(term):
                conflict = f"does not mention {term.quoted}"
            elif term.key in EXCLUDES and not term.is_implied:
                conflict = _opposite(alignment, place)
            if not conflict and term.kind == "unit":
                conflict = _rate(alignment, place)
            if not conflict and (term.kind in PARTICULAR or (place - 1 in claim.amounts and claim.is_counted(place))):
                conflict = name_conflict(alignment, place)
        if conflict:
            return conflict
    return negation_conflict(alignment) or subject_conflict(alignment) or reversal(alignment) or _hearsay(alignment)


def _hearsay(alignment: Alignment) -> str | None:
    claim, nearest = alignment.claim, alignment.focus[0]
    if HEARSAY.isdisjoint(nearest.places) or not HEARSAY.isdisjoint(claim.places):
        return None
    there = min(nearest.places[key][0] for key in HEARSAY.intersection(nearest.places))
    reported = [term for term in nearest.terms[there:] if term.is_content][1:3]
    is_claimed = bool(reported) and all(term.key in claim.places for term in reported)
    return f"says {nearest.terms[there].quoted}, and the claim does not" if is_claimed else None


def _number(alignment: Alignment, place: int, quantity: Quantity) -> str | None:
    term = alignment.claim.terms[place]
    own = {
        spot: theirs
        for spot, theirs in alignment.quantities.items()
        if quantity.equals(theirs) and _unit_agrees(quantity, theirs, spot)
    }
    others = [spot for spot in alignment.quantities if spot not in own]
    rivals = [spot for spot in others if quantity.is_comparable(alignment.quantities[spot])]
    if not own:
        if term.written.lower() in _LOOSE_NUMBERS:
            rivals = [
                spot for spot in others if alignment.side(place, spot, 1) >= 1 or alignment.frame(place, spot) >= 2
            ]
            return instead(rivals[0], term) if rivals else None
        # "One year" may be written "a year".
        if quantity.value == 1 and quantity.unit and quantity.unit.name in alignment.focus[0].places and not rivals:
            return None
        nearest = max(rivals or others, key=lambda spot: alignment.fit(place, spot), default=None)
        return instead(nearest, term) if nearest else f"does not mention {term.quoted}"
    if quantity.bound and all(theirs.bound != quantity.bound for theirs in own.values()):
        spot = max(own, key=lambda spot: alignment.frame(place, spot))
        if own[spot].bound:
            return f"gives {term_at(spot).quoted} as a {own[spot].bound}, not a {quantity.bound}"
    if quantity.bound == "floor" and not any(theirs.bound or _may_be_a_floor(spot) for spot, theirs in own.items()):
        return f"does not give {term.quoted} as a floor"
    if not quantity.unit:
        rivals = [spot for spot in others if spot in rivals or alignment.frame(place, spot) >= 2]
    rival = _better_placed(alignment, place, list(own), rivals)
    return instead(rival, term) if rival else None


def _may_be_a_floor(spot: Spot) -> bool:
    """As in "18 or older" and "must give 60 days' notice"."""
    return any(term.written.lower().startswith(_FLOOR_HINTS) for term in spot[0].terms)


def _unit_agrees(ours: Quantity, theirs: Quantity, spot: Spot) -> bool:
    """A bare number in the chunk takes the claim's unit, unless it counts something else or another is named."""
    reading, there = spot
    if not ours.unit or theirs.unit or ours.unit.name in reading.places:
        return True
    if reading.is_counted(there + 1) or any(term.kind == "specific" for term in reading.terms[there + 1 : there + 2]):
        return False
    return EXCLUDES.get(ours.unit.name, frozenset()).isdisjoint(reading.places)


def _rate(alignment: Alignment, place: int) -> str | None:
    """As in "per kg" for "per day": units of different measures, which nothing else takes for rivals."""
    term = alignment.claim.terms[place]
    if not place or alignment.claim.terms[place - 1].key != "per" or alignment.is_mentioned(term):
        return None
    nearest = alignment.focus[0]
    rates = (there for there, other in enumerate(nearest.terms) if other.kind == "unit")
    rival = next((there for there in rates if alignment.side(place, (nearest, there), -1) > 1), None)
    return None if rival is None else instead((nearest, rival), term)


def _better_placed(alignment: Alignment, place: int, own: list[Spot], rivals: list[Spot]) -> Spot | None:
    """The rival that the chunk ties to the claim's other words more closely than it ties the claim's own choice."""
    if not rivals:
        return None
    own_fit = max(alignment.fit(place, spot) for spot in own)
    own_frame = max(alignment.frame(place, spot) for spot in own)
    for rival in rivals:
        if any(listed_together(rival, spot) for spot in own) and alignment.side(place, rival, 1) < 1:
            continue
        fit, frame = alignment.fit(place, rival), alignment.frame(place, rival)
        # Within one sentence, a small difference of fit is only word order.
        margin = 0.1 + (own_fit / 10 if any(spot[0] is rival[0] for spot in own) else 0)
        wins = (fit > own_fit + margin and frame >= own_frame - 1) or (
            frame >= max(own_frame + 1, 1.5) and fit >= own_fit * 0.9
        )
        if not wins and all(spot[0] is not rival[0] for spot in own):
            wins = len(alignment.company(place, rival)) > 1 >= max(len(alignment.company(place, s)) for s in own)
        if (
            not wins
            or alignment.belongs_elsewhere(place, own, rival)
            or _is_only_reordered(alignment, place, own, rival)
        ):
            continue
        if not any(_is_about_the_claim(alignment, place, spot, rival) for spot in own):
            return rival
    return None


def _is_only_reordered(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    """Whether the claim has the rival's amount too, and the two fit better as they are than they would if swapped."""
    claim, theirs = alignment.claim, term_at(rival).quantity
    if not theirs or len(claim.places[claim.terms[place].key]) > 1:
        return False

    def match(here: int, spot: Spot) -> float:
        return alignment.fit(here, spot) + alignment.frame(here, spot) / 2

    return any(
        match(place, spot) + match(other, rival) >= match(place, rival) + match(other, spot)
        for other, amount in claim.amounts.items()
        if other != place and amount.equals(theirs)
        for spot in own
    )


def _is_about_the_claim(alignment: Alignment, place: int, own: Spot, rival: Spot) -> bool:
    """In "dizziness was reported by 6% and headache by 4%", the short clause borrows the wording of the long one."""
    if own[0] is not rival[0] or own[1] < rival[1]:
        return False
    claimed, ours, theirs = (
        {term.key for term in reading.clause_at(there) if term.kind in PARTICULAR}
        for reading, there in ((alignment.claim, place), own, rival)
    )
    return bool(ours) and ours <= claimed and theirs.isdisjoint(claimed)


def _opposite(alignment: Alignment, place: int) -> str | None:
    claim = alignment.claim
    term = claim.terms[place]
    rivals = [
        (reading, there)
        for reading in alignment.focus
        for key in sorted(EXCLUDES[term.key].intersection(reading.places))
        for there in reading.places[key][:2]
        # "Not open" and "closed" agree.
        if (there in reading.negated) == (place in claim.negated)
        and (alignment.is_retold(reading) or alignment.frame(place, (reading, there)) >= 1.5)
    ]
    if own := alignment.occurrences(term):
        rival = _better_placed(alignment, place, own, rivals)
    else:
        rival = next((spot for spot in rivals if _stands_in(alignment, place, spot)), None)
    return instead(rival, term) if rival else None


def _stands_in(alignment: Alignment, place: int, spot: Spot) -> bool:
    if term_at(spot).key in alignment.claim.places:
        return alignment.frame(place, spot) >= 1.5
    return alignment.fit(place, spot) >= (0.45 if spot[0] is alignment.focus[0] else 1.2)
