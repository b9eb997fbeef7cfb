"""A word such as "always", "regardless" or "optional", where the sentence retold says "may", "if" or "must"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.qualifiers.hedges import added_universals
from axon_lsp.runtime.rules.support.qualifiers.markers import found, may_overstate

_KINDS = ("certainty", "generality", "restriction", "freedom", "duty", "inclusion")
_RETOLD = 0.5


def veto(alignment: Alignment) -> Conflict | None:
    claim, places = alignment.claim.sentence, alignment.places
    for kind in _KINDS if places and may_overstate(claim) else ():
        for first, last in found(kind, claim, "claimed"):
            is_kept = any(found(kind, place.sentence, "kept") for place in alignment.contenders[:2])
            if is_kept or first in alignment.statement.asides or alignment.share_in(places[0]) < _RETOLD:
                continue
            sentence = places[0].sentence
            for contrary in found(kind, sentence, "contrary"):
                theirs, ours = sentence.excerpt(*contrary), claim.excerpt(first, last)
                return Conflict(places[0], f"says `{theirs}`, and the claim says `{ours}`")
    return next((Conflict(places[0], each) for each in added_universals(alignment)), None) if places else None
