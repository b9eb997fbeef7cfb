"""Two things that have changed places: the evidence says of each what the claim says of the other."""

from collections.abc import Set
from itertools import combinations, groupby, pairwise, product
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.context import opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs
from axon_lsp.runtime.rules.support.wording import Term, Wording

_CONTRASTS = frozenset(("and", "or", "but", "while", "whereas", ";"))
_MOST_HALVES, _MOST_HOLDERS = 5, 50


class _Fact(NamedTuple):
    """A sentence of the evidence, or one half of it."""

    place: Place
    positions: dict[str, int]
    """Of its keys. What "it" stands for comes first."""


_Run = tuple[_Fact, list[Term]]
"""Terms in a row that only this one of two facts has."""
_Join = tuple[_Run, _Run]


def veto(alignment: Alignment) -> Conflict | None:
    if alignment.claim.sentence.header or not alignment.places:
        return None
    return (
        _exchanged(alignment.claim, alignment.places[0])
        if _CONTRASTS.isdisjoint(alignment.claim.words)
        else _crossed(alignment)
    )


def _exchanged(claim: Wording, place: Place) -> Conflict | None:
    """The same words in the same order, but for two: "the landlord sued the tenant"."""
    if not claim.keys <= place.keys:
        return None
    wording = place.wording
    theirs = [term for term in wording.terms if term.key in claim.keys]
    moved = [pair for pair in zip(claim.terms, theirs, strict=False) if pair[0].key != pair[1].key]
    if len(theirs) != len(claim.terms) or len(moved) != 2:
        return None
    (first, their_first), (second, their_second) = moved
    between = claim.words[first.last : second.first]
    # Only a verb or the like between them gives each a role.
    has_roles = first.clause == second.clause and bool(claim.keys_within(first.last, second.first))
    is_exchanged = has_roles and between == wording.words[their_first.last : their_second.first]
    return differs(claim, first, place, their_first) if is_exchanged else None


def _crossed(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    contrasts = [_peculiar(*pair) for pair in combinations(_halves(claim, alignment.known - LIGHT), 2)]
    contrasts = [(one, other) for one, other in contrasts if len(one) > 1 and len(other) > 1]
    for (one, other), facts in product(contrasts, _pairs_of_facts(alignment) if contrasts else ()):
        first, second = _join(one, facts), _join(other, facts)
        if first and second and _cross(alignment, first, second):
            thing, ours, theirs = (claim.sentence.excerpt(it[0].first, it[-1].last) for _, it in (*first, second[1]))
            return Conflict(first[0][0].place, f"has `{thing}` with `{theirs}`, and the claim has it with `{ours}`")
    return None


def _peculiar(one: list[Term], other: list[Term]) -> tuple[list[Term], list[Term]]:
    shared = {term.key for term in one} & {term.key for term in other}
    return [term for term in one if term.key not in shared], [term for term in other if term.key not in shared]


def _halves(wording: Wording, telling: Set[str]) -> list[list[Term]]:
    cuts = [at for at in wording.clauses[1:] if wording.words[at] in _CONTRASTS]
    spans = pairwise([0, *cuts, len(wording.words)]) if len(cuts) < _MOST_HALVES else ()
    terms = [term for term in wording.terms if term.key in telling]
    halves = ([term for term in terms if start <= term.first < end] for start, end in spans)
    # One with a comma in it is a list, whose "and" joins items and not facts.
    return [half for half in halves if half and "," not in wording.words[half[0].first : half[-1].first]]


def _pairs_of_facts(alignment: Alignment) -> list[tuple[_Fact, _Fact]]:
    """Of two sentences, or of two halves of the nearest."""
    wholes = [_fact(place, place.wording.terms) for place in alignment.places]
    halves = [_fact(place, half) for place in alignment.places[:1] for half in _halves(place.wording, alignment.known)]
    return [*combinations(wholes, 2), *combinations(halves, 2)]


def _fact(place: Place, terms: list[Term]) -> _Fact:
    unsaid = dict.fromkeys(place.context if opens_with_a_pronoun(place.sentence) else (), -1)
    return _Fact(place, unsaid | {term.key: term.first for term in reversed(terms)})


def _join(half: list[Term], facts: tuple[_Fact, _Fact]) -> _Join | None:
    """Where it passes from one fact to the other. None, if the half draws on a third fact."""
    homes = {term: [fact for fact in facts if term.key in fact.positions] for term in half}
    telling = [term for term in half if len(homes[term]) == 1] if all(homes.values()) else []
    runs = [(fact, [*terms]) for fact, terms in groupby(telling, key=lambda term: homes[term][0])]
    # In "sales fell last year" the swapped word stands amid the others, which makes three.
    if len(runs) not in (2, 3):
        return None
    # In "tickets are $8 for adults" it is the amount that is said of what follows.
    _, last_but_one = runs[-2]
    return (runs[-2], runs[-1]) if last_but_one[0].amount else (runs[0], runs[1])


def _cross(alignment: Alignment, first: _Join, second: _Join) -> bool:
    """Whether the two facts are built alike, and no other sentence joins what either half joins."""
    is_parallel = first[0][0] is second[1][0] and _is_in_order(first[0], second[1]) == _is_in_order(second[0], first[1])
    own = [fact.place for fact, _ in first]
    pairs = ({one.key, other.key} for (_, ones), (_, others) in (first, second) for one in ones for other in others)
    holders = ((keys, it) for keys in pairs for key in keys for it in alignment.index.postings[key][:_MOST_HOLDERS])
    return is_parallel and all(place in own or place.lacks(keys) for keys, place in holders)


def _is_in_order(one: _Run, other: _Run) -> bool:
    positions = one[0].positions
    return positions[one[1][0].key] < positions[other[1][0].key]
