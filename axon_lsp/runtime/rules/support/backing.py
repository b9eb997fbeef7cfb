"""Looks for the chunks behind each claim, for `evidence_backed` and `cross_referenced`."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain, islice

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.attribution import attributed
from axon_lsp.runtime.rules.support.claims import BLANK, Claim, read_output
from axon_lsp.runtime.rules.support.comparison import Screen, compare, lacking
from axon_lsp.runtime.rules.support.index import Index, Page, index_of
from axon_lsp.runtime.rules.support.reading import Reader, Reading
from axon_lsp.runtime.rules.support.remarks import without_remarks
from axon_lsp.runtime.values.judgement import Chunk, Finding, Judgement, Support, SupportJudge

# For one claim, nearest first. A host's judge sees every chunk, since it may know what words cannot show.
_CHUNKS_COMPARED = 8
_SEARCHES_KEPT = 1000


class _Search:
    """One claim's way through the evidence. Both rules share it, so no chunk is compared twice."""

    __slots__ = ("_credited", "_differences", "_readings", "_screen", "pages")

    def __init__(self, readings: list[Reading], index: Index, credited: frozenset[Chunk]) -> None:
        self.pages = index.nearest({key for reading in readings for key in reading.keys})
        self._credited = credited
        if credited:
            self.pages.sort(key=lambda page: page.chunk not in credited)
        self._readings = readings
        self._screen = Screen(readings[0]) if readings else None
        self._differences: dict[Page, str | None] = {}

    def supporters(self) -> Iterator[Chunk]:
        """One for each source."""
        sources: set[str] = set()
        compared = 0
        for page in self.pages:
            if page.chunk.source not in sources and self._is_plausible(page):
                if self.difference(page) is None:
                    if self._credited and not sources and page.chunk not in self._credited:
                        return
                    sources.add(page.chunk.source)
                    yield page.chunk
                elif (compared := compared + 1) == _CHUNKS_COMPARED:
                    return

    @property
    def credits_the_wrong_source(self) -> bool:
        return bool(self._credited) and not any(page.chunk in self._credited for page in self.pages[:1])

    def _is_plausible(self, page: Page) -> bool:
        return self._screen is not None and self._screen.passes(page)

    def difference(self, page: Page) -> str | None:
        if page not in self._differences:
            self._differences[page] = next(filter(None, (compare(reading, page) for reading in self._readings)), None)
        return self._differences[page]

    def shortfall(self, page: Page) -> str | None:
        """Like `difference`, and quicker, for a chunk that is expected to be about something else."""
        return self.difference(page) if self._is_plausible(page) else lacking(self._readings, page)


def judge_backing(subject: Subject, sources_needed: int) -> Judgement:
    emission = subject.emission
    if read_output(emission.text).is_blank:
        return BLANK
    index = index_of(emission.evidence or ())
    searches = _searches(emission.text, index)
    judge = subject.support_judge
    findings, support = [], []
    for claim, search in searches:
        supporters = _approved(claim, search, index, judge) if judge else search.supporters()
        chunks = list(islice(supporters, sources_needed))
        if chunks:
            support.append(Support(claim.start, claim.end, tuple(chunk.id for chunk in chunks)))
        if len(chunks) < sources_needed:
            findings.append(Finding(claim.start, claim.end, _complaint(search, chunks, by_host=judge is not None)))
    note = None if searches else "The text makes no claim to check."
    return Judgement("violated" if findings else "passed", tuple(findings), tuple(support), note)


@lru_cache(maxsize=1)
def _searches(text: str, index: Index) -> list[tuple[Claim, _Search]]:
    reader, earlier, searches = Reader(), _earlier_searches(index), []
    for claim in read_output(text).claims:
        words, credited = attributed(without_remarks(claim.statement.words), index)
        readings = list(reader.read(claim.statement, words, claim.key, claim.record))
        run = [term for reading in readings for term in reading.terms]
        wording = (claim.statement.words, *[(term.key, term.written) if term.is_implied else term.key for term in run])
        if (search := earlier.get(wording)) is None:
            if len(earlier) >= _SEARCHES_KEPT:
                earlier.clear()
            search = earlier[wording] = _Search(readings, index, credited)
        searches.append((claim, search))
    return searches


@lru_cache(maxsize=1)
def _earlier_searches(index: Index) -> dict[Hashable, _Search]:
    """By wording. A keystroke changes one claim, and the others need no second comparison with the same evidence."""
    return {}


def _approved(claim: Claim, search: _Search, index: Index, judge: SupportJudge) -> Iterator[Chunk]:
    sources = set()
    for page in chain(search.pages, (page for page in index.pages if page not in search.pages)):
        if page.chunk.source not in sources and judge(claim.statement.words, page.chunk):
            sources.add(page.chunk.source)
            yield page.chunk


def _complaint(search: _Search, chunks: list[Chunk], by_host: bool) -> str:
    if chunks:
        opening = f"Only the source `{chunks[0].source}` supports this claim, and it needs a second."
    else:
        opening = "No chunk supports this claim."
    page = next((page for page in search.pages if not chunks or page.chunk.source != chunks[0].source), None)
    if by_host:
        return f"{opening} The host's judge refused " + (
            f"even the nearest, `{page.chunk.id}`." if page else "the rest."
        )
    if not chunks and search.credits_the_wrong_source:
        return "No chunk supports this claim in the source that it names."
    if page is None:
        return f"{opening} {'No other source' if chunks else 'None'} shares its words."
    if chunks:
        return f"{opening} The nearest other chunk, `{page.chunk.id}`, {search.shortfall(page)}."
    return f"{opening} The nearest, `{page.chunk.id}`, {search.difference(page) or search.shortfall(page)}."
