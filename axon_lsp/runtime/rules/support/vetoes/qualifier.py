"""A hedge, condition, plan, past state or rejected view that the claim tells as plain fact."""

from bisect import bisect_right
from collections.abc import Container, Iterator
from itertools import pairwise, takewhile

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, EXCLUSIONS, LIGHT, NEGATIONS, SUPPOSITIONS, word_set
from axon_lsp.runtime.rules.support.qualifiers import found, may_qualify
from axon_lsp.runtime.rules.support.wording import Term, Wording

_MARKING_ROLES = ("found", "reported", "rejected")
_LONGEST_SHORT_CLAIM = 7
_RETOLD, _RETOLD_IF_LONG = 0.7, 0.85
"""The share of a claim that one sentence must have before its qualifiers bind the claim."""
_FEWEST = 3
_STEM = 6
_LONGEST_NAME = 4
_LONGEST_SUBJECT = 4
_LONGEST_ASIDE = 8
_PREPOSITIONS = frozenset(("for", "on", "with", "to"))
_PAST = frozenset(("was", "were", "had", "did"))
_PRESENT = frozenset(("is", "are", "be", "does", "do"))
_IRREGULAR_PAST = word_set("irregular_past") | word_set("irregular_participles")
_LATER = frozenset(("soon", "future", "next", "later", "eventually"))
_NOW = frozenset(("now", "already", "currently"))
_UNIVERSALS = frozenset(("all", "every", "everyone", "everybody", "everything", "always", "any"))
_EXCEPT = EXCLUSIONS - {"without", "unless"}
_NARROWS = frozenset(("who", "with", "that", "aged", "over", "under"))


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for place in alignment.contenders:
        if _binds(alignment, place) and (difference := _difference(alignment, place)):
            # One sentence that says as much without the qualifier is enough.
            told = claim.keys & place.keys
            is_whole = alignment.share_in(place) >= _RETOLD
            peers = (
                each for each in alignment.places if len(each.keys & (claim.keys if is_whole else told)) >= len(told)
            )
            if all(each is place or _difference(alignment, each) for each in peers):
                return Conflict(place, difference)
    return None


def _binds(alignment: Alignment, place: Place) -> bool:
    """Whether the sentence has most of the claim, or the claim joins all of the sentence to another fact."""
    claim, share = alignment.claim, alignment.share_in(place)
    least = _RETOLD if len(claim.terms) <= _LONGEST_SHORT_CLAIM else _RETOLD_IF_LONG
    told = len(claim.keys & place.keys)
    is_one_of_two_facts = share < _RETOLD and told >= max(_FEWEST, len(place.keys) - 1)
    return is_one_of_two_facts or (place is alignment.places[0] and share >= least)


def _difference(alignment: Alignment, place: Place) -> str | None:
    sentence = place.sentence
    is_marked = may_qualify(sentence) or sentence.ending == "?" or _has_an_afterthought(place) or _exceptions(place)
    for check in _CHECKS if is_marked else (_dated, _universal):
        for difference in check(alignment, place):
            return difference
    return None


def _exceptions(place: Place) -> list[tuple[int, int]]:
    """The words for "except", which `Wording` has read already."""
    words = place.wording.words if place.may_negate else []
    return [(at, at + 1) for at, word in enumerate(words) if word in _EXCEPT]


def _has_an_afterthought(place: Place) -> bool:
    return bool(found("condition", place.following, "afterthought"))


def retells_a_rejected_view(claim: Wording, place: Place) -> bool:
    """Whether the sentence only reports, or asks, what the claim speaks of, and the evidence denies it."""
    wording = place.wording
    for first, last in _views(place):
        clause = takewhile(lambda word: word != ",", wording.words[first : last + _LONGEST_ASIDE])
        opening = wording.words.index("that", first) if "that" in clause else last
        view = {
            term.key
            for term in _after(wording, opening)
            or (_before(wording, first) if (first, last) in found("view", place.sentence) else ())
        }
        told = len((view - LIGHT) & claim.keys)
        if told > len(view - LIGHT) / 2 and told >= len(claim.keys & (wording.keys - view)):
            return True
    return False


