"""Measures how well a place in a chunk's sentence corresponds to a place in a claim."""

from functools import cached_property
from itertools import pairwise

from axon_lsp.runtime.rules.support.index import Page
from axon_lsp.runtime.rules.support.quantities import Quantity
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.terms import PARTICULAR, Term
from axon_lsp.runtime.rules.support.vocabulary import EXCLUDES

Spot = tuple[Reading, int]

NEAR_COPY = 2
"""A claim with more new words than this is a retelling, where a new common noun is no sign of a swap."""

_RETOLD_SHARE = 0.5
_FRAME_REACH = 5
_LIST_JOINERS = (",", "and", "or", ";", "(", ")")
# These bound the work on a text that repeats itself.
_OCCURRENCES_WEIGHED = 8
_RIVALS_WEIGHED = 60


class Alignment:
    def __init__(self, claim: Reading, focus: list[Reading], page: Page) -> None:
        self.claim = claim
        self.focus = focus
        """The sentences that bear on the claim, the nearest first."""
        self.page = page
        self._occurrences: dict[str, list[Spot]] = {}
        self._surroundings: dict[int, dict[str, float]] = {}
        amounts = [((reading, place), amount) for reading in focus for place, amount in reading.amounts.items()]
        self.quantities: dict[Spot, Quantity] = dict(amounts[:_RIVALS_WEIGHED])
        unshared = (
            claim.terms[place] for key, places in claim.places.items() if key not in focus[0].places for place in places
        )
        self.new_words = len({term.key for term in unshared if not term.is_implied and not self.occurrences(term)})
        """How many of the claim's words are in none of these sentences."""

    @cached_property
    def particulars(self) -> list[Spot]:
        found = [(r, place) for r in self.focus for place, term in enumerate(r.terms) if term.kind in PARTICULAR]
        return found[:_RIVALS_WEIGHED]

    def is_retold(self, reading: Reading) -> bool:
        """Whether the claim takes enough from a sentence for a difference of wording to be a difference of fact."""
        shared = len(reading.places.keys() & self.claim.places.keys())
        shorter = min(len(reading.places), len(self.claim.places))
        return self.new_words <= NEAR_COPY or (shared >= 3 and shared >= shorter * _RETOLD_SHARE)

    def occurrences(self, term: Term) -> list[Spot]:
        if term.key not in self._occurrences:
            if quantity := term.quantity:
                found = [spot for spot, theirs in self.quantities.items() if quantity.equals(theirs)]
            else:
                found = [(reading, place) for reading in self.focus for place in reading.places.get(term.key, ())]
            self._occurrences[term.key] = found[:_OCCURRENCES_WEIGHED]
        return self._occurrences[term.key]

    def is_mentioned(self, term: Term) -> bool:
        """Anywhere in the chunk; a name may be there as its initials, or spelt out."""
        if term.key in self.page.keys:
            return True
        if term.quantity and term.quantity.value == 1 and term.quantity.unit:
            return term.quantity.unit.name in self.focus[0].places
        if term.kind == "unit":
            return any(theirs.unit and theirs.unit.name == term.key for theirs in self.quantities.values())
        if term.kind == "specific" and _is_compound(term.written.lower(), self.focus[0]):
            return True
        if not term.is_capitalised:
            return False
        if any(term.written.lower() + ending in self.page.keys for ending in ("n", "an", "ian")):
            # "Kenya", of a Kenyan.
            return True
        if len(term.written) > 1 and term.written.isupper():
            return any(term.written == initials for reading in self.focus for initials, _ in _initials(reading))
        spelt_out = _initials(self.claim)
        return any(term in run and len(run) > 2 and initials.lower() in self.page.keys for initials, run in spelt_out)

    def fit(self, place: int, spot: Spot) -> float:
        """How many of the words around `place` in the claim are around `spot` too, in any order."""
        if place not in self._surroundings:
            # The other words of a name go wherever it goes, and so say nothing of where it belongs.
            own_keys = keys_of_name((self.claim, place))
            self._surroundings[place] = {
                key: self.claim.closeness(place, key) * _telling(self.claim.terms[places[0]])
                for key, places in self.claim.places.items()
                if key not in own_keys
            }
        reading, there = spot
        around = self._surroundings[place]
        return sum(ours * reading.closeness(there, key) for key, ours in around.items() if key in reading.places)

    def company(self, place: int, spot: Spot) -> set[str]:
        """The other words of the claim's clause at `place` that the sentence of `spot` has. A name counts once."""
        name = keys_of_name((self.claim, place))
        clause = self.claim.clause_at(place)
        first_names = {word.key for word, after in pairwise(clause) if word.is_capitalised and after.is_capitalised}
        return ({term.key for term in clause} - name - first_names) & spot[0].places.keys()

    def belongs_elsewhere(self, place: int, own: list[Spot], rival: Spot) -> bool:
        """Whether the claim's clause retells another sentence than the rival's, as when it joins two facts."""
        theirs = self.company(place, rival)
        elsewhere = (self.company(place, spot) for spot in own if spot[0] is not rival[0])
        return any(len(ours) >= len(theirs) and ours != theirs for ours in elsewhere)

    def frame(self, place: int, spot: Spot) -> float:
        """How much of the wording on each side of `place` is repeated, word for word, beside `spot`."""
        return self.side(place, spot, -1) + self.side(place, spot, 1)

    def side(self, place: int, spot: Spot, step: int) -> float:
        ours, theirs, there = self.claim.terms, spot[0].terms, spot[1]
        total = _shared_run(ours, place, theirs, there, step)
        if not total and (ours[place].is_capitalised or theirs[there].is_capitalised):
            # A name of two words may stand in for a name of one.
            return _shared_run(ours, _end_of_name(ours, place, step), theirs, _end_of_name(theirs, there, step), step)
        return total


