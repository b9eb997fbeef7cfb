"""A number or a name in the place of another, amid words that are otherwise copied.

The other vetoes weigh what each is said of, which tells little if the sentence has both close together.
"""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import LIST_JOINERS
from axon_lsp.runtime.rules.support.vetoes.misplaced_name import one_abbreviates_the_other
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs
from axon_lsp.runtime.rules.support.wording import Term, Wording

_EACH_SIDE, _IN_ALL = 4, 5
"""How many words around it must be copied. The claim may start or end sooner on one side."""
_MOST_SITES = 20


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    # A table may leave out columns.
    if not alignment.places or claim.sentence.header or not (claim.numbers or claim.names):
        return None
    place = alignment.places[0]
    for ours, theirs in ((claim.numbers, place.wording.numbers), (claim.names, place.wording.names)):
        for term in ours:
            for other in theirs[:_MOST_SITES]:
                if _takes_the_place(claim, term, place.wording, other) and not _has_its_own_place(alignment, term):
                    return differs(claim, term, place, other)
    return None


def _takes_the_place(claim: Wording, term: Term, wording: Wording, other: Term) -> bool:
    if not _has_the_same_neighbours(claim, term, wording, other) or _is_same(term, other):
        return False
    if one_abbreviates_the_other(claim, term, wording, other):
        return False
    earlier = {each.key for each in claim.terms if each.last <= term.first} & wording.keys
    if not earlier <= {each.key for each in wording.terms if each.last <= other.first}:
        return False
    # "They saw Rome in May" retells "they saw Paris in May, and Rome too".
    for site in (each for each in wording.terms if each.key == term.key):
        stops_short = len(claim.words) - term.last if site.first > other.first else term.first
        between = wording.words[min(site.last, other.last) : max(site.first, other.first)]
        if stops_short < _EACH_SIDE and not LIST_JOINERS.isdisjoint(between):
            return False
    return True


def _has_its_own_place(alignment: Alignment, term: Term) -> bool:
    homes = (place.wording for place in alignment.with_holders_of({term.key}, alignment.claim.keys))
    return any(
        _is_same(term, site) and _has_the_same_neighbours(alignment.claim, term, home, site)
        for home in homes
        for site in (*home.terms, *home.names)
    )


def _is_same(term: Term, other: Term) -> bool:
    if term.amount and other.amount:
        return term.amount.is_loose or term.amount.equals(other.amount)
    ours, theirs = {term.key, *term.parts}, {other.key, *other.parts}
    return ours <= theirs or theirs <= ours


def _has_the_same_neighbours(claim: Wording, term: Term, wording: Wording, other: Term) -> bool:
    before, after = min(_EACH_SIDE, term.first), min(_EACH_SIDE, len(claim.words) - term.last)
    if before + after < _IN_ALL or before > other.first or other.last + after > len(wording.words):
        return False
    ours = claim.words[term.first - before : term.first] + claim.words[term.last : term.last + after]
    theirs = wording.words[other.first - before : other.first] + wording.words[other.last : other.last + after]
    return all(map(_are_alike, ours, theirs))


def _are_alike(one: str, other: str) -> bool:
    """Any figure is like any other, since two that are close may have changed places."""
    return one == other or (one[:1].isdigit() and other[:1].isdigit())
