"""A small word that turns the one after it: "will expire" for "may expire", "without a fee" for "with a fee".

The other vetoes need most of a sentence retold. Here the word that both texts have does the aligning.
"""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.vetoes.polarity import uses_of
from axon_lsp.runtime.rules.support.wording import Term, Wording

_CONTRARIES = {
    "will": ("may", "might"),
    "must": ("may", "might", "can"),
    "always": ("may", "might", "usually", "often", "typically", "sometimes", "generally", "occasionally"),
    "all": ("some", "many", "most", "certain"),
    "few": ("many", "most"),
    "rarely": ("usually", "often", "typically", "generally", "always"),
    "above": ("below",),
    "below": ("above",),
    "with": ("without",),
    "without": ("with",),
}
_PASSED_OVER = frozenset("a an the of any your be have get also then still".split())
_LIMITS = frozenset(("only", "no"))
_REACH, _STEM = 4, 3
_RETOLD = 0.5


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    if _CONTRARIES.keys().isdisjoint(claim.words) or not alignment.places:
        return None
    place = alignment.places[0]
    for term in [each for each in claim.written_terms if each.key in place.keys]:
        ours = _word_before(claim, term)
        contrary = _contrary(claim, term, ours, place.wording) if ours in _CONTRARIES else None
        if contrary and alignment.share_in(place) >= _RETOLD and not _is_fair(alignment, term, ours):
            return Conflict(place, f"has `{contrary}` before `{claim.shown(term)}`, and the claim has `{ours}`")
    return None


def _contrary(claim: Wording, term: Term, ours: str, wording: Wording) -> str | None:
    # What "only the owner can" do, the owner must.
    if ours == "must" and not _LIMITS.isdisjoint(wording.sentence.words):
        return None
    # Neither a synonym, nor what "does not usually" happen, and so does rarely.
    stem = claim.words[term.first][:_STEM]
    for use in [each for each in wording.terms if each.key == term.key and wording.words[each.first][:_STEM] == stem]:
        theirs = _word_before(wording, use)
        if theirs in _CONTRARIES[ours] and wording.negation_count(use.clause, use) == (theirs == "without"):
            return theirs
    return None


def _is_fair(alignment: Alignment, term: Term, ours: str) -> bool:
    """Whether the evidence has the claim's own word there too. What "does not come with" a thing is without it."""

    def agrees(wording: Wording, use: Term) -> bool:
        return _word_before(wording, use) == ours or (ours in ("with", "without") and use.negated == term.negated)

    return term.negated != (ours == "without") or any(uses_of(alignment, term, agrees))


def _word_before(wording: Wording, term: Term) -> str:
    words = wording.sentence.words[max(0, term.first - _REACH) : term.first]
    if words[-2:] == ["a", "few"]:
        return "some"
    if words[-3:] == ["with", "or", "without"]:
        return "either"
    return next((word for word in reversed(words) if word not in _PASSED_OVER), "")
