"""Looks for the chunks behind each claim, for `evidence_backed` and `cross_referenced`."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from axon_lsp.runtime.grounding.claims import BLANK, Claim, read_output
from axon_lsp.runtime.grounding.support.comparison import Comparison, compare
from axon_lsp.runtime.grounding.support.index import Index, Page, index_of, search_keys
from axon_lsp.runtime.grounding.support.reading import Reader, Reading
from axon_lsp.runtime.judgement import Chunk, Emission, Finding, Judgement, Support, SupportJudge

_CHUNKS_COMPARED = 8
"""For one claim, nearest first. A host's judge sees them all, since it may know what words cannot show."""


class _Backing(NamedTuple):
    chunks: tuple[Chunk, ...]
    """One for each source."""
    nearest_miss: tuple[Chunk, Comparison] | None


def judge_backing(emission: Emission, sources_needed: int) -> Judgement:
    output = read_output(emission.text)
    if output.is_blank:
        return BLANK
    index = index_of(emission.evidence or ())
    reader = Reader()
    findings, support = [], []
    for claim in output.claims:
        readings = list(reader.read(claim.statement, claim.key))
        backing = _search(claim, readings, index, sources_needed, emission.support_judge)
        if backing.chunks:
            support.append(Support(claim.start, claim.end, tuple(chunk.id for chunk in backing.chunks)))
        if len(backing.chunks) < sources_needed:
            findings.append(Finding(claim.start, claim.end, _complaint(backing)))
    note = None if output.claims else "The text makes no claim to check."
    return Judgement("violated" if findings else "passed", tuple(findings), tuple(support), note)


def _search(claim: Claim, readings: list[Reading], index: Index, needed: int, judge: SupportJudge | None) -> _Backing:
    pages: Iterable[Page] = index.nearest(search_keys(readings[0]) if readings else ())
    if judge:
        pages = dict.fromkeys(chain(pages, index.pages))
    by_source: dict[str, Chunk] = {}
    misses: list[tuple[Chunk, Comparison]] = []
    for page in pages:
        if page.chunk.source in by_source:
            continue
        comparison = _ask(judge, claim, page) if judge else _compare_all(readings, page)
        if comparison.difference is None:
            by_source[page.chunk.source] = page.chunk
        else:
            misses.append((page.chunk, comparison))
        if len(by_source) == needed or (not judge and len(misses) == _CHUNKS_COMPARED):
            break
    return _Backing(tuple(by_source.values()), max(misses, key=lambda miss: miss[1].coverage, default=None))


def _ask(judge: SupportJudge, claim: Claim, page: Page) -> Comparison:
    return Comparison(0, None if judge(claim.statement.words, page.chunk) else "was refused by the host's judge")


def _compare_all(readings: list[Reading], page: Page) -> Comparison:
    for reading in readings:
        comparison = compare(reading, page)
        if comparison.difference:
            break
    return comparison


def _complaint(backing: _Backing) -> str:
    if backing.chunks:
        opening = f"Only the source `{backing.chunks[0].source}` supports this claim, and it needs a second."
        nearest, nothing = "The nearest other chunk", "No other source shares its words."
    else:
        opening, nearest, nothing = "No chunk supports this claim.", "The nearest", "None shares its words."
    if not backing.nearest_miss:
        return f"{opening} {nothing}"
    chunk, comparison = backing.nearest_miss
    return f"{opening} {nearest}, `{chunk.id}`, {comparison.difference}".rstrip(".") + "."
