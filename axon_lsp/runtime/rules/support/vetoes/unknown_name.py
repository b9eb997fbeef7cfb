"""A name, or a noun as particular as one, that the evidence does not have."""

from collections.abc import Iterator
from itertools import pairwise

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.context import opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import (
    CALENDAR,
    IRREGULAR_PAST,
    LIGHT,
    NO_CONTENT,
    PROPER_NAMES,
    is_a_rare_noun,
    is_an_order,
    names_one_thing,
)
from axon_lsp.runtime.rules.support.remarks import has_finite_verb
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, precede_the_same, slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.text.frequency import commonness

_BEFORE_A_SETTING = frozenset("of on in at for from to within like".split())
_BEFORE_A_NOUN = frozenset("a an the of on in at with for from by".split())
_YOU = frozenset(("you", "your"))
_OPENING = 5
_LEAST_SHARE = 0.35
_MOST_HOLDERS = 20
_EVERYDAY, _GENERIC = 4.3, 5.2


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for term in alignment.missing:
        if term.kind not in ("name", "word") or alignment.corrects_the_question(term):
            continue
        if term.kind == "word" and is_an_order(claim.words, term.first):
            continue
        for place in alignment.places[:3] if term.key not in LIGHT else ():
            if alignment.share_in(place) >= _LEAST_SHARE and (other := _replaced(claim, term, place)):
                return differs(claim, term, place, other)
        if term.first == 0 and (conflict := _another_forename(alignment, term)):
            return conflict
        if _is_a_name(alignment, term) and not _is_excused(alignment, term):
            return Conflict(None, f"does not mention `{claim.shown(term)}`")
    return None


def _is_a_name(alignment: Alignment, term: Term) -> bool:
    claim, word = alignment.claim, alignment.claim.words[term.first]
    is_listed = claim.is_capitalised(term) and word in PROPER_NAMES
    if term.first in alignment.statement.captions:
        return (term.kind == "name" or is_listed) and _is_a_name_anywhere(alignment, term)
    if term.kind == "name":
        return True
    if not claim.is_capitalised(term):
        return False
    # At the start of a sentence. "Sarah, you can" names the reader, and "Microsoft Excel" only rounds off a name.
    if claim.words[term.last : term.last + 1] == [","] and not _YOU.isdisjoint(claim.words[:_OPENING]):
        return False
    surname = _surname(claim, term)
    if surname and surname.key in alignment.known:
        return False
    return is_listed or (names_one_thing(word) and _is_a_subject(claim, term.last))


def _is_a_subject(claim: Wording, end: int) -> bool:
    verb = next((word for word in claim.words[end : end + 2] if word not in ("also", ",")), "")
    is_inflected = verb.endswith(("ed", "s")) and verb not in NO_CONTENT
    return is_inflected or verb in IRREGULAR_PAST or verb in ("'s", "who") or has_finite_verb([verb])


def _is_excused(alignment: Alignment, term: Term) -> bool:
    # A country's own pages seldom name it, so "in the US" is wrong only in the place of another.
    if alignment.claim.words[term.first] in ("us", "usa"):
        return not any(_has_another_setting(alignment.claim, place) for place in alignment.places[:1])
    is_asked = term.key in alignment.statement.asked
    return _only_rounds_off_a_name(alignment, term) or (is_asked and _is_context(alignment, term))


def _surname(claim: Wording, term: Term) -> Term | None:
    return next((each for each in claim.terms if each.first == term.last and each.kind == "name"), None)


def _forenames(alignment: Alignment, surname: Term) -> Iterator[tuple[Place, Term]]:
    """What the evidence has before that name, and the claim does not."""
    for place in alignment.index.postings.get(surname.key, ())[:_MOST_HOLDERS]:
        for other, following in pairwise(place.wording.terms):
            is_a_forename = other.last == following.first and place.wording.is_capitalised(other)
            if is_a_forename and following.key == surname.key and other.key not in alignment.claim.keys:
                yield place, other


def _another_forename(alignment: Alignment, term: Term) -> Conflict | None:
    """As in "Frank Miller led it" for "Grace Miller", where the start of the sentence would explain the capital."""
    claim = alignment.claim
    # Not so in "Contact Miller at..." and "Later Miller led it".
    is_an_adverb = commonness(claim.words[0]) >= _GENERIC or claim.words[0].endswith(("ly", "day", "ing"))
    surname = _surname(claim, term) if _is_a_subject(claim, 2) and not is_an_adverb else None
    return next((differs(claim, term, *each) for each in _forenames(alignment, surname)), None) if surname else None


