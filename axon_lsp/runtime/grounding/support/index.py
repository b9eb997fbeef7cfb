"""Indexes evidence, so that the work for one claim does not grow with the number or the size of the chunks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from axon_lsp.runtime.grounding.support.reading import Reader, Reading
from axon_lsp.runtime.grounding.support.records import as_prose
from axon_lsp.runtime.grounding.support.terms import CONTENT, Term
from axon_lsp.runtime.judgement import Chunk
from axon_lsp.runtime.text.outline import statements

_POSTINGS_READ = 2000
"""For one search. The rarest words are read first, and they say the most."""


@dataclass(slots=True, eq=False)
class Page:
    """A chunk, read."""

    chunk: Chunk
    readings: list[Reading]
    postings: dict[str, list[int]] = field(default_factory=dict)

    def ranked(self, keys: Iterable[str]) -> list[int]:
        """Its readings that share words with `keys`, the most first."""
        return _ranked(self.postings, keys)


class Index:
    def __init__(self, evidence: tuple[Chunk, ...]) -> None:
        self.pages = [Page(chunk, list(_readings(chunk.text))) for chunk in evidence]
        self._owners: list[Page] = []
        self._postings: dict[str, list[int]] = {}
        for page in self.pages:
            for number, reading in enumerate(page.readings):
                for key in reading.keys:
                    page.postings.setdefault(key, []).append(number)
                    self._postings.setdefault(key, []).append(len(self._owners))
                self._owners.append(page)

    def nearest(self, keys: Iterable[str], limit: int) -> list[Page]:
        """The pages that share most with `keys` in one sentence. No source may crowd out all the others."""
        pages = list(dict.fromkeys(map(self._owners.__getitem__, _ranked(self._postings, keys))))
        if len(pages) <= limit:
            return pages
        others = (page for page in pages[limit:] if page.chunk.source != pages[0].chunk.source)
        return [*pages[:limit], *islice(others, limit // 5)]


@lru_cache(maxsize=2)
def index_of(evidence: tuple[Chunk, ...]) -> Index:
    return Index(evidence)


def _ranked(postings: Mapping[str, list[int]], keys: Iterable[str]) -> list[int]:
    read: list[int] = []
    # Sorting the keys first keeps ties from depending on the order of a set, which differs between runs.
    for posting in sorted([postings[key] for key in sorted(keys) if key in postings], key=len):
        if read and len(read) + len(posting) > _POSTINGS_READ:
            break
        read += posting[:_POSTINGS_READ]
    counts = Counter(read)
    return sorted(counts, key=counts.__getitem__, reverse=True)


def _readings(text: str) -> Iterator[Reading]:
    reader = Reader()
    question: list[Term] = []
    for statement in statements(as_prose(text)):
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
    if not any(term.kind in CONTENT for term in reading.terms):
        return
    topic = [
        Term(term.key, term.kind, term.written, is_implied=True)
        for term in question
        if term.kind not in ("number", "negation")
    ]
    yield Reading([*topic, Term("|", "break", "|", is_implied=True), *reading.terms])