def term_at(spot: Spot) -> Term:
    return spot[0].terms[spot[1]]


def name_at(spot: Spot) -> list[Term]:
    """All the words of the name."""
    run, place = spot[0].terms, spot[1]
    return run[_end_of_name(run, place, -1) : _end_of_name(run, place, 1) + 1]


def keys_of_name(spot: Spot) -> set[str]:
    return {term.key for term in name_at(spot)}


def neighbours(spot: Spot) -> set[str]:
    """The content word on each side of the name at `spot`, if one is within two words."""
    run, found = spot[0].terms, set()
    for step in (-1, 1):
        edge = _end_of_name(run, spot[1], step)
        beside = (run[there] for there in (edge + step, edge + 2 * step) if 0 <= there < len(run))
        found.update([term.key for term in beside if term.is_content][:1])
    return found


def instead(spot: Spot, term: Term) -> str:
    return f"has {term_at(spot).quoted} where the claim has {term.quoted}"


def listed_together(rival: Spot, own: Spot) -> bool:
    """Whether two places are parts of one name or items of one list, and so equally true."""
    if rival[0] is not own[0]:
        return False
    first, last = sorted((rival[1], own[1]))
    kinds = ("number",) if term_at(own).quantity else (*PARTICULAR, term_at(own).kind)
    return all(term.kind in kinds or term.key in _LIST_JOINERS for term in rival[0].terms[first + 1 : last])


def same_column(own: Spot, rival: Spot) -> bool:
    """Whether two cells of different rows stand under one title, so that the claim mixes the rows."""
    ours, theirs = (reading.clause_at(there) for reading, there in (own, rival))
    title = [term.key for term in ours if term.is_implied]
    is_cell = all(r.is_row and not r.terms[there].is_implied for r, there in (own, rival))
    return is_cell and bool(title) and title == [term.key for term in theirs if term.is_implied]


def _is_compound(word: str, reading: Reading) -> bool:
    """As "sunlight" is of "light from the Sun"."""
    parts = {term.written.lower() for term in reading.terms if term.is_content}
    return any(word.removeprefix(part) in parts for part in parts if len(part) > 2 and word.startswith(part))


def _telling(term: Term) -> float:
    """A word with an opposite, such as "maximum", is what tells two like statements apart."""
    return 1.6 if term.kind == "general" and term.key in EXCLUDES else 1


def _shared_run(ours: list[Term], here: int, theirs: list[Term], there: int, step: int) -> float:
    total = 0.0
    for _ in range(_FRAME_REACH):
        here, there = here + step, there + step
        if not (0 <= here < len(ours) and 0 <= there < len(theirs)) or ours[here].key != theirs[there].key:
            break
        total += 1 if ours[here].is_content else 0.5
    return total


def _end_of_name(run: list[Term], place: int, step: int) -> int:
    for _ in range(_FRAME_REACH):
        if not (run[place].is_capitalised and 0 <= place + step < len(run) and run[place + step].is_capitalised):
            break
        place += step
    return place


def _initials(reading: Reading) -> list[tuple[str, list[Term]]]:
    runs: list[list[Term]] = [[]]
    for term in reading.terms:
        if term.is_content and term.written[0].isupper():
            runs[-1].append(term)
        elif term.key not in ("of", "and", "for"):
            runs.append([])
    return [("".join(term.written[0] for term in run), run) for run in runs if len(run) > 1]
