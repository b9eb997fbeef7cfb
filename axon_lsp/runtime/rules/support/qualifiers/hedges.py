"""A "may", "usually" or "some" that the claim drops, and an "all" that it adds."""

from collections.abc import Iterator
from itertools import pairwise

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, EXCLUSIONS, LIGHT, NEGATIONS, SUPPOSITIONS, is_a_verb_after
from axon_lsp.runtime.rules.support.qualifiers.markers import found
from axon_lsp.runtime.rules.support.qualifiers.scope import denies, is_kept, needs, retells, terms_after, terms_before
from axon_lsp.runtime.rules.support.qualifiers.views import retells_a_rejected_view
from axon_lsp.runtime.rules.support.remarks import has_a_verb
from axon_lsp.runtime.rules.support.wording import Term, Wording

_UNIVERSALS = frozenset(("all", "every", "everyone", "everybody", "everything", "always", "any", "anyone", "anybody"))
_LEAVES_OPEN = SUPPOSITIONS | {"before", "without"}
_RETOLD = 0.5
_MOST_HOLDERS = 20
_NARROWS = frozenset(("who", "with", "that", "aged", "over", "under"))


def dropped_hedges(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    hedges = found("hedge", sentence)
    if not hedges or denies(claim, wording) or retells_a_rejected_view(claim, place):
        return
    for first, last in hedges:
        governed = terms_after(wording, first + 1 if sentence.words[first] == "can" else last)
        # One at the end, as in "..., though that is unconfirmed", hedges all before it.
        governed = governed or (
            wording.clause_terms(0) if wording.clauses[-1] <= first and len(wording.clauses) > 1 else wording.terms[-4:]
        )
        # "Usually, in winter, ..." hedges what follows the comma.
        if "," in sentence.words[last : last + 4] and not retells(claim, governed) and not terms_before(wording, first):
            governed = terms_after(wording, sentence.words.index(",", last))
        is_a_month = sentence.written[first] == "May" and first > 0
        # "You may print it" is fairly retold as "Print it".
        is_a_suggestion = sentence.words[first - 1] == "you" and {"you", "your"}.isdisjoint(claim.words[:4])
        is_a_ban = sentence.words[first : last + 1] == ["may", "not"] and "be" not in sentence.words[last : last + 2]
        # "Links that can lead to fraud" may be retold as "fraud links".
        only_describes = (
            sentence.words[first - 1] in ("that", "which") and governed and governed[0].key not in claim.keys
        )
        if is_a_month or is_a_suggestion or is_a_ban or only_describes or not needs(claim, wording, governed):
            continue
        # An entry such as "Side effects: nausea" has no verb to hedge.
        is_an_entry = (
            alignment.statement.labels and governed[0].key not in claim.keys and not has_a_verb(claim.sentence.words)
        )
        copied = _copied_from_later(claim, sentence.words[last:], governed[0])
        if not is_an_entry and not is_kept("hedge", alignment, place, copied=copied):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim drops that hedge"


def _copied_from_later(claim: Wording, later_words: list[str], governed: Term) -> set[int]:
    """The claim's tokens that both sentences have after that term: "can" in "It [may] itch, and can burn"."""
    words, later = claim.sentence.words, set(pairwise(later_words))
    start = max((term.last for term in claim.terms if term.key == governed.key), default=len(words))
    return {at for at, pair in enumerate(pairwise(words)) if at >= start and pair in later}


def dropped_shares(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in found("share", sentence):
        group = terms_after(wording, last)
        if not needs(claim, wording, group) or group[0].amount or group[0].key not in claim.keys:
            continue
        # "It has many features" loses nothing as "It has features".
        is_the_subject = wording.clause_terms(group[0].clause)[0].first >= first
        is_a_limit = is_the_subject or sentence.words[first] not in ("many", "several", "most")
        is_widened = any(claim.words[term.first - 1] in _UNIVERSALS for term in claim.terms if term.key == group[0].key)
        is_dropped = (is_a_limit or not _UNIVERSALS.isdisjoint(claim.words)) and not is_kept("share", alignment, place)
        if is_widened or is_dropped:
            yield f"says `{sentence.excerpt(first, group[0].last)}`, and the claim drops that limit"


def added_universals(alignment: Alignment) -> Iterator[str]:
    """Evidence states a rule in one sentence and its exceptions in others, so it must say "all" itself."""
    claim, sentence = alignment.claim, alignment.claim.sentence
    for first, last in () if _UNIVERSALS.isdisjoint(claim.words) else found("universal", sentence, "added"):
        group = terms_after(claim, last)[:2]
        known = [term for term in group if term.key in alignment.known]
        # A loose "any" is mostly idiom: "to resolve any issues". So is one in "before you hire any firm".
        is_retold = claim.words[first] != "any" or (
            alignment.share_in(alignment.places[0]) >= _RETOLD and _LEAVES_OPEN.isdisjoint(claim.words[:first])
        )
        if (
            not (claim.words[first] and known and is_retold)
            or group[0].amount
            or group[0].key in CALENDAR
            or _is_narrowed(claim, first)
        ):
            continue
        nearest = (each for place in alignment.contenders[:2] for each in (place.sentence, place.sentence.lead_in))
        holders = (place.sentence.words for place in alignment.index.postings[known[0].key][:_MOST_HOLDERS])
        is_copied = any((sentence.words[first], sentence.words[last]) in pairwise(words) for words in holders)
        if is_copied or _leaves_nothing_out(claim, alignment.places[0]):
            continue
        if not any(found("universal", each, "stated") for each in nearest):
            yield f"does not say that of `{sentence.excerpt(first, _end_of_phrase(claim, known[0]))}`"


def _leaves_nothing_out(claim: Wording, place: Place) -> bool:
    return place.page.keys - LIGHT <= claim.keys


def _end_of_phrase(claim: Wording, term: Term) -> int:
    end = term.last
    for each in claim.terms:
        if each.first == end and end < term.last + 2 and not is_a_verb_after(*claim.words[end - 1 : end + 1]):
            end = each.last
    return end


def _is_narrowed(claim: Wording, universal: int) -> bool:
    has_an_exception = not EXCLUSIONS.isdisjoint(set(claim.words) - {"without"})
    return (
        has_an_exception
        or any(last != universal for _, last in found("condition", claim.sentence))
        or not NEGATIONS.isdisjoint(claim.words[1:universal])
    )


def widened_groups(alignment: Alignment, place: Place) -> Iterator[str]:
    """As "all tickets" for "business tickets", or for "tickets that were bought online"."""
    claim = alignment.claim
    if _UNIVERSALS.isdisjoint(claim.words):
        return
    if found("universal", place.sentence, "kept"):
        is_broken = found("universal", place.sentence, "broken") or found("universal", place.following, "broken")
        if is_broken and EXCLUSIONS.isdisjoint(claim.words) and not is_kept("condition", alignment, place):
            yield "makes an exception to that, and the claim drops it"
        return
    wording = place.wording
    for first, last in found("universal", claim.sentence, "claimed"):
        nouns = {term.key: term for term in claim.terms if term.first == last}
        for at, term in enumerate(wording.terms):
            if term.key not in nouns:
                continue
            modifier = wording.terms[at - 1] if at and wording.terms[at - 1].last == term.first else None
            is_narrowed = at < 2 and not _NARROWS.isdisjoint(wording.words[term.last : term.last + 1])
            if (modifier and modifier.key not in claim.keys) or (
                is_narrowed and not retells(claim, terms_after(wording, term.last))
            ):
                all_of_them = claim.sentence.excerpt(first, nouns[term.key].last)
                yield f"speaks only of some, and the claim says `{all_of_them}`"
