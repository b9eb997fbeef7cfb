"""A plan that the claim tells as fact."""

from bisect import bisect_right
from collections.abc import Iterator

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, LIGHT, SUPPOSITIONS
from axon_lsp.runtime.rules.support.qualifiers.markers import found
from axon_lsp.runtime.rules.support.qualifiers.scope import (
    denies,
    is_kept,
    needs,
    retells,
    terms_after,
    terms_before,
    until_a_contrast,
)
from axon_lsp.runtime.rules.support.qualifiers.tenses import is_past, same_terms, tells_the_past
from axon_lsp.runtime.rules.support.wording import Term, Wording

_LATER = frozenset(("soon", "future", "next", "later", "eventually"))
_DEFINITE = frozenset("the its their our his her this these that those it them all".split())
_MOST_HOLDERS = 10
_NOW = frozenset(("now", "already", "currently"))
_JOINS = frozenset(("and", "but", ";", "while"))


def plans_told_as_fact(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in found("plan", sentence):
        clause = bisect_right(wording.clauses, first) - 1
        governs_all = sentence.words[last - 1] != "to" and retells(claim, wording.clause_terms(clause))
        is_retold = governs_all or needs(claim, wording, terms_after(wording, last))
        is_supposed = not SUPPOSITIONS.isdisjoint(sentence.words[:first]) and sentence.words[last - 1] == "to"
        if is_retold and not is_supposed and not is_kept("plan", alignment, place):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim tells that plan as fact"
    # "If you click it, it will open" is a rule, and no plan.
    if "will" in wording.words and SUPPOSITIONS.isdisjoint(wording.words):
        at = wording.words.index("will")
        for planned, verb in same_terms(terms_after(wording, at)[:2], claim)[:1]:
            is_timeless = _is_dated(wording) and not _is_dated(claim)
            is_a_fact = is_timeless or is_past(claim, verb) or not _NOW.isdisjoint(claim.words)
            if is_a_fact and not is_kept("plan", alignment, place):
                yield f"says `{sentence.excerpt(at, planned.last)}`, and the claim tells that plan as fact"


def planned_things(alignment: Alignment, place: Place) -> Iterator[str]:
    """However it is worded, a claim cannot offer a thing that the evidence names only as a plan."""
    claim = alignment.claim
    for thing in _things_to_come(place):
        keys = [term.key for term in thing if term.key not in LIGHT and _is_only_planned(alignment, place, term)]
        # As its subject, the claim may only describe the plan: "The new wing is an $8 million project".
        offered = [term for term in claim.terms[1:] if term.key in keys and not term.negated]
        is_offered = offered and claim.terms[0].key not in keys and not denies(claim, place.wording)
        if is_offered and not is_kept("plan", alignment, place):
            named = [term for term in thing if term.key in claim.keys]
            words = place.sentence.excerpt(named[0].first, named[-1].last)
            yield f"has `{words}` only as a plan, and the claim tells that plan as fact"


def _things_to_come(place: Place) -> Iterator[list[Term]]:
    sentence = place.sentence
    for _, last in found("plan", sentence, "intended"):
        if _DEFINITE.isdisjoint(sentence.words[last : last + 1]):
            yield terms_after(place.wording, last)[:2]
    for first, _ in found("plan", sentence, "awaited"):
        yield [term for term in terms_before(place.wording, first)[:2] if term.last >= first - 1]


def firm_plans(alignment: Alignment, place: Place) -> Iterator[str]:
    """A claim that takes several words from a sentence about the future, and from no other."""
    claim, sentence = alignment.claim, place.sentence
    for first, last in found("plan", sentence, "firm")[:1]:
        wording = place.wording
        # An aside or a contrast tells of the present: "Acme, which has 90 staff, ...", "..., but for now...".
        start = max((at for at in wording.clauses if at <= first and wording.words[at] in _JOINS), default=0)
        terms = until_a_contrast(wording, start, len(wording.words))
        planned = [term for term in terms if wording.clause_words(term.clause)[:1] not in (["which"], ["who"])]
        # So do a name, and the subject of "The new wing is an $8 million project".
        described = claim.terms[2 * (claim.words[0] == "the") :]
        said = {term.key for term in described if term.kind != "name"} - LIGHT
        told = {term.key for term in planned if term.key in said and _is_only_planned(alignment, place, term)}
        is_told_as_fact = len(told) > 1 and not (denies(claim, wording) or tells_the_past(claim))
        if is_told_as_fact and not is_kept("plan", alignment, place):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim tells that plan as fact"


def _is_only_planned(alignment: Alignment, place: Place, term: Term) -> bool:
    others = (each for each in alignment.index.postings.get(term.key, ())[:_MOST_HOLDERS] if each is not place)
    is_named_once = sum(each.key == term.key for each in place.wording.terms) == 1
    return is_named_once and all(found("plan", each.sentence) or "will" in each.sentence.words for each in others)


def _is_dated(wording: Wording) -> bool:
    has_a_year = any(term.amount and term.amount.kind == "year" for term in wording.numbers)
    return has_a_year or not wording.keys.isdisjoint(CALENDAR) or not _LATER.isdisjoint(wording.words)
