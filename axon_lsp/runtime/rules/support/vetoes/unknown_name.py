"""A name, or a noun as particular as one, that the evidence does not have."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.context import opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT, is_a_rare_noun, names_one_thing
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, slot_fit
from axon_lsp.runtime.rules.support.wording import Term

_BEFORE_A_SETTING = frozenset("of on in at for from to like".split())
_BEFORE_A_NOUN = frozenset("a an the of on in at with for from by".split())
_LEAST_SHARE = 0.35


def veto(alignment: Alignment) -> Conflict | None:
    claim, statement = alignment.claim, alignment.statement
    for term in alignment.missing:
        if term.kind not in ("name", "word"):
            continue
        for place in alignment.places[:3] if term.key not in LIGHT else ():
            others = place.wording.terms if alignment.share_in(place) >= _LEAST_SHARE else ()
            for other in others:
                if other.key not in claim.keys and _replaces(alignment, term, place, other):
                    return differs(claim, term, place, other)
        is_a_name = term.kind == "name" and (
            term.first not in statement.captions or _is_a_name_anywhere(alignment, term)
        )
        if is_a_name and not (term.key in statement.asked and _is_context(alignment, term)):
            return Conflict(None, f"does not mention `{claim.shown(term)}`")
    return None


def _is_a_name_anywhere(alignment: Alignment, term: Term) -> bool:
    """Even in a heading or a label, where every word has a capital. A link's text may be any page's title."""
    is_linked = term.first in alignment.statement.labels and ":" not in alignment.claim.words[term.first :]
    return not is_linked and names_one_thing(alignment.claim.words[term.first])


def _replaces(alignment: Alignment, term: Term, place: Place, other: Term) -> bool:
    """A retelling swaps everyday words freely. A name or a rare noun in the same slot is another thing."""
    claim, wording = alignment.claim, place.wording
    ours, theirs = claim.words[term.first], wording.words[other.first]
    if (
        other.kind in ("number", "label")
        or other.key in LIGHT
        or ours[:5] == theirs[:5]
        or ours in theirs
        or theirs in ours
    ):
        return False
    is_the_only_change = len(claim.keys - place.keys - place.context - LIGHT) == 1
    has_no_capitals = claim.sentence.text.islower()
    could_be_a_name = term.kind == "name" or names_one_thing(ours) or (has_no_capitals and other.kind == "name")
    if could_be_a_name and (other.kind == "name" or names_one_thing(theirs)):
        if not (has_no_capitals or other.first == 0 or claim.is_capitalised(term) == wording.is_capitalised(other)):
            return False
        fit = max(slot_fit(claim, term, wording, site) for site in (other, wording.name_around(other)))
        return fit >= 2 or (is_the_only_change and is_a_rare_noun(ours))
    # In a sentence that is otherwise word for word, one noun for another is no rewording.
    if not is_the_only_change or term.first <= 2 or claim.words[term.first - 1] not in _BEFORE_A_NOUN:
        return False
    is_a_noun = not ours.endswith("ing") and all(each.first != term.last for each in claim.terms)
    return is_a_noun and slot_fit(claim, term, wording, other) >= 3


def _is_context(alignment: Alignment, term: Term) -> bool:
    """Whether a name from the question only sets the scene, or says what the evidence calls "it" or "the warranty"."""
    claim, name = alignment.claim, alignment.claim.name_around(term)
    if not alignment.places or "by" in claim.words[: term.first] or not alignment.is_answered(term):
        return False
    if not _BEFORE_A_SETTING.isdisjoint(claim.words[max(0, name.first - 2) : name.first]):
        return True
    place = alignment.places[0]
    opening = place.wording.terms[:3]
    if any(each.kind == "name" and each.key not in claim.keys for each in opening):
        return False
    subject = next((each for each in claim.terms if opening and each.key == opening[0].key), None)
    return subject is None or opens_with_a_pronoun(place.sentence) or subject.first <= name.last + 1