def _only_rounds_off_a_name(alignment: Alignment, term: Term) -> bool:
    """As the everyday words do in "Form 1099" and "Social Security Number", where the evidence has the rest."""
    claim = alignment.claim
    if commonness(claim.words[term.first]) < _GENERIC:
        return False
    name = claim.name_around(term)
    rest = claim.keys_within(name.first, name.last + any(it.first == name.last for it in claim.numbers)) - {term.key}
    return bool(rest) and any(rest <= place.keys for place in alignment.places)


def _is_a_name_anywhere(alignment: Alignment, term: Term) -> bool:
    """Even in a heading or a label, where every word has a capital. A link's text may be any page's title."""
    is_linked = term.first in alignment.statement.labels and ":" not in alignment.claim.words[term.first :]
    word = alignment.claim.words[term.first]
    is_a_compound = any(min(commonness(word[:at]), commonness(word[at:])) > _EVERYDAY for at in range(4, len(word) - 3))
    names = (name for place in alignment.places for name in place.wording.names)
    has_a_rival = is_a_rare_noun(word) or any(name.key not in alignment.claim.keys for name in names)
    return has_a_rival and not (is_linked or is_a_compound) and names_one_thing(word)


def _replaced(claim: Wording, term: Term, place: Place) -> Term | None:
    """A retelling swaps everyday words freely. A name or a rare noun in the same slot is another thing."""
    ours, has_no_capitals = claim.words[term.first], claim.sentence.text.islower()
    is_the_only_change = len(place.lacks(claim.keys) - LIGHT) == 1
    is_particular = term.kind == "name" or (names_one_thing(ours) and not claim.compares(term))
    # In a sentence that is otherwise word for word, one noun for another is no rewording.
    is_a_telling_noun = is_the_only_change and _is_a_noun(claim, term)
    for other in place.wording.terms if is_particular or has_no_capitals or is_a_telling_noun else ():
        wording = place.wording
        theirs = wording.words[other.first]
        is_ruled_out = other.key in claim.keys or other.kind in ("number", "label") or other.key in LIGHT
        if is_ruled_out or ours[:5] == theirs[:5] or ours in theirs or theirs in ours:
            continue
        is_alike = names_one_thing(theirs) or term.first == other.first == 0
        if (is_particular or has_no_capitals) if other.kind == "name" else (is_particular and is_alike):
            if has_no_capitals or other.first == 0 or claim.is_capitalised(term) == wording.is_capitalised(other):
                fit = max(slot_fit(claim, term, wording, site) for site in (other, wording.name_around(other)))
                is_the_other_subject = other.first < 3 and is_a_rare_noun(theirs)
                modifies = term.kind == other.kind == "name" and precede_the_same(claim, term, wording, other)
                if fit >= 2 or modifies or (is_a_rare_noun(ours) and (is_the_only_change or is_the_other_subject)):
                    return other
        elif is_a_telling_noun and slot_fit(claim, term, wording, other) >= 3:
            return other
    return None


def _is_a_noun(claim: Wording, term: Term) -> bool:
    if term.first <= 2 or claim.words[term.first - 1] not in _BEFORE_A_NOUN:
        return False
    return not claim.words[term.first].endswith("ing") and all(each.first != term.last for each in claim.terms)


def _is_a_setting(wording: Wording, name: Term) -> bool:
    return not _BEFORE_A_SETTING.isdisjoint(wording.words[max(0, name.first - 2) : name.first])


def _has_another_setting(claim: Wording, place: Place) -> bool:
    """So "to Canada" cannot stand for "within the US"."""
    others = (each for each in place.wording.names if each.kind == "name" and each.key not in claim.keys)
    return any(_is_a_setting(place.wording, each) and each.key not in CALENDAR for each in others)


def _is_context(alignment: Alignment, term: Term) -> bool:
    """Whether a name from the question only sets the scene, or says what the evidence calls "it" or "the warranty"."""
    claim, name = alignment.claim, alignment.claim.name_around(term)
    if not alignment.places or "by" in claim.words[: term.first] or not alignment.is_answered(term):
        return False
    place = alignment.places[0]
    if _is_a_setting(claim, name):
        return not _has_another_setting(claim, place)
    opening = place.wording.terms[:3]
    if any(each.kind == "name" and each.key not in claim.keys for each in opening):
        return False
    subject = next((each for each in claim.terms if opening and each.key == opening[0].key), None)
    return subject is None or opens_with_a_pronoun(place.sentence) or subject.first <= name.last + 1
