"""A claim beside the evidence: its terms, and the sentences that it may retell."""

from collections.abc import Container, Iterator, Set
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from axon_lsp.runtime.rules.support.index import Index, Place
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.values.judgement import Chunk

_WEIGHT_OF_CONTEXT = 0.1
_TELLING = 4
"""So many words do not meet in one sentence by chance."""
_ENDINGS_OF_ORIGIN = ("n", "an", "ian", "ern", "ese")
_ENDINGS_OF_A_FORM = ("r", "er", "ti", "i", "ment")
"""What the stemmer leaves on, as in "safer" and "safety"."""
_MOST_HOLDERS = 100
_SHORTEST_COMPOUND = 6


class Conflict(NamedTuple):
    place: Place | None
    """The sentence that says otherwise."""
    difference: str
    """Worded to follow the chunk's name."""


@dataclass(slots=True)
class Statement:
    """A claim, read for comparison."""

    wording: Wording
    weights: dict[str, float]
    """By key: how much the word says."""
    context: Set[str]
    """Keys that say what it is about, from the answer's own outline or from the question."""
    asked: Set[str]
    """The keys of the question."""
    around: tuple[Set[str], ...]
    """The keys of the claims before and after it, which may carry a condition for it."""
    captions: Set[int]
    """Tokens of a label, a heading or a link's text, where a capital shows no name."""
    labels: Set[int]
    """Those of them that only label or link, and so count for less."""
    asides: Container[int]
    """Tokens of a courtesy or of "according to the documents", which keep no qualifier."""
    credited: frozenset[Chunk]
    """The chunks that it names as its source."""
    code: tuple[tuple[str, list[int]], ...] = ()
    """The names that it has in backticks, each with its tokens."""
    parts: tuple["Statement", ...] = ()
    """The facts that it joins, each with its own subject, if there are several."""


class Alignment:
    __slots__ = ("_contenders", "claim", "index", "known", "missing", "places", "scores", "statement")

    def __init__(self, statement: Statement, index: Index) -> None:
        self.statement, self.claim, self.index = statement, statement.wording, index
        claim, context = self.claim, statement.context
        self.known = known = index.known(claim.keys)
        """The claim's keys that the evidence has."""
        self.missing = [
            term
            for term in claim.terms
            if term.key not in known
            and (term.kind in ("number", "label") or not _is_known_otherwise(claim, term, index))
        ]
        sought = known | index.known(context) if context else known
        # Where a sentence has all of them, no other is the one retold.
        whole = index.holders_of_all(sought) if len(sought) >= _TELLING else []
        self.scores = dict.fromkeys(whole, 1.0) or index.nearest(
            dict.fromkeys(sorted(context), _WEIGHT_OF_CONTEXT) | statement.weights if context else statement.weights
        )
        self.places = list(self.scores)
        """Nearest first."""
        self._contenders = whole[:1]

    @property
    def contenders(self) -> list[Place]:
        """The nearest, and those that could tell a part of the claim better than it does."""
        if not self._contenders and self.places:
            first, *others = self.places
            rest = self.claim.keys.union(self.statement.context) - (self.claim.keys & first.keys)
            self._contenders = [first, *(place for place in others if place.lacks(rest) != rest)]
        return self._contenders

    def share_in(self, place: Place, terms: list[Term] | None = None) -> float:
        """How much of the claim, or of these terms of it, the sentence has."""
        weights = self.statement.weights
        keys = weights.keys() if terms is None else {term.key for term in terms}
        lacking = place.lacks(keys)
        if not lacking:
            return float(bool(keys))
        return 1 - fsum(map(weights.__getitem__, lacking)) / fsum(map(weights.__getitem__, keys))

    def told_of_its_topic(self, place: Place) -> list[Term]:
        """The claim's terms, less names from elsewhere in the sentence's chunk, which it need not repeat."""
        elsewhere = (self.claim.keys - place.keys) & place.page.keys
        return [term for term in self.claim.terms if term.kind != "name" or term.key not in elsewhere]

    def with_holders_of(self, keys: Set[str], like: Set[str]) -> Iterator[Place]:
        """The nearest sentences, and of those that have one of `keys`, the few that share most with `like`."""
        yield from self.places
        postings = self.index.postings
        holders = {place: None for key in sorted(keys) for place in postings.get(key, ())[:_MOST_HOLDERS]}
        likest = sorted(holders, key=lambda place: -len(like & place.keys))[:3]
        yield from (place for place in likest if place not in self.scores)

    def corrects_the_question(self, term: Term) -> bool:
        """As "Greek" does in "it is Roman, not Greek", if the sentence retold has no word of it."""
        if not self.places or not _opens_a_correction(self.claim, term.clause):
            return False
        keys = self.claim.clause_keys(term.clause)
        return keys <= self.statement.asked and keys.isdisjoint(self.places[0].keys)

    def is_answered(self, term: Term) -> bool:
        """Whether its clause tells something from the evidence. One that repeats the question is its premise."""
        told = self.known - self.statement.asked
        return any(each.key in told for each in self.claim.clause_terms(term.clause))


def _opens_a_correction(claim: Wording, clause: int) -> bool:
    start = claim.clauses[clause]
    is_rather_than = claim.sentence.words[start - 1 : start + 1] == ["rather", "than"]
    return is_rather_than or claim.words[start : start + 2] == [",", "not"]


def _is_known_otherwise(claim: Wording, term: Term, index: Index) -> bool:
    """As a chunk's own name, by its initials or as the initials of a name, or by its root: "Kenya" for "Kenyan"."""
    word = claim.words[term.first]
    if term.kind == "word" and any(form in index.postings for form in _derived(term.key, _ENDINGS_OF_A_FORM)):
        return True
    if word == "free" and _is_said_to_be_absent(claim, term, index):
        return True
    if word in UNITS and any(UNITS.get(sign) == UNITS[word] for sign in index.vocabulary.intersection("$€£¥₹%")):
        return True
    if len(word) >= _SHORTEST_COMPOUND and index.has_in_pieces(word):
        return True
    if len(word) < 2 or not claim.is_capitalised(term):
        return False
    if claim.is_in_capitals(term) and (
        word in index.acronyms or f"{word}s" in index.vocabulary or not index.initials.isdisjoint((word, word[:-1]))
    ):
        return True
    if claim.sentence.written[term.first][:-1].isupper() and word[-1] == "s" and word[:-1] in index.acronyms:
        return True
    if claim.defines_an_acronym(term):
        return True
    name = claim.name_around(term)
    if len(name.parts) > 1 and name.key not in index.postings and claim.initials_of(name) in index.acronyms:
        return True
    return term.key in index.titles or not index.vocabulary.isdisjoint(_derived(word, _ENDINGS_OF_ORIGIN))


def _is_said_to_be_absent(claim: Wording, free: Term, index: Index) -> bool:
    """Whether it is the end of "sugar-free", and the evidence has "no sugar"."""
    keys = [term.key for term in claim.terms if term.last == free.first and term.is_negative_word]
    holders = (place for key in keys for place in index.postings.get(key, ())[:_MOST_HOLDERS] if place.may_negate)
    return any(term.negated and term.key in keys for place in holders for term in place.wording.terms)


def _derived(word: str, endings: tuple[str, ...]) -> list[str]:
    return [form for ending in endings for form in (word + ending, word.removesuffix(ending)) if len(form) > 3]
