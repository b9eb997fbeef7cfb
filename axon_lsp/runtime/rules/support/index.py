"""Indexes evidence, so that the work for one claim does not grow with the number or the size of the chunks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain, islice
from weakref import WeakValueDictionary

from axon_lsp.runtime.rules.old_text.outline import Statement, statements
from axon_lsp.runtime.rules.support.reading import Reader, Reading
from axon_lsp.runtime.rules.support.records import as_prose
from axon_lsp.runtime.rules.support.terms import Term, terms
from axon_lsp.runtime.values.judgement import Chunk

_SHORTLIST = 50
"""Chunks for one claim. More chunks than this are only skimmed, until a claim comes to them."""
_ROUGH_STOP = re.compile(r"[.!?] (?=[A-Z])|\n\n")
_POSTINGS_READ = 2000
"""For one search. The rarest words are read first, and they say the most."""


class Page:
    """A chunk, which is read when a claim first needs it."""

    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.skimmed: set[str] | None = None
        """If it was skimmed: the keys of its words, each taken alone."""

    @cached_property
    def _statements(self) -> list[Statement]:
        return statements(as_prose(self.chunk.text))

    @cached_property
    def readings(self) -> list[Reading]:
        return list(_readings(self._statements))

    @cached_property
    def keys(self) -> set[str]:
        return set().union(*[reading.keys for reading in self.readings])

    @cached_property
    def names(self) -> set[str]:
        """The keys that have a capital somewhere other than at the start of a sentence."""
        return {term.key for reading in self.readings for term in reading.terms if term.kind == "name"}

    @cached_property
    def headings(self) -> set[str]:
        return set().union(*[_content_keys(found.words) for found in self._statements if found.is_heading])

    @cached_property
    def title(self) -> set[str]:
        """The keys of its first heading, unless that is one of several of a rank."""
        headings = [found for found in self._statements if found.is_heading]
        ranks = [found.block.content - found.block.start for found in headings]
        return _content_keys(headings[0].words) if ranks and ranks.count(ranks[0]) == 1 else set()

    @cached_property
    def topic(self) -> set[str]:
        """The keys of the title and the first sentence, which the rest may speak of without naming them."""
        sentences = (found.words for found in self._statements if found.words.endswith("."))
        return self.title | _content_keys(next((words for words in sentences if words.count(" ") > 2), ""))

    @cached_property
    def postings(self) -> Mapping[str, list[int]]:
        """Only a long page needs them."""
        return _postings(reading.keys for reading in self.readings)

    def skim(self) -> list[set[str]]:
        """Roughly, the keys of each sentence: enough to rank chunks, at a fraction of the cost of reading them."""
        sentences = _ROUGH_STOP.split(as_prose(self.chunk.text))
        found = [set().union(*map(_word_keys, sentence.split())) for sentence in sentences]
        self.skimmed = set().union(*found)
        return found

    def ranked(self, keys: Iterable[str]) -> list[int]:
        """Its readings that share words with `keys`, the most first."""
        return _ranked(self.postings, keys)


_PAGES: WeakValueDictionary[Chunk, Page] = WeakValueDictionary()
"""Those of the indexes still kept, so that new evidence costs only its new chunks."""


class Index:
    def __init__(self, evidence: tuple[Chunk, ...]) -> None:
        self.pages = [_PAGES.get(chunk) or _PAGES.setdefault(chunk, Page(chunk)) for chunk in evidence]
        if len(evidence) > _SHORTLIST:
            sentences = [page.skim() for page in self.pages]
        else:
            sentences = [[reading.keys for reading in page.readings] for page in self.pages]
        self._owners = [page for page, own in zip(self.pages, sentences, strict=True) for _ in own]
        self._postings = _postings(chain.from_iterable(sentences))

    def nearest(self, keys: Iterable[str]) -> list[Page]:
        """The pages that share most with `keys` in one sentence. No source may crowd out all the others."""
        pages = list(dict.fromkeys(map(self._owners.__getitem__, _ranked(self._postings, keys))))
        if len(pages) <= _SHORTLIST:
            return pages
        others = (page for page in pages[_SHORTLIST:] if page.chunk.source != pages[0].chunk.source)
        return [*pages[:_SHORTLIST], *islice(others, _SHORTLIST // 5)]


@lru_cache(maxsize=2)
def index_of(evidence: tuple[Chunk, ...]) -> Index:
    return Index(evidence)


@lru_cache(maxsize=1 << 15)
def _word_keys(word: str) -> tuple[str, ...]:
    return tuple([term.quantity.figure if term.quantity else term.key for term in terms(word) if term.is_content])


def _postings(sentences: Iterable[set[str]]) -> Mapping[str, list[int]]:
    postings = defaultdict(list)
    for number, keys in enumerate(sentences):
        for key in keys:
            postings[key].append(number)
    return postings


def _ranked(postings: Mapping[str, list[int]], keys: Iterable[str]) -> list[int]:
    read: list[int] = []
    # Sorting the keys first keeps ties from depending on the order of a set, which differs between runs.
    for posting in sorted(filter(None, map(postings.get, sorted(keys))), key=len):
        if read and len(read) + len(posting) > _POSTINGS_READ:
            break
        read += posting[:_POSTINGS_READ]
    counts = Counter(read)
    return sorted(counts, key=counts.__getitem__, reverse=True)


def _content_keys(words: str) -> set[str]:
    return {term.key for term in terms(words) if term.is_content}


def _readings(said: list[Statement]) -> Iterator[Reading]:
    reader = Reader()
    question: list[Term] = []
    for statement in said:
        for reading in reader.read(statement, statement.words):
            if statement.words.rstrip("*_").endswith("?"):
                question = [term for term in reading.terms if not term.is_implied]
                continue
            yield from _answer(question, reading, statement.words)
            question = []


def _answer(question: list[Term], reading: Reading, words: str) -> Iterator[Reading]:
    """A question asserts nothing. It lends its words to the answer, and a yes or a no settles it."""
    if not question:
        yield reading
        return
    first, second, *_ = *words.lower().lstrip("*_ ").removeprefix("a:").split(), "", ""
    if first.strip(".,!*") == "yes":
        yield Reading(question)
    elif first in ("no,", "no.", "no!") or (first == "no" and not second.isalpha()):
        yield Reading([Term("not", "negation", "no"), *question])
    if not any(term.is_content for term in reading.terms):
        return
    topic = [
        Term(term.key, term.kind, term.written, is_implied=True)
        for term in question
        if term.kind not in ("number", "negation")
    ]
    yield Reading([*topic, Term("|", "break", "|", is_implied=True), *reading.terms])
