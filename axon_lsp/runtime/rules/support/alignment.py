"""A claim beside the evidence: its terms, and the sentences that it may retell."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

from axon_lsp.runtime.rules.support.index import Index, Place
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.values.judgement import Chunk

_WEIGHT_OF_CONTEXT = 0.1
_OPENS_A_SETTING = frozenset(("to", "for", "in", "at", "on", "with", "if", "when", "regarding"))
_ONE_FACT = 0.6
"""A sentence with this share of a claim's words is taken to be all that the claim retells."""
_ENDINGS_OF_ORIGIN = ("n", "an", "ian", "ern", "ese")
_MOST_HOLDERS = 100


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
    credited: frozenset[Chunk]
    """The chunks that it names as its source."""
    parts: tuple["Statement", ...] = ()
    """The facts that it joins, each with its own subject, if there are several."""


class Alignment:
    __slots__ = ("_contenders", "claim", "index", "missing", "places", "scores", "statement")

    def __init__(self, statement: Statement, index: Index) -> None:
        self.statement, self.claim, self.index = statement, statement.wording, index
        self.missing = [
            term
            for term in self.claim.terms
            if term.key not in index.postings
            and not (
                term.kind != "number"
                and self.claim.is_capitalised(term)
                and _is_known_otherwise(self.claim, term, index)
            )
        ]
        context, weights = statement.context, statement.weights
        self.scores = index.nearest(
            dict.fromkeys(sorted(context), _WEIGHT_OF_CONTEXT) | weights if context else weights
        )
        self.places = list(self.scores)
        """Nearest first."""
        self._contenders: list[Place] | None = None

    @property
    def contenders(self) -> list[Place]:
        """The nearest, and those that could tell a part of the claim better than it does."""
        if self._contenders is None:
            self._contenders = self._find_contenders()
        return self._contenders

    def _find_contenders(self) -> list[Place]:
        if len(self.places) < 2:
            return self.places
        first, weights = self.places[0], self.statement.weights
        told = self.claim.keys & first.keys
        rest = self.claim.keys.union(self.statement.context) - told
        is_one_fact = len(told) >= _ONE_FACT * len(self.claim.keys)
        found = [first]
        for place in self.places[1:] if rest else ():
            gain = sum([weights.get(key, 1) for key in rest if key in place.keys or key in place.context])
            if gain and not (is_one_fact and gain + 1 < len(told - place.keys - place.context)):
                found.append(place)
        return found

    def share_in(self, place: Place, terms: list[Term] | None = None) -> float:
        """How much of the claim, or of these terms of it, the sentence has."""
        weights, keys, context = self.statement.weights, place.keys, place.context
        total = shared = 0.0
        for term in self.claim.terms if terms is None else terms:
            total += weights[term.key]
            if term.key in keys or term.key in context:
                shared += weights[term.key]
        return shared / total if total else 0.0

    def with_holders_of(self, keys: Set[str], like: Set[str]) -> Iterator[Place]:
        """The nearest sentences, and of those that have one of `keys`, the few that share most with `like`."""
        yield from self.places
        postings = self.index.postings
        holders = {place: None for key in sorted(keys) for place in postings.get(key, ())[:_MOST_HOLDERS]}
        likest = sorted(holders, key=lambda place: -len(like & place.keys))[:3]
        yield from (place for place in likest if place not in self.scores)

    def is_answered(self, term: Term) -> bool:
        """Whether its clause tells something from the evidence. One that repeats the question is its premise."""
        asked, postings = self.statement.asked, self.index.postings
        answering = {each.clause for each in self.claim.terms if each.key not in asked and each.key in postings}
        return term.clause in answering or (
            term.clause == 0 and bool(answering) and self.claim.words[0] in _OPENS_A_SETTING
        )


def _is_known_otherwise(claim: Wording, term: Term, index: Index) -> bool:
    """As a chunk's own name, by its initials or as the initials of a name, or by its root: "Kenya" for "Kenyan"."""
    word, name = claim.words[term.first], claim.name_around(term)
    if len(word) < 2:
        return False
    if claim.sentence.written[term.first].isupper() and not index.initials.isdisjoint((word, word[:-1])):
        return True
    if (
        len(name.parts) > 1
        and name.key not in index.postings
        and "".join(each[0] for each in claim.words[name.first : name.last]) in index.acronyms
    ):
        return True
    forms = [
        form for ending in _ENDINGS_OF_ORIGIN for form in (word + ending, word.removesuffix(ending)) if len(form) > 3
    ]
    return term.key in index.titles or not index.vocabulary.isdisjoint(forms)
