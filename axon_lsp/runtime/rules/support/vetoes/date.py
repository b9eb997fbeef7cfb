"""A date that the evidence has only in pieces: "13 July 1936", from "13 July 1930" and another 1936."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import MONTHS
from axon_lsp.runtime.rules.support.wording import Wording

_MOST_HOLDERS = 50

_Date = tuple[set[str], tuple[int, int]]
"""Its keys and its tokens."""


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for keys, extent in () if claim.keys.isdisjoint(MONTHS) else _dates(claim):
        for place in alignment.contenders:
            for theirs, their_extent in _dates(place.wording):
                changed = keys - theirs
                if len(keys) == len(theirs) and len(changed) == 1 and not _is_stated(alignment, keys, changed.pop()):
                    shown, ours = place.sentence.excerpt(*their_extent), claim.sentence.excerpt(*extent)
                    return Conflict(place, f"has `{shown}` where the claim has `{ours}`")
    return None


def _dates(wording: Wording) -> list[_Date]:
    extents = (wording.extent_of(term) for term in wording.terms if term.key in MONTHS and term.kind != "label")
    dates = ((wording.keys_within(*extent), extent) for extent in extents)
    return [(keys, extent) for keys, extent in dates if len(keys) > 1]


def _is_stated(alignment: Alignment, keys: set[str], part: str) -> bool:
    """Whether a sentence has the whole date, or has that part outside any other date: "from 3 to 5 May"."""
    for place in alignment.index.postings.get(part, ())[:_MOST_HOLDERS]:
        dates = [theirs for theirs, _ in _dates(place.wording)]
        own = [theirs for theirs in dates if part in theirs]
        if any(keys <= theirs or theirs < keys for theirs in own) or (
            not own and (part in MONTHS or keys <= place.keys)
        ):
            return True
    return False
