"""For the veto on numbers: a count or a rank, which is told from the evidence's others by what it counts."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.amounts import Amount
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs, slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_BEFORE_A_TALLY = frozenset(("the", "these", "those", "first", "last", "other"))
_COUNTED = frozenset("kinds types ways methods areas points findings reasons things categories factors".split())
_MOST_HOLDERS = 50
_LONGEST_NOUN = 5


def counts_another_thing(alignment: Alignment, term: Term, amount: Amount) -> Conflict | None:
    """As "45 nurses" does, where the evidence has "60 nurses" and "45 beds"."""
    claim = alignment.claim
    noun = claim.word_after(term) if amount.kind == "count" and not amount.is_loose else None
    if noun is None:
        return None
    # The sentence retold is read already, and mostly settles it.
    holders = sorted(alignment.index.postings.get(term.key, ())[:_MOST_HOLDERS], key=alignment.scores.__contains__)
    homes = (place.wording for place in reversed(holders))
    own = ((home, site) for home in homes for site in home.numbers if site.key == term.key)
    if any(
        not home.word_after(site) or noun in home.keys_within(site.last, site.last + _LONGEST_NOUN)
        for home, site in own
    ):
        return None
    return another_count(alignment, term)


def another_count(alignment: Alignment, term: Term) -> Conflict | None:
    """Of the same things, if no sentence nearby has the claim's own."""
    claim = alignment.claim
    noun = claim.word_after(term)
    if noun is None:
        return None
    numbers = [(place, other) for place in alignment.contenders for other in place.wording.numbers]
    counts = [(place, other) for place, other in numbers if place.wording.word_after(other) == noun]
    # "Two tablets" may add up one and one.
    counts = [(place, other) for place, other in counts if place.wording.words[other.first] != "one"]
    is_stated = any(
        other.key == term.key and place.wording.word_after(other) in (noun, None) for place, other in numbers
    )
    return differs(claim, term, *counts[0]) if counts and not is_stated else None


def replaced_in_words(alignment: Alignment, term: Term) -> Conflict | None:
    """A "second" or a "two" is found all over the evidence, so only its place in the sentence retold tells."""
    claim, place = alignment.claim, alignment.places[0] if alignment.places else None
    if not place or not term.amount or not claim.words[term.first].isalpha():
        return None
    fits = {each: slot_fit(claim, term, place.wording, each) for each in place.wording.numbers}
    own = max((fit for other, fit in fits.items() if other.key == term.key), default=0)
    for other, fit in fits.items():
        # "One of these types" counts nothing.
        is_alike = other.amount and other.amount.kind == term.amount.kind
        if is_alike and fit >= own + 2 and place.wording.words[other.first] != "one":
            return differs(claim, term, place, other)
    return None


def is_a_tally(claim: Wording, term: Term) -> bool:
    """As in "between the two groups" and "there are three options:", where the writer has done the counting."""
    words = claim.words
    is_small = term.last == term.first + 1 and words[term.first] in ("two", "three", "four")
    is_of_kinds = not _COUNTED.isdisjoint(words[term.last : term.last + 2])
    return is_small and (is_of_kinds or words[term.first - 1] in _BEFORE_A_TALLY or ":" in words[term.last :])
