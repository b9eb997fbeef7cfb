"""Measures how well a place in a chunk's sentence corresponds to a place in a claim."""

from collections.abc import Callable
from dataclasses import dataclass

from axon_lsp.runtime.grounding.support.index import Page
from axon_lsp.runtime.grounding.support.reading import Reading
from axon_lsp.runtime.grounding.support.terms import CONTENT, Term

Spot = tuple[Reading, int]

_FRAME_REACH = 5
_SPOTS_WEIGHED = 12
_PARTICULAR = ("name", "specific")


@dataclass(slots=True)
class Alignment:
    claim: Reading
    focus: list[Reading]
    """The sentences that bear on the claim, the nearest first."""
    page: Page

    def spots(self, matches: Callable[[Term], bool]) -> list[Spot]:
        found = [
            (reading, place) for reading in self.focus for place, term in enumerate(reading.terms) if matches(term)
        ]
        return found[: _SPOTS_WEIGHED * 3]

    def occurrences(self, term: Term) -> list[Spot]:
        if quantity := term.quantity:
            return self.spots(lambda other: other.quantity is not None and quantity.equals(other.quantity))
        return [(reading, place) for reading in self.focus for place in reading.places.get(term.key, ())][
            :_SPOTS_WEIGHED
        ]

    def is_mentioned(self, term: Term) -> bool:
        """Anywhere in the chunk; a name may be there as its initials, or spelt out."""
        if term.key in self.page.postings:
            return True
        if term.kind == "unit":
            return bool(
                self.spots(
                    lambda other: bool(other.quantity and other.quantity.unit and other.quantity.unit.name == term.key)
                )
            )
        if term.kind not in _PARTICULAR or not term.written[0].isupper():
            return False
        if len(term.written) > 1 and term.written.isupper():
            return any(term.written == initials for reading in self.focus for initials, _ in _initials(reading))
        return any(
            term in run and len(run) > 2 and initials.lower() in self.page.postings
            for initials, run in _initials(self.claim)
        )

    def fit(self, place: int, spot: Spot) -> float:
        """How many of the words around `place` in the claim are around `spot` too, in any order."""
        reading, there = spot
        own_key = self.claim.terms[place].key
        total = 0.0
        for key in self.claim.places:
            if key != own_key and key in reading.places:
                ours = max(self.claim.closeness(place, other) for other in self.claim.places[key][:4])
                total += ours * max(reading.closeness(there, other) for other in reading.places[key][:4])
        return total

    def frame(self, place: int, spot: Spot) -> float:
        """How much of the wording on each side of `place` is repeated, word for word, beside `spot`."""
        return self.side(place, spot, -1) + self.side(place, spot, 1)

    def side(self, place: int, spot: Spot, step: int) -> float:
        ours, (reading, there) = self.claim.terms, spot
        theirs = reading.terms
        if ours[place].kind in _PARTICULAR and not _neighbours_match(ours, place + step, theirs, there + step):
            # A name of two words may stand in for a name of one.
            place, there = _end_of_name(ours, place, step), _end_of_name(theirs, there, step)
        total = 0.0
        for distance in range(step, step * (_FRAME_REACH + 1), step):
            if not _neighbours_match(ours, place + distance, theirs, there + distance):
                break
            total += 1 if ours[place + distance].kind in CONTENT else 0.5
        return total


def _neighbours_match(ours: list[Term], here: int, theirs: list[Term], there: int) -> bool:
    return 0 <= here < len(ours) and 0 <= there < len(theirs) and ours[here].key == theirs[there].key


def _end_of_name(run: list[Term], place: int, step: int) -> int:
    while 0 <= place + step < len(run) and _is_capitalised(run[place]) and _is_capitalised(run[place + step]):
        place += step
    return place


def _is_capitalised(term: Term) -> bool:
    return term.kind in _PARTICULAR and term.written[0].isupper()


def _initials(reading: Reading) -> list[tuple[str, list[Term]]]:
    runs: list[list[Term]] = [[]]
    for term in reading.terms:
        if term.kind in CONTENT and term.written[0].isupper():
            runs[-1].append(term)
        elif term.key not in ("of", "and", "for"):
            runs.append([])
    return [("".join(term.written[0] for term in run), run) for run in runs if len(run) > 1]
