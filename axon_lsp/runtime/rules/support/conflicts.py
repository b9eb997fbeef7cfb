"""Finds the one detail by which a claim departs from a chunk that it otherwise resembles.

Each check answers with words that follow the chunk's name in a message, or with `None`.
"""

from axon_lsp.runtime.rules.support.alignment import Alignment, Spot, instead, term_at
from axon_lsp.runtime.rules.support.amounts import number_conflict, rate_conflict
from axon_lsp.runtime.rules.support.contest import better_placed
from axon_lsp.runtime.rules.support.names import name_conflict, subject_conflict
from axon_lsp.runtime.rules.support.negation import negation_conflict
from axon_lsp.runtime.rules.support.overstating import overstatement
from axon_lsp.runtime.rules.support.placement import exchanged_in_a_copy
from axon_lsp.runtime.rules.support.reversal import reversal
from axon_lsp.runtime.rules.support.terms import PARTICULAR
from axon_lsp.runtime.rules.support.vocabulary import EXCLUDES, MUST_BE_STATED


def first_conflict(alignment: Alignment) -> str | None:
    claim = alignment.claim
    for place, term in enumerate(claim.terms):
        conflict = None
        if term.quantity:
            conflict = None if term.is_implied else number_conflict(alignment, place, term.quantity)
        elif term.is_content:
            if term.key in MUST_BE_STATED and not term.is_implied and not alignment.is_mentioned(term):
                conflict = f"does not mention {term.quoted}"
            elif term.key in EXCLUDES and not term.is_implied:
                conflict = _opposite(alignment, place)
            if not conflict and place and claim.terms[place - 1].key == "per":
                conflict = rate_conflict(alignment, place)
            if not conflict and (term.kind in PARTICULAR or (place - 1 in claim.amounts and claim.is_counted(place))):
                conflict = name_conflict(alignment, place)
        if conflict:
            return conflict
    whole_claim = (negation_conflict, subject_conflict, exchanged_in_a_copy, reversal, overstatement)
    return next(filter(None, (check(alignment) for check in whole_claim)), None)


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
        # Under the heading "Working offline", a sentence may mention being online.
        rivals = [
            spot
            for spot in rivals
            if not any(o[0] is spot[0] and term_at(o).is_implied and not o[0].is_row for o in own)
        ]
        rival = better_placed(alignment, place, own, rivals)
    else:
        rival = next((spot for spot in rivals if _stands_in(alignment, place, spot)), None)
    return instead(rival, term) if rival else None


def _stands_in(alignment: Alignment, place: int, spot: Spot) -> bool:
    if (is_framed := alignment.frame(place, spot) >= 1.5) or term_at(spot).key in alignment.claim.places:
        return is_framed
    return alignment.fit(place, spot) >= (0.45 if spot[0] is alignment.focus[0] else 1.2)
