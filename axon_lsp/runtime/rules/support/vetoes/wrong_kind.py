"""One kind of a thing for another: "standard shipping" for "express shipping", when the evidence speaks of both."""

from itertools import pairwise

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import word_set
from axon_lsp.runtime.rules.support.vetoes.rivalry import Contest, rival_of
from axon_lsp.runtime.rules.support.wording import Term, Wording

_MARGIN = 1.0
_RETOLD = 0.5
_LONGEST_CLAIM = 8
_BEFORE_A_VERB = word_set("auxiliaries") | {"also", "often", "sometimes", "usually", "rarely", "only"}


def veto(alignment: Alignment) -> Conflict | None:
    places = alignment.places
    # Two kinds take two sentences, or one that repeats a word.
    has_two = len(places) > 1 or any(len(place.wording.terms) > len(place.wording.keys) for place in places)
    if not has_two or len(alignment.claim.terms) > _LONGEST_CLAIM:
        return None
    return next(filter(None, (_rival(alignment, *pair) for pair in _compounds(alignment.claim))), None)


def _compounds(wording: Wording) -> list[tuple[Term, Term]]:
    """A word and the noun that it describes, or a subject and its verb: "tablets can cause"."""
    words = wording.words
    pairs = pairwise(term for term in wording.terms if words[term.first] not in _BEFORE_A_VERB)
    return [
        (one, other)
        for one, other in pairs
        if one.kind == other.kind == "word" and _BEFORE_A_VERB.issuperset(words[one.last : other.first])
    ]


def _rival(alignment: Alignment, modifier: Term, noun: Term) -> Conflict | None:
    def modifiers(wording: Wording) -> list[Term]:
        return [one for one, other in _compounds(wording) if other.key == noun.key]

    found = [(place, each) for place in alignment.places if noun.key in place.keys for each in modifiers(place.wording)]
    kinds = {each.key for _, each in found}
    if modifier.key not in kinds:
        return None
    contest = Contest(
        modifier,
        {modifier.key},
        modifiers,
        is_same=lambda other: other.key == modifier.key,
        competes=lambda other: other.key in kinds,
        margin=_MARGIN,
    )
    others = [(place, each) for place, each in found if each.key not in alignment.claim.keys]
    if modifier.last < noun.first and not alignment.claim.is_capitalised(modifier):
        # "The planet is" may stand for "Mars is".
        others = [(place, each) for place, each in others if not place.wording.is_capitalised(each)]
    retold = [place for place in alignment.contenders if alignment.share_in(place) >= _RETOLD]
    return rival_of(alignment, contest, [(place, each) for place, each in others if place in retold])
