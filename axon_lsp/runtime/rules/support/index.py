"""The evidence, sentence by sentence, with a way to find those that a claim may retell."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Set
from functools import cached_property
from itertools import pairwise
from math import fsum, log
from typing import Any

from axon_lsp.runtime.rules.subject import Evidence
from axon_lsp.runtime.rules.support.amounts import needs_reading
from axon_lsp.runtime.rules.support.context import context_keys
from axon_lsp.runtime.rules.support.lexicon import Lexicon, key_of
from axon_lsp.runtime.rules.support.phrases import NEGATING_WORDS, may_add_a_key
from axon_lsp.runtime.rules.support.wording import Wording
from axon_lsp.runtime.text.addresses import mail_addresses, web_addresses
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.values.judgement import Chunk

_NEAREST = 4
_WEIGHT_OF_THE_UNSAID = 0.7
# A key that is in more sentences than this tells them apart too little to repay a look at each.
_MOST_POSTINGS = 200
_MOST_VIEWS = 32
_DEEPEST_PATH = _LONGEST_PIECE = 20
_NAMES_IN_CAPITALS = frozenset(("A", "US", "U.S.", "U.S"))
_ACRONYM = re.compile(r"\b(?:[A-Z]\.?){2,6}")
_CAPITALISED_RUN = re.compile(r"\b[A-Z][a-z]++(?: (?:of |and |for )?[A-Z][a-z]++){1,6}")


class Page:
    """A chunk."""

    __slots__ = ("chunk", "document", "keys", "lexicon", "title")

    def __init__(self, chunk: Chunk, document: Document, lexicon: Lexicon, name: list[str]) -> None:
        self.chunk, self.document, self.lexicon = chunk, document, lexicon
        self.keys: set[str] = set()
        self.title = {key for word in name if word.isalpha() and (key := lexicon.keys.get(word))}
        """The keys of its id and source."""

    def has(self, key: str) -> bool:
        return key in self.keys or key in self.title


class Place:
    """A sentence of the evidence."""

    __slots__ = ("_context", "_wording", "keys", "number", "page", "sentence")

    def __init__(self, page: Page, number: int, sentence: Sentence) -> None:
        self.page, self.number, self.sentence = page, number, sentence
        keys = page.lexicon.keys
        self.keys = set(filter(None, map(keys.get, sentence.words)))
        self._wording: Wording | None = None
        self._context: set[str] | None = None

    @property
    def wording(self) -> Wording:
        if self._wording is None:
            self._wording = Wording(self.sentence, self.page.lexicon)
        return self._wording

    def wording_of(self, number: int) -> Wording:
        """Of any sentence of its chunk."""
        page = self.page
        return self.wording if number == self.number else Wording(page.document.sentences[number], page.lexicon)

    @property
    def context(self) -> set[str]:
        if self._context is None:
            self._context = context_keys(self.page.document, self.number, self.page.lexicon) | self.page.title
        return self._context

    def lacks(self, keys: Set[str]) -> Set[str]:
        """Those that it neither has nor is about."""
        rest, page = keys - self.keys, self.page
        may_be_unsaid = self.sentence.passage.keys or not (rest.isdisjoint(page.keys) and rest.isdisjoint(page.title))
        return rest - self.context if may_be_unsaid else rest

    @property
    def may_negate(self) -> bool:
        """False for most sentences, which then need not be read."""
        sentence = self.sentence
        has_the_word = not (
            NEGATING_WORDS.isdisjoint(sentence.words) and self.page.lexicon.negatives.isdisjoint(sentence.words)
        )
        return has_the_word or sentence.block.kind == "item"

    @property
    def following(self) -> Sentence | None:
        sentences = self.page.document.sentences
        return sentences[self.number + 1] if self.number + 1 < len(sentences) else None


class _Postings(dict[str, list[Place]]):
    """Those of another index that lie on certain pages. Each is picked out when it is first asked for."""

    def __init__(self, every: Mapping[str, list[Place]], pages: Set[Page]) -> None:
        self._every, self._pages = every, pages

    def __missing__(self, key: str) -> list[Place]:
        kept = self[key] = [place for place in self._every.get(key, ()) if place.page in self._pages]
        return kept

    def __contains__(self, key: Any) -> bool:
        return bool(self[key])

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] or default


class Index:
    def __init__(self, pages: list[Page], postings: Mapping[str, list[Place]], size: int) -> None:
        self.pages, self.postings, self._size = pages, postings, size
        self._without: dict[str, Index] = {}
        self._last_search: tuple[list[tuple[str, float]], dict[Place, float]] = [], {}

    def only(self, keeps: Callable[[Chunk], bool]) -> "Index":
        pages = [page for page in self.pages if keeps(page.chunk)]
        return Index(pages, _Postings(self.postings, set(pages)), self._size)

    def without(self, source: str) -> "Index":
        if source not in self._without:
            if len(self._without) == _MOST_VIEWS:
                self._without.clear()
            self._without[source] = self.only(lambda chunk: chunk.source != source)
        return self._without[source]

    @cached_property
    def titles(self) -> set[str]:
        return set().union(*(page.title for page in self.pages))

    @cached_property
    def vocabulary(self) -> set[str]:
        return set().union(*(page.document.vocabulary for page in self.pages))

    @cached_property
    def acronyms(self) -> set[str]:
        return {word.lower().replace(".", "") for page in self.pages for word in _ACRONYM.findall(page.document.text)}

    @cached_property
    def mail_addresses(self) -> set[str]:
        return {each for page in self.pages for each in mail_addresses(f"{page.document.text} {page.chunk.text}")}

    @cached_property
    def web_addresses(self) -> set[str]:
        """With the sites and folders that they lie in."""
        texts = {
            text
            for page in self.pages
            for text in (page.chunk.text, page.document.text, page.chunk.source, page.chunk.id)
        }
        paths = (address.split("/")[:_DEEPEST_PATH] for text in texts for address in web_addresses(text))
        return {"/".join(path[: at + 1]) for path in paths for at in range(len(path))}

    @cached_property
    def initials(self) -> set[str]:
        """Of each run of capitalised words, with and without small ones: "doj" and "dj" for Department of Justice."""
        found: set[str] = set()
        for run in (run.split() for page in self.pages for run in _CAPITALISED_RUN.findall(page.document.text)):
            for words in (run, filter(str.istitle, run)):
                letters = "".join(word[0] for word in words).lower()
                found.update(letters[at : at + length] for length in (2, 3, 4, 5) for at in range(len(letters) - 1))
        return found

    def has_in_pieces(self, word: str) -> bool:
        """As "Tax Slayer" has "TaxSlayer"."""
        cuts = ((word[:at], word[at:]) for at in range(2, min(len(word) - 2, _LONGEST_PIECE)))
        return any(
            pair in pairwise(place.sentence.words)
            for pair in filter(self.vocabulary.issuperset, cuts)
            for place in self.postings.get(key_of(max(pair, key=len)), ())[:_MOST_POSTINGS]
        )

    def known(self, keys: Set[str]) -> set[str]:
        return set(filter(self.postings.__contains__, keys))

    def holders_of_all(self, known: Set[str]) -> list[Place]:
        rarest = min(map(self.postings.__getitem__, known), key=len)
        return [place for place in rarest[:_MOST_POSTINGS] if known <= place.keys][:_NEAREST]

    def nearest(self, weights: Mapping[str, float]) -> dict[Place, float]:
        """The sentences that share most of these keys, nearest first. A rare key counts for more."""
        known = [item for item in weights.items() if item[0] in self.postings]
        # The rows of a table often differ only in what the evidence lacks.
        search = self._last_search
        if known != search[0]:
            search = self._last_search = known, self._search(known)
        return search[1]

    def _search(self, weights: list[tuple[str, float]]) -> dict[Place, float]:
        postings, size = self.postings, self._size + 1
        values = {key: weight * log(1 + size / len(postings[key])) for key, weight in weights}
        scores: dict[Place, float] = {}
        for key in sorted(values, key=values.__getitem__, reverse=True):
            posting, value = postings[key], values[key]
            if len(posting) > _MOST_POSTINGS:
                posting = [place for place in scores if key in place.keys] or posting[:_MOST_POSTINGS]
            for place in posting:
                scores[place] = scores.get(place, 0.0) + value
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)[: 2 * _NEAREST]
        for place in ranked:
            if unsaid := (values.keys() & place.context) - place.keys:
                scores[place] += _WEIGHT_OF_THE_UNSAID * fsum(map(values.__getitem__, unsaid))
        ranked = sorted(ranked, key=scores.__getitem__, reverse=True)[:_NEAREST]
        # A claim that joins two facts rests on a second sentence, which need share little with the whole.
        rest: dict[Place, float] = {}
        for key in [key for key in values if key not in ranked[0].keys]:
            for place in postings[key][:_MOST_POSTINGS]:
                rest[place] = rest.get(place, 0.0) + (values[key] + scores.setdefault(place, 0.0) / 1000)
        if rest:
            ranked.append(max(rest, key=rest.__getitem__))
        return {place: scores[place] for place in ranked}


def index_of(evidence: Evidence) -> Index:
    names = [name_words(f"{chunk.id} {chunk.source}") for chunk in evidence.chunks]
    vocabulary: set[str] = set().union(*(document.vocabulary for document in evidence.documents), *names)
    lexicon = Lexicon(vocabulary)
    unplain = set(filter(needs_reading, vocabulary))
    pages = [
        Page(*page) for page in zip(evidence.chunks, evidence.documents, [lexicon] * len(names), names, strict=True)
    ]
    postings: defaultdict[str, list[Place]] = defaultdict(list)
    for page in pages:
        for number, sentence in enumerate(page.document.sentences):
            place = Place(page, number, sentence)
            if (
                sentence.header
                or sentence.passage.keys
                or not unplain.isdisjoint(sentence.words)
                or not _NAMES_IN_CAPITALS.isdisjoint(sentence.written[1:])
                or may_add_a_key(sentence.words)
            ):
                place.keys = place.wording.keys
            page.keys |= place.keys
            for key in place.keys:
                postings[key].append(place)
    return Index(pages, dict(postings), sum(len(page.document.sentences) for page in pages))