def _is_kept(
    kind: str, alignment: Alignment, place: Place, only: tuple[int, int] | None = None, copied: Container[int] = ()
) -> bool:
    """Whether the claim has such a word, other than one that it retells from elsewhere in the sentence.

    To repeat one of two conditions does not keep the other, so `only` names the one in question.
    """
    ours, theirs = alignment.claim.sentence, place.sentence
    spans = (span for role in _MARKING_ROLES for span in found(kind, theirs, role))
    markers = {word for first, last in spans for word in theirs.words[first:last]} | {"will", "can"}
    retold = {word[:_STEM] for word in theirs.words if word not in markers}
    keepers = (
        span
        for span in found(kind, ours, "kept")
        if span[0] not in alignment.statement.asides and span[0] not in copied
    )
    own_words = {word for at, word in enumerate(ours.words) if at not in copied}
    kept = ({word[:_STEM] for word in ours.words[first:last]} for first, last in keepers)
    repeated = (theirs.words[first:last] for first, last in ([only] if only else found(kind, theirs)) if kind != "view")
    is_in_the_claim = not all(map(retold.issuperset, kept)) or any(
        own_words.issuperset(words) for words in repeated if words[0] not in _PREPOSITIONS
    )
    return is_in_the_claim or bool(found(kind, ours.lead_in, "kept"))


def _copied_from_later(claim: Wording, later_words: list[str], governed: Term) -> set[int]:
    """The claim's tokens that both sentences have after that term: "can" in "It [may] itch, and can burn"."""
    words, later = claim.sentence.words, set(pairwise(later_words))
    start = max((term.last for term in claim.terms if term.key == governed.key), default=len(words))
    return {at for at, pair in enumerate(pairwise(words)) if at >= start and pair in later}


def _after(wording: Wording, position: int) -> list[Term]:
    """The terms from there to the end of the clause."""
    later = [term for term in wording.terms if term.first >= position]
    return [term for term in later if term.clause == later[0].clause]


def _before(wording: Wording, position: int) -> list[Term]:
    """Nearest first."""
    return [term for term in reversed(wording.terms) if term.first < position]


def _retells(claim: Wording, terms: list[Term]) -> bool:
    told = [term.key in claim.keys for term in terms[:4] if term.key not in LIGHT or term.key in claim.keys]
    return any(told[:2]) and sum(told) >= len(told) / 2


def _needs(claim: Wording, wording: Wording, governed: list[Term]) -> bool:
    """Whether the claim retells these terms, and could not have their words from the rest of the sentence."""
    if not _retells(claim, governed):
        return False
    elsewhere = {term.key for term in wording.terms if term.clause != governed[0].clause}
    # An item that only names a thing says nothing of it.
    telling = governed[:1] if claim.sentence.lead_in and len(claim.terms) <= _LONGEST_NAME else governed[:4]
    return any(term.key in claim.keys and term.key not in elsewhere for term in telling)


def _denies(claim: Wording, wording: Wording) -> bool:
    """To say that it is not so, or only a myth, keeps no "may" or "formerly". A retold negation says neither."""
    ours, theirs = (sum(map(NEGATIONS.__contains__, each.words)) for each in (claim, wording))
    is_retold = ours <= theirs and {term.key for term in claim.negations} <= {term.key for term in wording.negations}
    return bool((ours and not is_retold) or found("view", claim.sentence))


