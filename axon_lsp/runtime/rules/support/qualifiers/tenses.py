"""A plan or a past state that the claim tells as true now."""

from bisect import bisect_right
from collections.abc import Iterator

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, LIGHT, SUPPOSITIONS, word_set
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
from axon_lsp.runtime.rules.support.wording import Term, Wording

_PAST = frozenset(("was", "were", "had", "did"))
_PRESENT = frozenset(("is", "are", "be", "does", "do"))
_IRREGULAR_PAST = word_set("irregular_past") | word_set("irregular_participles")
_LATER = frozenset(("soon", "future", "next", "later", "eventually"))
_DEFINITE = frozenset("the its their our his her this these that those it them all".split())
_MOST_HOLDERS = 10
_NOW = frozenset(("now", "already", "currently"))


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
        for planned, verb in _same_terms(terms_after(wording, at)[:2], claim)[:1]:
            is_timeless = _is_dated(wording) and not _is_dated(claim)
            is_a_fact = is_timeless or _is_past(claim, verb) or not _NOW.isdisjoint(claim.words)
            if is_a_fact and not is_kept("plan", alignment, place):
                yield f"says `{sentence.excerpt(at, planned.last)}`, and the claim tells that plan as fact"


def planned_things(alignment: Alignment, place: Place) -> Iterator[str]:
    """However it is worded, a claim cannot offer a thing that the evidence names only as a plan."""
    claim, sentence = alignment.claim, place.sentence
    for role in ("intended", "awaited"):
        for first, last in found("plan", sentence, role):
            wording = place.wording
            if role == "awaited":
                thing = [term for term in terms_before(wording, first)[:2] if term.last >= first - 1]
            else:
                thing = (
                    [] if _DEFINITE.intersection(sentence.words[last : last + 1]) else terms_after(wording, last)[:2]
                )
            keys = [term.key for term in thing if term.key not in LIGHT and _is_only_planned(alignment, place, term)]
            # As its subject, the claim may only describe the plan: "The new wing is an $8 million project".
            offered = [term for term in claim.terms[1:] if term.key in keys and not term.negated]
            is_offered = offered and claim.terms[0].key not in keys and not denies(claim, wording)
            if is_offered and not is_kept("plan", alignment, place):
                named = [term for term in thing if term.key in claim.keys]
                words = sentence.excerpt(named[0].first, named[-1].last)
                yield f"has `{words}` only as a plan, and the claim tells that plan as fact"


def _is_only_planned(alignment: Alignment, place: Place, term: Term) -> bool:
    others = (each for each in alignment.index.postings.get(term.key, ())[:_MOST_HOLDERS] if each is not place)
    is_named_once = sum(each.key == term.key for each in place.wording.terms) == 1
    return is_named_once and all(found("plan", each.sentence) or "will" in each.sentence.words for each in others)


def past_told_as_present(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in () if denies(claim, wording) else found("past", sentence):
        after, before = terms_after(wording, last), terms_before(wording, first)
        ends_its_clause = not (after and before and after[0].clause == before[0].clause)
        is_retold = retells(claim, after) or (ends_its_clause and retells(claim, before))
        if not before and "," in sentence.words[last : last + 3]:
            # "Under the old policy, ..." dates all that follows.
            dated = {term.key for term in until_a_contrast(wording, last, len(wording.words))}
            is_retold = is_retold or claim.keys & wording.keys <= dated
        is_retold = is_retold and not (sentence.words[first] == "no" and claim.negations)
        if is_retold and not _tells_the_past(claim) and not is_kept("past", alignment, place):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim tells that as true now"


def dated_told_as_present(alignment: Alignment, place: Place) -> Iterator[str]:
    """A sentence in the past tense, which a date or the next sentence shows to be over."""
    claim, sentence = alignment.claim, place.sentence
    if _PAST.isdisjoint(sentence.words) and not _PRESENT.isdisjoint(sentence.words):
        return
    if found("past", sentence, "dated") or found("past", place.following, "ended"):
        wording = place.wording
        for theirs, ours in _same_terms(wording.terms, claim):
            subject = next(term.key for term in claim.terms if term.kind != "name" or term.key in wording.keys)
            is_of_it = any(each.key == subject and each.clause <= theirs.clause for each in wording.terms)
            is_told_as_present = is_of_it and _is_past(wording, theirs) and _is_present(claim, ours, wording, theirs)
            if is_told_as_present and not _tells_the_past(claim) and not is_kept("past", alignment, place):
                yield f"speaks of the past (`{wording.shown(theirs)}`), and the claim tells that as true now"


def _same_terms(terms: list[Term], claim: Wording) -> list[tuple[Term, Term]]:
    shared = [term for term in terms if term.key in claim.keys]
    return [(theirs, ours) for theirs in shared for ours in claim.terms if ours.key == theirs.key]


def _is_dated(wording: Wording) -> bool:
    has_a_year = any(term.amount and term.amount.kind == "year" for term in wording.numbers)
    return has_a_year or not wording.keys.isdisjoint(CALENDAR) or not _LATER.isdisjoint(wording.words)


def _is_past(wording: Wording, verb: Term) -> bool:
    before = wording.words[max(0, verb.first - 3) : verb.first]
    word = wording.words[verb.first]
    return not _PAST.isdisjoint(before) or (
        ((len(word) > 3 and word.endswith("ed") and not word.endswith(("eed", "hundred"))) or word in _IRREGULAR_PAST)
        and _PRESENT.isdisjoint(before)
    )


def _tells_the_past(claim: Wording) -> bool:
    has_the_present = "has" in claim.words or not _PRESENT.isdisjoint(claim.words)
    verbs = (term for term in claim.terms if f"-{claim.words[term.first]}" not in claim.sentence.text)
    return not has_the_present and any(_is_past(claim, term) for term in verbs)


def _is_present(claim: Wording, ours: Term, wording: Wording, theirs: Term) -> bool:
    word, before = claim.words[ours.first], claim.words[max(0, ours.first - 3) : ours.first]
    if "is" in before or "are" in before:
        return not _PAST.isdisjoint(wording.words[: theirs.first])
    return bool(before) and word != wording.words[theirs.first] and not word.endswith("ing") and before[-1] != "to"
