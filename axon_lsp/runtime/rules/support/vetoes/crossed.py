"""Two things that have changed places: one sentence says of each what the claim says of the other."""

from collections.abc import Set
from itertools import combinations, groupby, pairwise

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT
from axon_lsp.runtime.rules.support.wording import Term, Wording

_CONTRASTS = frozenset(("and", "or", "but", "while", "whereas", ";"))
_MOST_HALVES, _MOST_HOLDERS = 5, 50

_Run = tuple[Place, list[Term]]
"""Terms in a row that only this one of two sentences has."""


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    if len(alignment.places) < 2 or len(claim.clauses) < 2 or claim.sentence.header:
        return None
    for one, other in combinations(_halves(claim, alignment.known - LIGHT), 2):
        shared = {term.key for term in one} & {term.key for term in other}
        halves = [[term for term in half if term.key not in shared] for half in (one, other)]
        for places in combinations(alignment.places, 2) if min(map(len, halves)) > 1 else ():
            first, second = (_runs(half, places) for half in halves)
            if len(first) == len(second) == 2 and first[0][0] is second[1][0] and _cross(alignment, first, second):
                thing, ours, theirs = (_shown(claim, run) for run in (*first, second[1]))
                return Conflict(first[0][0], f"has `{thing}` with `{theirs}`, and the claim has it with `{ours}`")
    return None


def _halves(claim: Wording, telling: Set[str]) -> list[list[Term]]:
    cuts = [at for at in claim.clauses[1:] if claim.words[at] in _CONTRASTS]
    spans = pairwise([0, *cuts, len(claim.words)]) if len(cuts) < _MOST_HALVES else ()
    terms = [term for term in claim.terms if term.key in telling]
    halves = ([term for term in terms if start <= term.first < end] for start, end in spans)
    # One with a comma in it is a list, whose "and" joins items and not facts.
    return [half for half in halves if half and "," not in claim.words[half[0].first : half[-1].first]]


def _runs(half: list[Term], places: tuple[Place, Place]) -> list[_Run]:
    """None, if the half draws on a third sentence."""
    homes = {term: [place for place in places if not place.lacks({term.key})] for term in half}
    telling = [term for term in half if len(homes[term]) == 1] if all(homes.values()) else []
    return [(place, [*terms]) for place, terms in groupby(telling, key=lambda term: homes[term][0])]


def _cross(alignment: Alignment, first: list[_Run], second: list[_Run]) -> bool:
    """Whether the sentences are built alike, and no other joins what either half joins."""
    is_parallel = _is_in_order(first[0], second[1]) == _is_in_order(second[0], first[1])
    pairs = ({one.key, other.key} for (_, ones), (_, others) in (first, second) for one in ones for other in others)
    return is_parallel and not any(_meet(alignment, keys) for keys in pairs)


def _is_in_order(one: _Run, other: _Run) -> bool:
    """A word that the sentence leaves unsaid is its subject, and so comes first."""
    positions = {term.key: term.first for term in reversed(one[0].wording.terms)}
    return positions.get(one[1][0].key, -1) < positions.get(other[1][0].key, -1)


def _meet(alignment: Alignment, keys: Set[str]) -> bool:
    holders = (place for key in keys for place in alignment.index.postings[key][:_MOST_HOLDERS])
    return not all(place.lacks(keys) for place in holders)


def _shown(claim: Wording, run: _Run) -> str:
    return claim.sentence.excerpt(run[1][0].first, run[1][-1].last)
