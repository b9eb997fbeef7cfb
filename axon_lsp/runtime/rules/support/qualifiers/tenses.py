"""A past state that the claim tells as true now, and a fact that it moves to another time."""

from collections.abc import Iterator

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import IRREGULAR_PAST, NO_CONTENT, SUPPOSITIONS, key_set
from axon_lsp.runtime.rules.support.qualifiers.markers import found
from axon_lsp.runtime.rules.support.qualifiers.scope import (
    denies,
    is_kept,
    retells,
    terms_after,
    terms_before,
    until_a_contrast,
)
from axon_lsp.runtime.rules.support.wording import Term, Wording

_PAST = frozenset(("was", "were", "had", "did"))
_PRESENT = frozenset(("is", "are", "be", "does", "do"))
_BEFORE_NO_VERB = frozenset("to a an the these those its their".split())
_ALIKE_IN_THE_PAST = frozenset(("cost", "shut", "let"))
_REPORTS = key_set("say warn alert show find note claim argue suggest announce confirm add explain advise urge link")
_OPENS_NO_FACT = SUPPOSITIONS | {"that", "which", "who", "provided"}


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
        if is_retold and not tells_the_past(claim) and not is_kept("past", alignment, place):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim tells that as true now"


def dated_told_as_present(alignment: Alignment, place: Place) -> Iterator[str]:
    """A sentence in the past tense, if a date or the next sentence shows it to be over, or its verb is retold."""
    claim, sentence = alignment.claim, place.sentence
    if _PAST.isdisjoint(sentence.words) and not _PRESENT.isdisjoint(sentence.words):
        return
    wording = place.wording
    verbs = [term for term in wording.terms if term.key in claim.keys and _may_be_past(wording, term)]
    pairs = [(theirs, ours) for theirs, ours in same_terms(verbs, claim) if _is_present(claim, ours, wording, theirs)]
    is_over = pairs and (found("past", sentence, "dated") or found("past", place.following, "ended"))
    for theirs, ours in pairs:
        subject = next(term.key for term in claim.terms if term.kind != "name" or term.key in wording.keys)
        is_of_it = any(each.key == subject and each.clause <= theirs.clause for each in wording.terms)
        is_changed = (is_over and is_of_it) or (
            is_past(wording, theirs) and _is_the_same_verb(claim, ours, wording, theirs)
        )
        if is_changed and not tells_the_past(claim) and not is_kept("past", alignment, place):
            yield f"speaks of the past (`{wording.shown(theirs)}`), and the claim tells that as true now"


def moved_in_time(alignment: Alignment, place: Place) -> Iterator[str]:
    """As "will be sent" is for "was sent", and "used to offer" for "offers"."""
    claim, sentence, words = alignment.claim, place.sentence, alignment.claim.words
    for theirs, ours in same_terms(place.wording.terms, claim) if "will" in words or "used" in words else ():
        before, is_a_fact = words[max(0, ours.first - 2) : ours.first], SUPPOSITIONS.isdisjoint(sentence.words)
        if before == ["will", "be"] and sentence.words[theirs.first - 1] in ("was", "were") and is_a_fact:
            yield f"says `{sentence.excerpt(theirs.first - 1, theirs.last)}`, and the claim tells that as still to come"
        is_over = before == ["used", "to"] and found("past", claim.sentence)
        if is_over and not (
            tells_the_past(place.wording) or found("past", sentence) or found("past", sentence, "kept")
        ):
            yield f"says `{place.wording.shown(theirs)}`, and the claim tells that as over"


def _is_the_same_verb(claim: Wording, ours: Term, wording: Wording, theirs: Term) -> bool:
    """As "cars pay" is for "cars paid", and "is open" for "was open". A report may be retold in the present."""
    clauses = claim.clause_words(ours.clause)[:1] + wording.clause_words(theirs.clause)[:1]
    if theirs.kind != "word" or theirs.key in _REPORTS or not _OPENS_NO_FACT.isdisjoint(clauses):
        return False
    before, their_before = (
        [word for word in each.words[: term.first] if word not in ("a", "an", "the", "")][-2:]
        for each, term in ((claim, ours), (wording, theirs))
    )
    if before[-1:] in (["is"], ["are"]):
        return their_before[-1:] in (["was"], ["were"]) or their_before == ["had", "been"]
    has_the_subject = bool(before) and before[-1:] == their_before[-1:] and before[-1] not in NO_CONTENT
    word = claim.words[ours.first]
    return has_the_subject and not is_past(claim, ours) and word.endswith("s") != before[-1].endswith("s")


def same_terms(terms: list[Term], claim: Wording) -> list[tuple[Term, Term]]:
    shared = [term for term in terms if term.key in claim.keys]
    return [(theirs, ours) for theirs in shared for ours in claim.terms if ours.key == theirs.key]


def _may_be_past(wording: Wording, verb: Term) -> bool:
    return is_past(wording, verb) or wording.words[verb.first] in _ALIKE_IN_THE_PAST


def is_past(wording: Wording, verb: Term) -> bool:
    before = wording.words[max(0, verb.first - 3) : verb.first]
    word = wording.words[verb.first]
    return not _PAST.isdisjoint(before) or (
        ((len(word) > 3 and word.endswith("ed") and not word.endswith(("eed", "hundred"))) or word in IRREGULAR_PAST)
        and _PRESENT.isdisjoint(before)
    )


def tells_the_past(claim: Wording) -> bool:
    has_the_present = "has" in claim.words or not _PRESENT.isdisjoint(claim.words)
    verbs = (term for term in claim.terms if f"-{claim.words[term.first]}" not in claim.sentence.text)
    return not has_the_present and any(is_past(claim, term) for term in verbs)


def _is_present(claim: Wording, ours: Term, wording: Wording, theirs: Term) -> bool:
    word, before = claim.words[ours.first], claim.words[max(0, ours.first - 3) : ours.first]
    if "is" in before or "are" in before:
        return not _PAST.isdisjoint(wording.words[: theirs.first])
    is_a_verb = bool(before) and before[-1] not in _BEFORE_NO_VERB and ours.kind == "word" and not word.endswith("ing")
    return is_a_verb and word != wording.words[theirs.first]
