"""A number with the wrong owner: the evidence gives it to a sibling of what the claim, or its heading, speaks of."""

from collections.abc import Iterator

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs
from axon_lsp.runtime.rules.support.wording import Term

_MOST_HOLDERS = 20
_OPENING = 3
_MOST_DIFFERENCES = 2
"""Siblings, such as two plans' prices, are told in the same words but for their names."""


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for term in claim.numbers:
        homes = alignment.index.postings.get(term.key, ())
        if 0 < len(homes) <= _MOST_HOLDERS and term.amount and not term.amount.is_loose:
            about = _about(alignment, term)
            if not any(about <= home.keys for home in homes) and all(home.lacks(about) for home in homes):
                rivals = [next(_siblings(alignment, term, about, home), None) for home in homes]
                if rivals[0] and all(rivals):
                    return differs(claim, term, *rivals[0])
    return None


def _about(alignment: Alignment, term: Term) -> set[str]:
    """What the claim says the number of. In a table, that is its row's first cell and its own column."""
    claim = alignment.claim
    terms = claim.terms
    if claim.sentence.header:
        terms = [each for each in terms if each.clause in (terms[0].clause, term.clause)]
    return alignment.index.known({each.key for each in terms if not each.amount}.union(alignment.statement.context))


def _words_of(place: Place) -> set[str]:
    return {key for key in place.keys | place.context if not key[0].isdigit()}


def _siblings(alignment: Alignment, term: Term, about: set[str], home: Place) -> Iterator[tuple[Place, Term]]:
    """Those that have more of `about` than `home` has, or the claim's name where `home` opens with another."""
    ours = _words_of(home)
    names = {key for name in alignment.claim.names for key in name.parts}
    is_of_another = names.isdisjoint(ours) and any(
        name.first < _OPENING and name.key not in about for name in home.wording.names
    )
    kinds = {each.amount.kind for each in home.wording.numbers if each.amount and each.key == term.key}
    holders = (place for key in sorted(about) for place in alignment.index.postings[key][:_MOST_HOLDERS])
    for place in dict.fromkeys(holders) if ours - about else ():
        theirs = _words_of(place)
        is_a_sibling = (
            theirs & about > ours & about and max(len(ours - theirs), len(theirs - ours)) <= _MOST_DIFFERENCES
        )
        if is_a_sibling or (is_of_another and not names.isdisjoint(theirs)):
            others = (
                each
                for each in place.wording.numbers
                if each.amount and each.amount.kind in kinds and not each.amount.is_loose
            )
            yield from ((place, other) for other in others if other.key != term.key)