def _hedge(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in () if _denies(claim, wording) or _views(place) else found("hedge", sentence):
        governed = _after(wording, first + 1 if sentence.words[first] == "can" else last)
        # One at the end, as in "..., though that is unconfirmed", hedges all before it.
        governed = governed or (
            wording.clause_terms(0) if wording.clauses[-1] <= first and len(wording.clauses) > 1 else wording.terms[-4:]
        )
        # "Usually, in winter, ..." hedges what follows the comma.
        if "," in sentence.words[last : last + 4] and not _retells(claim, governed) and not _before(wording, first):
            governed = _after(wording, sentence.words.index(",", last))
        is_a_month = sentence.written[first] == "May" and first > 0
        # "You may print it" is fairly retold as "Print it".
        is_a_suggestion = sentence.words[first - 1] == "you" and {"you", "your"}.isdisjoint(claim.words[:4])
        is_a_ban = sentence.words[first : last + 1] == ["may", "not"] and "be" not in sentence.words[last : last + 2]
        if (
            not (is_a_month or is_a_suggestion or is_a_ban)
            and _needs(claim, wording, governed)
            and not _is_kept(
                "hedge", alignment, place, copied=_copied_from_later(claim, sentence.words[last:], governed[0])
            )
        ):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim drops that hedge"


def _share(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in found("share", sentence):
        group = _after(wording, last)
        if not _needs(claim, wording, group) or group[0].amount or group[0].key not in claim.keys:
            continue
        # "It has many features" loses nothing as "It has features".
        is_the_subject = wording.clause_terms(group[0].clause)[0].first >= first
        is_a_limit = is_the_subject or sentence.words[first] not in ("many", "several", "most")
        is_widened = any(claim.words[term.first - 1] in _UNIVERSALS for term in claim.terms if term.key == group[0].key)
        is_dropped = (is_a_limit or not _UNIVERSALS.isdisjoint(claim.words)) and not _is_kept("share", alignment, place)
        if is_widened or is_dropped:
            yield f"says `{sentence.excerpt(first, group[0].last)}`, and the claim drops that limit"


def _leading_condition(claim: Wording, wording: Wording, start: int) -> list[Term]:
    """It runs over "and", "or" and the commas of a list, up to the comma after which the claim retells."""
    for comma in (at for at in wording.clauses if at > start and wording.words[at] in (",", "-", "—")):
        if _retells(claim, [term for term in wording.terms if term.first > comma]):
            return [term for term in wording.terms if start <= term.first < comma]
    return []


def _condition(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence, statement = alignment.claim, place.wording, place.sentence, alignment.statement
    said = claim.keys.union(statement.context, *statement.around)
    for first, last in found("condition", sentence) + _exceptions(place):
        # A closing "only" follows its condition: "(Sundays only)".
        condition = _after(wording, last) or [term for term in _before(wording, first)[:3] if term.clause][::-1]
        if sentence.words[last - 1] in ("who", "whose"):
            # Only the subject's clause limits the whole, and no comma ends it.
            condition = condition[:2] if last <= _LONGEST_SUBJECT else []
        elif last - first == 1 and sentence.words[first] in _PREPOSITIONS:
            # Of "on orders over $50" the limit is the amount.
            condition = [term for term in condition if term.amount][:1] or condition * (sentence.words[first] == "with")
        elif condition and condition[0].negated and wording.words[last - 1] != "unless":
            # "All plans except Basic include it" has no comma to end the exception.
            condition = condition[:1]
        if sentence.words[first] in SUPPOSITIONS and not _before(wording, first):
            condition = _leading_condition(claim, wording, last) or condition
        rest = [term for term in wording.terms if term not in condition and not first <= term.first < last]
        rest_keys, before = {term.key for term in rest}, [term for term in _before(wording, first) if term in rest]
        own = ({term.key for term in condition} - LIGHT or {term.key for term in condition}) - rest_keys
        # In "$42 if booked online or $65 at the desk" the condition is on one amount.
        amount = next((term for term in before if term.amount), None)
        is_on_another = (
            amount and amount.key not in claim.keys and any(each.key in claim.keys for each in wording.numbers)
        )
        is_retold = _retells(claim, before or rest) and not is_on_another
        # A question may give the condition, as "if I book online" does, but it cannot lift an exception.
        is_dropped = (
            own and own.isdisjoint(said) and (condition[0].negated or 2 * len(own & statement.asked) < len(own))
        )
        is_dropped = is_dropped and not (sentence.words[first:last] == ["but", "not"] and claim.negations)
        if is_dropped and is_retold and not _is_kept("condition", alignment, place, (first, last)):
            words = sentence.excerpt(min(first, condition[0].first), max(last, condition[-1].last))
            yield f"adds `{words}`, and the claim drops that condition"
    following = place.following
    if following and _has_an_afterthought(place) and not _is_kept("condition", alignment, place):
        limit = {place.page.lexicon.keys.get(word) for word in following.words} - place.keys - LIGHT
        if limit.isdisjoint(said):
            yield "limits that in its next sentence, and the claim drops the limit"


def _plan(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in found("plan", sentence):
        clause = bisect_right(wording.clauses, first) - 1
        governs_all = sentence.words[last - 1] != "to" and _retells(claim, wording.clause_terms(clause))
        is_retold = governs_all or _needs(claim, wording, _after(wording, last))
        is_supposed = not SUPPOSITIONS.isdisjoint(sentence.words[:first]) and sentence.words[last - 1] == "to"
        if is_retold and not is_supposed and not _is_kept("plan", alignment, place):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim tells that plan as fact"
    # "If you click it, it will open" is a rule, and no plan.
    if "will" in wording.words and SUPPOSITIONS.isdisjoint(wording.words):
        at = wording.words.index("will")
        for planned, verb in _same_terms(_after(wording, at)[:2], claim)[:1]:
            is_timeless = _is_dated(wording) and not _is_dated(claim)
            is_a_fact = is_timeless or _is_past(claim, verb) or not _NOW.isdisjoint(claim.words)
            if is_a_fact and not _is_kept("plan", alignment, place):
                yield f"says `{sentence.excerpt(at, planned.last)}`, and the claim tells that plan as fact"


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
        ((word.endswith("ed") and not word.endswith("eed")) or word in _IRREGULAR_PAST) and _PRESENT.isdisjoint(before)
    )


def _past(alignment: Alignment, place: Place) -> Iterator[str]:
    claim, wording, sentence = alignment.claim, place.wording, place.sentence
    for first, last in () if _denies(claim, wording) else found("past", sentence):
        is_retold = _retells(claim, _after(wording, last)) or _retells(claim, _before(wording, first))
        is_retold = is_retold and not (sentence.words[first] == "no" and claim.negations)
        if is_retold and not _tells_the_past(claim) and not _is_kept("past", alignment, place):
            yield f"says `{sentence.excerpt(first, last)}`, and the claim tells that as true now"


def _dated(alignment: Alignment, place: Place) -> Iterator[str]:
    """A sentence in the past tense, which a date or the next sentence shows to be over."""
    claim, sentence = alignment.claim, place.sentence
    if not _PRESENT.isdisjoint(sentence.words):
        return
    if found("past", sentence, "dated") or found("past", place.following, "ended"):
        wording = place.wording
        for theirs, ours in _same_terms(wording.terms, claim):
            is_of_it = any(each.key == claim.terms[0].key and each.clause <= theirs.clause for each in wording.terms)
            is_told_as_present = is_of_it and _is_past(wording, theirs) and _is_present(claim, ours, wording, theirs)
            if is_told_as_present and not _tells_the_past(claim) and not _is_kept("past", alignment, place):
                yield f"speaks of the past (`{wording.shown(theirs)}`), and the claim tells that as true now"


def _tells_the_past(claim: Wording) -> bool:
    has_the_present = "has" in claim.words or not _PRESENT.isdisjoint(claim.words)
    return not has_the_present and any(_is_past(claim, term) for term in claim.terms)


def _is_present(claim: Wording, ours: Term, wording: Wording, theirs: Term) -> bool:
    word, before = claim.words[ours.first], claim.words[max(0, ours.first - 3) : ours.first]
    if "is" in before or "are" in before:
        return not _PAST.isdisjoint(wording.words[: theirs.first])
    return bool(before) and word != wording.words[theirs.first] and not word.endswith("ing") and before[-1] != "to"


def _views(place: Place) -> list[tuple[int, int]]:
    sentence = place.sentence
    reports = [(0, 0)] if sentence.ending == "?" else found("view", sentence, "reported")
    if sentence.words[0] in ("contrary", "despite"):
        # In "contrary to popular belief, ..." what follows is the truth.
        reports = [(first, last) for first, last in reports if sentence.words[last : last + 1] != [","]]
    is_denied = reports and (found("view", sentence, "rejected") or found("view", place.following, "rejected"))
    return [*found("view", sentence), *(reports if is_denied else ())]


def _view(alignment: Alignment, place: Place) -> Iterator[str]:
    if not retells_a_rejected_view(alignment.claim, place) or _is_kept("view", alignment, place):
        return
    # A claim with a word from the next sentence retells the correction.
    correction = {place.page.lexicon.keys.get(word) for word in place.following.words} if place.following else set()
    if correction.isdisjoint(place.lacks(alignment.claim.keys) - LIGHT):
        yield "only reports that view, and does not hold it"


def _universal(alignment: Alignment, place: Place) -> Iterator[str]:
    """As "all tickets" for "business tickets", or for "tickets that were bought online"."""
    claim = alignment.claim
    if _UNIVERSALS.isdisjoint(claim.words):
        return
    if found("universal", place.sentence, "kept"):
        is_broken = found("universal", place.sentence, "broken") or found("universal", place.following, "broken")
        if is_broken and EXCLUSIONS.isdisjoint(claim.words) and not _is_kept("condition", alignment, place):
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
                is_narrowed and not _retells(claim, _after(wording, term.last))
            ):
                all_of_them = claim.sentence.excerpt(first, nouns[term.key].last)
                yield f"speaks only of some, and the claim says `{all_of_them}`"


_CHECKS = (_hedge, _share, _condition, _plan, _past, _dated, _view, _universal)
