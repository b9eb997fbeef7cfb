"""A thing that the claim slips into a list, in a sentence that is otherwise retold."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import LIGHT, LIST_JOINERS
from axon_lsp.runtime.rules.support.wording import Term, Wording

_CONJUNCTIONS = frozenset(("and", "or"))
_VAGUE = frozenset(("other", "more", "so"))
_LONGEST_ITEM, _LONGEST_SIBLING = 2, 3
_RETOLD = 0.8


def veto(alignment: Alignment) -> Conflict | None:
    claim, missing = alignment.claim, alignment.missing
    if not missing or not alignment.places:
        return None
    place = alignment.places[0]
    # An entry of a list, or of a JSON array, is not supported by the words of its lead-in or key.
    written = claim.written_terms
    is_an_entry = 0 < len(written) < len(claim.terms) and not claim.sentence.header
    if is_an_entry and written == missing and _names_a_thing(claim, written):
        return _unlisted(claim, written, place)
    for item, sibling in _unknown_items(claim, missing):
        if sibling.key in place.keys and _names_a_thing(claim, item):
            share = alignment.share_in(place, [term for term in alignment.told_of_its_topic(place) if term not in item])
            if share == 1 or (share >= _RETOLD and _is_listed(place.wording, sibling.key)):
                return _unlisted(claim, item, place)
    return None


def _unlisted(claim: Wording, item: list[Term], place: Place) -> Conflict:
    return Conflict(place, f"does not list `{claim.sentence.excerpt(item[0].first, item[-1].last)}`")


def _names_a_thing(claim: Wording, item: list[Term]) -> bool:
    """Unlike "and so forth", "and other problems" and "and more flexible"."""
    is_vague = not _VAGUE.isdisjoint(claim.words[max(0, item[0].first - 1) : item[0].last])
    return not (is_vague or item[-1].key in LIGHT or any(term.amount for term in item))


def _unknown_items(claim: Wording, missing: list[Term]) -> Iterator[tuple[list[Term], Term]]:
    """Each with the nearest word of the item beside it."""
    if _CONJUNCTIONS.isdisjoint(claim.words):
        return
    parts = [terms for clause in range(len(claim.clauses)) if (terms := claim.clause_terms(clause))]
    last_conjunction = max(at for at, word in enumerate(claim.words) if word in _CONJUNCTIONS)
    for before, after in pairwise(parts):
        joiner = claim.clauses[after[0].clause]
        if claim.words[joiner] not in LIST_JOINERS or joiner > last_conjunction:
            continue
        length = len([word for word in claim.clause_words(after[0].clause)[1:] if word not in ("a", "an", "the")])
        if length <= _LONGEST_ITEM and all(term in missing for term in after):
            yield after, before[-1]
        # The first item shares its clause with the verb. After an article it is more likely one of two adjectives.
        first = [*takewhile(missing.__contains__, reversed(before))][::-1]
        if 0 < len(first) < len(before) and len(after) <= _LONGEST_SIBLING:
            start = first[0].first
            if before[-1].last - start <= _LONGEST_ITEM and claim.words[start - 1] not in ("a", "an", "the"):
                yield first, after[0]


def _is_listed(wording: Wording, key: str) -> bool:
    beside = (wording.words[max(0, term.first - 2) : term.last + 2] for term in wording.terms if term.key == key)
    return not all(map(LIST_JOINERS.isdisjoint, beside))
