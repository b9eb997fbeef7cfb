"""What one chunk says of its own named thing, and the claim of another chunk's."""

from collections.abc import Set

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.context import opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, LIGHT, word_set
from axon_lsp.runtime.rules.support.wording import Term, Wording

_PRONOUNS = frozenset(("it", "they", "he", "she"))
_GOES_ON = word_set("auxiliaries") | _PRONOUNS | {"also"}
_MOST_SENTENCES_BACK = 2


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    if len(alignment.index.pages) < 2:
        return None
    own = _subject(claim)
    subject = alignment.known.intersection(own.parts) if own else _what_it_stands_for(alignment)
    for clause in range(len(claim.clauses)) if subject else ():
        if clause and not _goes_on(claim, clause):
            continue
        told = claim.clause_keys(clause) - subject - LIGHT
        holders = alignment.index.holders_of_all(told) if told and told <= alignment.known else []
        others = [_other_subject(alignment, place, subject) for place in holders]
        if others and all(others):
            return Conflict(holders[0], f"says that of `{others[0]}`")
    return None


def _what_it_stands_for(alignment: Alignment) -> set[str]:
    """The keys of the claim's context that the evidence has as names."""
    claim, index = alignment.claim, alignment.index
    is_it = claim.terms and not _PRONOUNS.isdisjoint(claim.words[: claim.terms[0].first])
    keys = index.known(alignment.statement.context) if is_it else ()
    return {key for key in keys if any(key in name.parts for name in index.postings[key][0].wording.names)}


def _goes_on(claim: Wording, clause: int) -> bool:
    """Whether it names no subject of its own: "..., and it is mild", "Zorvex, a sleep aid, works fast"."""
    follows_an_aside = clause == 2 and claim.clause_words(1)[:2] in ([",", "a"], [",", "an"])
    return follows_an_aside or not _GOES_ON.isdisjoint(claim.clause_words(clause)[1:2])


def _subject(wording: Wording) -> Term | None:
    start = wording.words[0] == "the"
    names = (name for name in wording.names[:1] if name.kind == "name" and name.key not in CALENDAR)
    return next((name for name in names if name.first == start), None)


def _other_subject(alignment: Alignment, place: Place, subject: Set[str]) -> str | None:
    # Within one chunk, "the Romanian" may be the player herself.
    if any(map(place.page.has, subject)):
        return None
    sentences, number = place.page.document.sentences, place.number
    while number > max(0, place.number - _MOST_SENTENCES_BACK) and opens_with_a_pronoun(sentences[number]):
        number -= 1
    wording = place.wording_of(number)
    name = _subject(wording)
    return wording.shown(name) if name and alignment.claim.keys.isdisjoint(name.parts) else None
