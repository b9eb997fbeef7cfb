"""A hedge, condition, plan, past state or rejected view that the claim tells as plain fact."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT
from axon_lsp.runtime.rules.support.qualifiers.conditions import (
    dropped_conditions,
    dropped_firm_conditions,
    exceptions,
    has_an_afterthought,
    shortened_exceptions,
)
from axon_lsp.runtime.rules.support.qualifiers.hedges import dropped_hedges, dropped_shares, widened_groups
from axon_lsp.runtime.rules.support.qualifiers.markers import may_qualify
from axon_lsp.runtime.rules.support.qualifiers.plans import firm_plans, planned_things, plans_told_as_fact
from axon_lsp.runtime.rules.support.qualifiers.tenses import dated_told_as_present, moved_in_time, past_told_as_present
from axon_lsp.runtime.rules.support.qualifiers.views import retells_a_rejected_view, views_told_as_fact

_LONGEST_SHORT_CLAIM = 7
_RETOLD, _RETOLD_IF_LONG = 0.7, 0.85
"""The share of a claim that one sentence must have before its qualifiers bind the claim."""
_FEWEST = 3
_CHECKS = (
    dropped_hedges,
    dropped_shares,
    dropped_conditions,
    shortened_exceptions,
    plans_told_as_fact,
    past_told_as_present,
    dated_told_as_present,
    moved_in_time,
    views_told_as_fact,
    widened_groups,
)
_OF_THE_NEXT_SENTENCE = (dropped_conditions, views_told_as_fact, widened_groups)
_FIRM_CHECKS = (dropped_firm_conditions, firm_plans, views_told_as_fact)


def veto(alignment: Alignment) -> Conflict | None:
    copied = [place for place in alignment.places if _is_copied(alignment, place)][:1]
    for place in copied or alignment.contenders:
        is_marked = _is_marked(place)
        difference = _binds(alignment, place) and _difference(alignment, place, is_marked)
        # One sentence that says as much without the qualifier is enough.
        if difference and all(_difference(alignment, each, _is_marked(each)) for each in _peers(alignment, place)):
            return Conflict(place, difference)
        if is_marked and (difference := _difference_from_afar(alignment, place)):
            return Conflict(place, difference)
    return None


def _is_copied(alignment: Alignment, place: Place) -> bool:
    return place.sentence.words == alignment.claim.sentence.words


def _is_marked(place: Place) -> bool:
    sentence = place.sentence
    return may_qualify(sentence) or sentence.ending == "?" or has_an_afterthought(place) or bool(exceptions(place))


def _peers(alignment: Alignment, place: Place) -> list[Place]:
    keys = alignment.claim.keys
    told = keys & place.keys
    # The name that this one calls "it" does not make up for a word that the other lacks.
    sought = keys - (place.context - place.keys) if alignment.share_in(place) >= _RETOLD else told
    shares = ((each, each.keys & sought) for each in alignment.places if each is not place)
    return [each for each, shared in shares if len(shared) >= len(told) and len(shared - LIGHT) >= len(told - LIGHT)]


def _difference_from_afar(alignment: Alignment, place: Place) -> str | None:
    """Of a claim that takes only a part from the sentence, and the rest from others."""
    told = (alignment.claim.keys & place.keys) - LIGHT
    is_its_only_source = len(told) > 1 and not any(
        each is not place and (told <= each.keys or not each.lacks(alignment.claim.keys)) for each in alignment.places
    )
    checks = (planned_things, *_FIRM_CHECKS) if is_its_only_source else (planned_things,)
    return next((difference for check in checks for difference in check(alignment, place)), None)


def _binds(alignment: Alignment, place: Place) -> bool:
    """Whether the sentence has most of the claim, or the claim joins all of the sentence to another fact."""
    claim, share = alignment.claim, alignment.share_in(place)
    least, told_share = _RETOLD, share
    if len(claim.terms) > _LONGEST_SHORT_CLAIM:
        least, told_share = _RETOLD_IF_LONG, alignment.share_in(place, alignment.told_of_its_topic(place))
    told = len(claim.keys & place.keys)
    is_one_of_two_facts = share < _RETOLD and told >= max(_FEWEST, len(place.keys) - 1)
    if is_one_of_two_facts or (place is alignment.places[0] and told_share >= least):
        return True
    # A rejected view may be one clause of the claim: "Bats are blind, and they eat insects".
    facts = (claim.clause_keys(clause) - LIGHT for clause in range(len(claim.clauses)))
    has_a_clause = share < _RETOLD and any(len(keys) > 1 and keys <= place.keys for keys in facts)
    return has_a_clause and retells_a_rejected_view(claim, place)


def _difference(alignment: Alignment, place: Place, is_marked: bool) -> str | None:
    checks = _CHECKS if is_marked else (dated_told_as_present, moved_in_time, widened_groups)
    # Only the sentence after it can qualify what is copied whole.
    for check in [each for each in checks if each in _OF_THE_NEXT_SENTENCE] if _is_copied(alignment, place) else checks:
        for difference in check(alignment, place):
            return difference
    return None
