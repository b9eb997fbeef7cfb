"""A word whose opposite stands in its place: "rose" for "fell", "Friday" for "Monday"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import OPPOSITES
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, slot_fit

_NEARLY_AS_NEAR = 0.85


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for term in (each for each in claim.terms if each.key in OPPOSITES and each.kind != "label"):
        opposites = OPPOSITES[term.key] - claim.keys
        for place in alignment.places[:2]:
            peers = (
                each for each, score in alignment.scores.items() if score >= _NEARLY_AS_NEAR * alignment.scores[place]
            )
            if any(term.key in each.keys for each in peers):
                break
            if opposites.isdisjoint(place.keys) or alignment.share_in(place) < 0.5:
                continue
            is_the_only_change = len(claim.keys - place.keys - place.context) == 1
            for other in place.wording.terms:
                is_a_rival = other.key in opposites and other.negated == term.negated and other.kind != "label"
                if is_a_rival and (is_the_only_change or slot_fit(claim, term, place.wording, other)):
                    return differs(claim, term, place, other)
    return None
