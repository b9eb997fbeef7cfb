"""A word whose opposite stands in its place: "rose" for "fell", "Friday" for "Monday"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import OPPOSITES
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, slot_fit

_NEARLY_AS_NEAR = 0.85


def veto(alignment: Alignment) -> Conflict | None:
    claim, scores = alignment.claim, alignment.scores
    for place in alignment.places[:2]:
        for key in sorted(OPPOSITES.keys() & (claim.keys - place.keys)):
            if any(key in each.keys for each in scores if scores[each] >= _NEARLY_AS_NEAR * scores[place]):
                continue
            term = next(each for each in claim.terms if each.key == key)
            opposites = (OPPOSITES[key] & place.keys) - claim.keys
            for other in place.wording.terms if opposites and alignment.share_in(place) >= 0.5 else ():
                is_a_rival = other.key in opposites and other.negated == term.negated
                if is_a_rival and (slot_fit(claim, term, place.wording, other) or len(place.lacks(claim.keys)) == 1):
                    return differs(claim, term, place, other)
    return None
