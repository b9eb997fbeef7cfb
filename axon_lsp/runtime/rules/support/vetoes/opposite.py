"""A word whose opposite stands in its place: "rose" for "fell", "Friday" for "Monday"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, LIGHT, OPPOSITES, key_set
from axon_lsp.runtime.rules.support.qualifiers.exceptions import excepted_keys
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, precede_the_same, slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_RETOLD = 0.5
_IN_TIME = key_set("before after")


def veto(alignment: Alignment) -> Conflict | None:
    claim, labels = alignment.claim, alignment.statement.labels
    # The key of a `true` is all that it says.
    named = claim.terms if claim.words == ["true"] else claim.written_terms
    terms = [term for term in named if term.key in OPPOSITES and term.first not in labels]
    for place in alignment.places[:2] if terms else ():
        for term in terms:
            same = (
                [each for each in place.wording.terms if each.key == term.key]
                if claim.words[term.first] in ("before", "after")
                else []
            )
            if same and _IN_TIME - place.keys and all(_is_turned_round(claim, term, place.wording, it) for it in same):
                return Conflict(place, f"has the two sides of `{claim.shown(term)}` the other way round")
            opposites = OPPOSITES[term.key] & place.keys
            for other in place.wording.terms if opposites else ():
                if other.key in opposites and other.negated == term.negated and _clash(alignment, term, place, other):
                    return differs(claim, term, place, other)
    return None


def _clash(alignment: Alignment, term: Term, place: Place, other: Term) -> bool:
    claim, wording = alignment.claim, place.wording
    # "Closed on Sunday" retells "open except on Sunday".
    if not claim.keys.isdisjoint(excepted_keys(wording) - excepted_keys(claim)):
        return False
    if (term.key in _IN_TIME or claim.compares(term)) and _is_turned_round(claim, term, wording, other):
        return False
    if term.key not in CALENDAR and _takes_its_slot(alignment, term, place, other):
        return True
    if alignment.share_in(place) >= _RETOLD:
        return _replaces(alignment, term, place, other) or _has_its_neighbours(alignment, term, place, other)
    # "After breakfast" goes against "before breakfast" even in a loose retelling.
    return precede_the_same(claim, term, wording, other) and _has_its_neighbours(alignment, term, place, other)


def _takes_its_slot(alignment: Alignment, term: Term, place: Place, other: Term) -> bool:
    """Whether the words on both sides are copied, as they are around no use of either word in the other text."""
    claim = alignment.claim
    fit = slot_fit(claim, term, place.wording, other)
    homes = (each.wording for each in alignment.places if term.key in each.keys)
    ours = (slot_fit(claim, term, home, site) for home in homes for site in home.terms if site.key == term.key)
    theirs = (slot_fit(claim, each, place.wording, other) for each in claim.terms if each.key == other.key)
    return fit > 2 and all(each < 2 for each in (*ours, *theirs))


def _is_turned_round(claim: Wording, term: Term, wording: Wording, other: Term) -> bool:
    """As "pay before you board" is beside "board after you pay": each has the other's second side as its first."""
    (our_first, our_second), (their_first, their_second) = _sides(claim, term), _sides(wording, other)
    return our_second.isdisjoint(their_second) and bool(our_second & their_first) and bool(their_second & our_first)


def _sides(wording: Wording, relation: Term) -> tuple[set[str], set[str]]:
    """The keys of the rest of the sentence, and those that only follow the word, even if it opens the sentence."""
    rest = {term.key for term in wording.terms if term.first < relation.first or term.clause != relation.clause}
    return rest, {term.key for term in wording.terms if term.first > relation.first} - rest - LIGHT


def _replaces(alignment: Alignment, term: Term, place: Place, other: Term) -> bool:
    """Whether each text has only its own of the two words, and in a like place."""
    claim = alignment.claim
    if term.key in place.keys or other.key in claim.keys or _is_told_elsewhere(alignment, term.key, place):
        return False
    return slot_fit(claim, term, place.wording, other) > 0 or len(place.lacks(claim.keys)) == 1


def _is_told_elsewhere(alignment: Alignment, key: str, place: Place) -> bool:
    """Whether a sentence about as near has the word itself. Against a word for word copy, it must be as exact."""
    keys = alignment.claim.keys
    lacking = len(place.lacks(keys))
    allowed = lacking if lacking > 1 else 0
    holders = (each for each in alignment.places if key in each.keys and each.keys & keys & place.keys)
    return any(len(each.lacks(keys)) <= allowed or each.keys <= keys for each in holders)


def _has_its_neighbours(alignment: Alignment, term: Term, place: Place, other: Term) -> bool:
    """Whether the two stand beside the same terms, more so than any use of either word in the other text does."""
    ours, theirs = _neighbours(alignment.claim, term), _neighbours(place.wording, other)
    shared = _shared(ours, theirs)
    if (place is not alignment.places[0] and term.key in alignment.known) or shared < 1 + (term.key in place.keys):
        return False
    if other.key in alignment.claim.keys if term.key in place.keys else _is_told_elsewhere(alignment, term.key, place):
        return False
    return all(
        _shared(ours, each) < shared for home in alignment.places for each in _uses(home.wording, term.key)
    ) and all(_shared(theirs, each) < shared for each in _uses(alignment.claim, other.key))


def _uses(wording: Wording, key: str) -> list[list[str | None]]:
    return [_neighbours(wording, term) for term in wording.terms if term.key == key]


def _neighbours(wording: Wording, term: Term) -> list[str | None]:
    at = wording.terms.index(term)
    return [wording.terms[each].key if 0 <= each < len(wording.terms) else None for each in (at - 1, at + 1)]


def _shared(ours: list[str | None], theirs: list[str | None]) -> int:
    return sum(one == other is not None for one, other in zip(ours, theirs, strict=True))
