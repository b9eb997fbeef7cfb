"""What a qualifier governs in its sentence, and whether a claim retells that or keeps the qualifier."""

from collections.abc import Container

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT, NEGATIONS
from axon_lsp.runtime.rules.support.qualifiers.markers import found
from axon_lsp.runtime.rules.support.wording import Term, Wording

PREPOSITIONS = frozenset(("for", "on", "with", "to"))
_MARKING_ROLES = ("found", "reported", "doubted", "rejected", "intended", "awaited", "firm")
_CONTRASTS = frozenset(("but", "yet", "while", "whereas", "although", "though", ";", "now"))
_STEM = 6
_LONGEST_NAME = 4


def terms_after(wording: Wording, position: int) -> list[Term]:
    """The terms from there to the end of the clause."""
    later = [term for term in wording.terms if term.first >= position]
    return [term for term in later if term.clause == later[0].clause]


def terms_before(wording: Wording, position: int) -> list[Term]:
    """Nearest first."""
    return [term for term in reversed(wording.terms) if term.first < position]


def until_a_contrast(wording: Wording, start: int, end: int) -> list[Term]:
    end = next((at for at in range(start + 1, end) if wording.words[at] in _CONTRASTS), end)
    return [term for term in wording.terms if start <= term.first < end]


def retells(claim: Wording, terms: list[Term]) -> bool:
    told = [term.key in claim.keys for term in terms[:4] if term.key not in LIGHT or term.key in claim.keys]
    return any(told[:2]) and sum(told) >= len(told) / 2


def needs(claim: Wording, wording: Wording, governed: list[Term]) -> bool:
    """Whether the claim retells these terms, and could not have their words from the rest of the sentence."""
    if not retells(claim, governed):
        return False
    elsewhere = {term.key for term in wording.terms if term.clause != governed[0].clause}
    # An item that only names a thing says nothing of it.
    telling = governed[:1] if claim.sentence.lead_in and len(claim.terms) <= _LONGEST_NAME else governed[:4]
    return any(term.key in claim.keys and term.key not in elsewhere for term in telling)


def denies(claim: Wording, wording: Wording) -> bool:
    """To say that it is not so, or only a myth, keeps no "may" or "formerly". A retold negation says neither."""
    ours, theirs = (sum(map(NEGATIONS.__contains__, each.words)) for each in (claim, wording))
    is_retold = ours <= theirs and {term.key for term in claim.negations} <= {term.key for term in wording.negations}
    return bool((ours and not is_retold) or found("view", claim.sentence))


def is_kept(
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
        own_words.issuperset(words) for words in repeated if words[0] not in PREPOSITIONS
    )
    return is_in_the_claim or bool(found(kind, ours.lead_in, "kept"))
