"""A view that the evidence reports and rejects."""

from collections.abc import Iterator
from itertools import takewhile

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT
from axon_lsp.runtime.rules.support.qualifiers.markers import found
from axon_lsp.runtime.rules.support.qualifiers.scope import is_kept, terms_after, terms_before, until_a_contrast
from axon_lsp.runtime.rules.support.wording import Wording

_LONGEST_ASIDE = 8
_MOST_CLAUSES = 4


def views_told_as_fact(alignment: Alignment, place: Place) -> Iterator[str]:
    doubted = found("view", place.sentence, "doubted")
    views = _reported_views(place) + (doubted if doubted and not found("hedge", alignment.claim.sentence) else [])
    if not _retells(alignment.claim, place, views) or is_kept("view", alignment, place):
        return
    # A claim with a word from the next sentence retells the correction.
    correction = {place.page.lexicon.keys.get(word) for word in place.following.words} if place.following else set()
    if correction.isdisjoint(place.lacks(alignment.claim.keys) - LIGHT):
        yield "only reports that view, and does not hold it"


def _reported_views(place: Place) -> list[tuple[int, int]]:
    sentence = place.sentence
    reports = (
        [(0, 0)]
        if sentence.ending == "?"
        else found("view", sentence, "reported") or found("view", sentence, "doubted")
    )
    if sentence.words[0] in ("contrary", "despite"):
        # In "contrary to popular belief, ..." what follows is the truth.
        reports = [(first, last) for first, last in reports if sentence.words[last : last + 1] != [","]]
    is_denied = reports and (found("view", sentence, "rejected") or found("view", place.following, "rejected"))
    return [*found("view", sentence), *(reports if is_denied else ())]


def retells_a_rejected_view(claim: Wording, place: Place) -> bool:
    """Whether the sentence only reports, or asks, what the claim speaks of, and the evidence denies it."""
    return _retells(claim, place, _reported_views(place))


def _retells(claim: Wording, place: Place, views: list[tuple[int, int]]) -> bool:
    for first, last in views:
        wording = place.wording
        clause = takewhile(lambda word: word != ",", wording.words[first : last + _LONGEST_ASIDE])
        opening = wording.words.index("that", first) if "that" in clause else last
        terms = terms_after(wording, opening)
        terms = terms or (terms_before(wording, first) if (first, last) in found("view", place.sentence) else [])
        # It runs over its own commas, if the sentence goes on to turn against it.
        rejections = [start for start, _ in found("view", place.sentence, "rejected") if start > opening]
        longer = until_a_contrast(wording, opening, rejections[0]) if rejections else []
        clauses = sorted({term.clause for term in longer})[1:_MOST_CLAUSES]
        for extent in (terms, *([term for term in longer if term.clause <= clause] for clause in clauses)):
            view = {term.key for term in extent}
            told = (view - LIGHT) & claim.keys
            is_a_clause = len(told) > 1 and any(claim.clause_keys(at) == view for at in range(len(claim.clauses)))
            if len(told) > len(view - LIGHT) / 2 and (
                is_a_clause or len(told) >= len(claim.keys & wording.keys - view)
            ):
                return True
    return False
