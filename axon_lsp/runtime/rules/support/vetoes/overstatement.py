"""A word such as "always", "required" or "included", where the evidence says "may", "recommended" or "extra"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT
from axon_lsp.runtime.rules.support.qualifiers.hedges import added_universals
from axon_lsp.runtime.rules.support.qualifiers.markers import found, may_overstate

_OF_A_STATEMENT = ("certainty", "generality", "restriction", "freedom")
_OF_A_THING = ("duty", "advice", "inclusion")
_RETOLD, _ON_THE_SUBJECT = 0.5, 0.35


def veto(alignment: Alignment) -> Conflict | None:
    claim, places = alignment.claim.sentence, alignment.places
    for kind in (*_OF_A_STATEMENT, *_OF_A_THING) if places and may_overstate(claim) else ():
        for first, last in found(kind, claim, "claimed"):
            sources = _of_the_thing(alignment, first) if kind in _OF_A_THING else _of_the_statement(alignment)
            if first in alignment.claim.left_out or any(found(kind, place.sentence, "kept") for place in sources):
                continue
            for place in sources[:1]:
                for contrary in found(kind, place.sentence, "contrary"):
                    theirs, ours = place.sentence.excerpt(*contrary), claim.excerpt(first, last)
                    return Conflict(place, f"says `{theirs}`, and the claim says `{ours}`")
    return next((Conflict(places[0], each) for each in added_universals(alignment)), None) if places else None


def _of_the_statement(alignment: Alignment) -> list[Place]:
    if alignment.share_in(alignment.places[0]) < _RETOLD:
        return []
    as_near = (place for place in alignment.places if alignment.claim.keys <= place.keys)
    return [place for place in (*alignment.contenders[:2], *as_near) if place.sentence.ending != "?"]


def _of_the_thing(alignment: Alignment, at: int) -> list[Place]:
    """The nearest sentences that name it: the subject of "is required", and the object of "must" or "includes"."""
    claim, telling = alignment.claim, alignment.known - LIGHT
    terms = [term for term in claim.terms if term.key in telling and not term.amount]
    before, after = [term for term in terms if term.first < at], [term for term in terms if term.first > at]
    things = after[:1] if claim.sentence.words[at] in ("must", "have", "has", "includes") else before[-1:] or after[:1]
    named = [place for place in alignment.places if not place.lacks({thing.key for thing in things})]
    # A long claim may share the one word with it by chance.
    return [] if things and named and alignment.share_in(named[0]) < _ON_THE_SUBJECT else named
