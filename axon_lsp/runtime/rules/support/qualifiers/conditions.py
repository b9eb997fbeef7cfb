"""A condition or an exception that the claim drops."""

from collections.abc import Iterator

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import EXCEPT, LIGHT, SUPPOSITIONS
from axon_lsp.runtime.rules.support.qualifiers.exceptions import excepted_keys
from axon_lsp.runtime.rules.support.qualifiers.markers import found
from axon_lsp.runtime.rules.support.qualifiers.scope import PREPOSITIONS, is_kept, retells, terms_after, terms_before
from axon_lsp.runtime.rules.support.wording import Term, Wording

_LONGEST_SUBJECT = 4
_OPENS_A_CONDITION = SUPPOSITIONS | {"where", "once", "provided", "that"}


def dropped_conditions(alignment: Alignment, place: Place) -> Iterator[str]:
    yield from _dropped(alignment, place, found("condition", place.sentence) + exceptions(place))
    following = place.following
    if following and has_an_afterthought(place) and not is_kept("condition", alignment, place):
        limit = {place.page.lexicon.keys.get(word) for word in following.words} - place.keys - LIGHT
        if limit.isdisjoint(_said(alignment)):
            yield "limits that in its next sentence, and the claim drops the limit"


def shortened_exceptions(alignment: Alignment, place: Place) -> Iterator[str]:
    """As "except hats" is for "except hats and scarves"."""
    wording = place.wording
    excepted = excepted_keys(wording)
    if excepted.isdisjoint(excepted_keys(alignment.claim)):
        return
    said = _said(alignment)
    for clause in range(len(wording.clauses)):
        item = [term for term in wording.clause_terms(clause) if term.key in excepted]
        if item and said.isdisjoint(term.key for term in item):
            yield f"also excepts `{place.sentence.excerpt(item[0].first, item[-1].last)}`, and the claim does not"


def dropped_firm_conditions(alignment: Alignment, place: Place) -> Iterator[str]:
    firm = {at for span in found("condition", place.sentence, "firm") for at in range(*span)}
    markers = [span for span in found("condition", place.sentence) if span[0] in firm] if firm else []
    markers += exceptions(place)
    if markers and not found("condition", alignment.claim.sentence, "firm"):
        yield from _dropped(alignment, place, markers, stray_share=0.3)


def _said(alignment: Alignment) -> set[str]:
    return alignment.claim.keys.union(alignment.statement.context, *alignment.statement.around)


def _dropped(
    alignment: Alignment, place: Place, markers: list[tuple[int, int]], stray_share: float = 0
) -> Iterator[str]:
    """A claim may have `stray_share` of a condition's words, as its topic, and still drop it."""
    claim, wording, sentence, statement = alignment.claim, place.wording, place.sentence, alignment.statement
    said = _said(alignment)
    for first, last in markers:
        earlier = terms_before(wording, first)
        # A closing "only" follows its condition: "(Sundays only)".
        condition = terms_after(wording, last) or [term for term in earlier[:3] if term.clause][::-1]
        if sentence.words[last - 1] in ("who", "whose"):
            # Only the subject's clause limits the whole, and no comma ends it.
            condition = condition[:2] if last <= _LONGEST_SUBJECT else []
        elif last - first == 1 and sentence.words[first] in PREPOSITIONS:
            # Of "on orders over $50" the limit is the amount.
            condition = [term for term in condition if term.amount][:1] or condition * (sentence.words[first] == "with")
        elif sentence.words[first] == "when" and sentence.words[first - 1] == "," and len(earlier) > 2:
            # In "except on Monday, when it is cleaned" it adds a fact.
            continue
        elif (
            condition
            and condition[0].negated
            and wording.words[last - 1] != "unless"
            and wording.words[first - 1] not in (",", "(")
            and earlier
        ):
            # "All plans except Basic include it" has no comma to end the exception.
            condition = condition[:1]
        if wording.words[last - 1] in _OPENS_A_CONDITION and not earlier:
            condition = _leading_condition(claim, wording, last) or condition
        rest = [term for term in wording.terms if term not in condition and not first <= term.first < last]
        rest_keys, before = {term.key for term in rest}, [term for term in earlier if term in rest]
        own = ({term.key for term in condition} - LIGHT or {term.key for term in condition}) - rest_keys
        # In "$42 if booked online or $65 at the desk" the condition is on one amount.
        amount = next((term for term in before if term.amount), None)
        is_on_another = (
            amount and amount.key not in claim.keys and any(each.key in claim.keys for each in wording.numbers)
        )
        is_retold = retells(claim, before or rest) and not is_on_another
        # A question may give the condition, as "if I book online" does, but it cannot lift an exception.
        is_dropped = (
            len(own & said) <= stray_share * len(own)
            and own
            and (condition[0].negated or 2 * len(own & statement.asked) < len(own))
        )
        is_dropped = is_dropped and not (sentence.words[first:last] == ["but", "not"] and claim.negations)
        # Under the heading "If you miss a dose", a leading condition is given in whatever words.
        is_dropped = is_dropped and not (first == 0 and found("condition", claim.sentence.heading))
        if not (is_dropped and is_retold):
            continue
        copied = _copied(claim, sentence.words, range(first, last), before)
        if not is_kept("condition", alignment, place, (first, last), copied):
            words = sentence.excerpt(min(first, condition[0].first), max(last, condition[-1].last))
            kind = "exception" if wording.words[last - 1] in EXCEPT else "condition"
            yield f"adds `{words}`, and the claim drops that {kind}"


def _copied(claim: Wording, theirs: list[str], marker: range, before: list[Term]) -> set[int]:
    """The claim's tokens that retell the rest of the sentence, such as another condition, and so keep nothing."""
    phrases = {tuple(theirs[at : at + 3]) for at in range(len(theirs)) if at not in marker}
    ours = claim.sentence.words
    rest = {term.key for term in before}
    openers = (at for clause, at in enumerate(claim.clauses) if set() < claim.clause_keys(clause) <= rest)
    return {*openers, *(at for at in range(len(ours) - 2) if tuple(ours[at : at + 3]) in phrases)}


def _leading_condition(claim: Wording, wording: Wording, start: int) -> list[Term]:
    """It runs over "and", "or" and the commas of a list, up to the comma after which the claim retells."""
    for comma in (at for at in wording.clauses if at > start and wording.words[at] in (",", "-", "—")):
        if retells(claim, [term for term in wording.terms if term.first > comma]):
            return [term for term in wording.terms if start <= term.first < comma]
    return []


def exceptions(place: Place) -> list[tuple[int, int]]:
    """The words for "except", which `Wording` has read already."""
    words = place.wording.words if place.may_negate else []
    return [(_phrase_start(place.wording, at), at + 1) for at, word in enumerate(words) if word in EXCEPT]


def _phrase_start(wording: Wording, at: int) -> int:
    """With the first two words of "with the exception of"."""
    at = wording.phrase_start(at)
    return at - 2 * (wording.words[max(0, at - 2) : at] == ["with", "the"])


def has_an_afterthought(place: Place) -> bool:
    return bool(found("condition", place.following, "afterthought"))
