"""A word whose opposite stands in its place: "rose" for "fell", "Friday" for "Monday"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import OPPOSITES
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, slot_fit


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for place in alignment.places[:2]:
        for key in sorted(OPPOSITES.keys() & (claim.keys - place.keys)):
            opposites = (OPPOSITES[key] & place.keys) - claim.keys
            if not opposites or alignment.share_in(place) < 0.5 or _is_told_elsewhere(alignment, key, place):
                continue
            term = next(each for each in claim.terms if each.key == key)
            for other in place.wording.terms:
                is_a_rival = other.key in opposites and other.negated == term.negated
                if is_a_rival and (slot_fit(claim, term, place.wording, other) or len(place.lacks(claim.keys)) == 1):
                    return differs(claim, term, place, other)
    return None


def _is_told_elsewhere(alignment: Alignment, key: str, place: Place) -> bool:
    """Whether a sentence about as near has the word itself. Against a word for word copy, it must be as exact."""
    keys = alignment.claim.keys
    lacking = len(place.lacks(keys))
    allowed = lacking if lacking > 1 else 0
    holders = (each for each in alignment.places if key in each.keys and each.keys & keys & place.keys)
    return any(len(each.lacks(keys)) <= allowed or each.keys <= keys for each in holders)
