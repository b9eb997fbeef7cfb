"""Checks that a claim gives the chunk's amounts, with their units and bounds, for the same things."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Spot, instead, term_at
from axon_lsp.runtime.rules.support.contest import better_placed
from axon_lsp.runtime.rules.support.quantities import Quantity, is_ordinal
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.vocabulary import EXCLUDES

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


def number_conflict(alignment: Alignment, place: int, quantity: Quantity) -> str | None:
    term = alignment.claim.terms[place]
    own = {
        spot: theirs
        for spot, theirs in alignment.quantities.items()
        if quantity.equals(theirs)
        and _unit_agrees(quantity, theirs, spot)
        and not _is_for_another_range(alignment, place, spot)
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
    if quantity.bound == "ceiling" and all(map(_starts_a_range, own)) and place + 2 not in alignment.claim.amounts:
        return f"gives {term.quoted} as the low end of a range"
    if quantity.bound == "floor" and not any(theirs.bound or _may_be_a_floor(spot) for spot, theirs in own.items()):
        return f"does not give {term.quoted} as a floor"
    if not quantity.unit:
        rivals = [spot for spot in others if spot in rivals or alignment.frame(place, spot) >= 2]
    rivals = [spot for spot in rivals if _competes(alignment, place, own, spot)]
    rival = _counts_the_claimed_thing(alignment, place, list(own), rivals)
    rival = rival or better_placed(alignment, place, list(own), rivals)
    return instead(rival, term) if rival else None


def _is_for_another_range(alignment: Alignment, place: int, spot: Spot) -> bool:
    """As a dose for "under 65" is, in a claim about "65 and over"."""
    for here, ours in alignment.claim.amounts.items():
        if here != place and ours.bound:
            bounds = {theirs.bound for theirs in spot[0].amounts.values() if ours.equals(theirs)}
            if bounds and bounds.isdisjoint((None, ours.bound)):
                return True
    return False


def _competes(alignment: Alignment, place: int, own: dict[Spot, Quantity], rival: Spot) -> bool:
    claim, (reading, there) = alignment.claim, rival
    if (there in reading.negated and place not in claim.negated) or (reading, there - 1) in own:
        return False
    nearest = alignment.focus[0]
    if any(spot[0] is nearest for spot in own) and _is_about_another(claim, reading, nearest):
        return False
    if is_ordinal(claim.terms[place].written) != is_ordinal(term_at(rival).written):
        return alignment.frame(place, rival) >= 2
    bound = claim.amounts[place].bound
    if bound and reading.amounts[there].bound != bound and any(theirs.bound == bound for theirs in own.values()):
        return alignment.frame(place, rival) >= 1.5
    is_part_of_a_name = place > 0 and claim.terms[place - 1].is_capitalised and not claim.amounts[place].unit
    return not (is_part_of_a_name and any(alignment.side(place, spot, -1) for spot in own)) or bool(
        alignment.side(place, rival, -1)
    )


def _is_about_another(claim: Reading, reading: Reading, nearest: Reading) -> bool:
    """Whether a sentence lacks a name that the claim shares with the nearest, and has one of its own."""
    theirs, ours = ({term.key for term in r.terms if term.kind == "name"} for r in (reading, nearest))
    return ours & claim.keys > theirs & claim.keys and not theirs <= claim.keys


def _counts_the_claimed_thing(alignment: Alignment, place: int, own: list[Spot], rivals: list[Spot]) -> Spot | None:
    """The "64 turbines" for "90 turbines", where the chunk's 90 counts technicians."""
    claim = alignment.claim
    if not claim.is_counted(place + 1):
        return None
    thing = claim.terms[place + 1].key
    if any(not reading.is_counted(there + 1) or thing in reading.places for reading, there in own):
        return None
    return next((spot for spot in rivals if alignment.side(place, spot, 1) >= 1), None)


def _starts_a_range(spot: Spot) -> bool:
    reading, there = spot
    return there + 2 in reading.amounts and reading.terms[there + 1].key == "to"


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


def rate_conflict(alignment: Alignment, place: int) -> str | None:
    """As in "per kg" for "per day", or "per seat" for "per team": words that nothing else takes for rivals."""
    term = alignment.claim.terms[place]
    if alignment.is_mentioned(term):
        return None
    nearest = alignment.focus[0]
    rates = (there for there, other in enumerate(nearest.terms) if other.is_content)
    rival = next((there for there in rates if alignment.side(place, (nearest, there), -1) > 1), None)
    return None if rival is None else instead((nearest, rival), term)
