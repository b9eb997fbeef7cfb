"""Compares one claim with one chunk."""

from typing import NamedTuple

from axon_lsp.runtime.grounding.support.alignment import Alignment
from axon_lsp.runtime.grounding.support.conflicts import first_conflict
from axon_lsp.runtime.grounding.support.index import Page, search_keys
from axon_lsp.runtime.grounding.support.reading import Reading
from axon_lsp.runtime.grounding.support.terms import CONTENT, Term

THRESHOLD = 0.62
"""The share of a claim's weight that a chunk must hold."""

_WEIGHTS = {"general": 0.7, "specific": 1.0, "name": 1.0, "number": 1.0, "unit": 0.7}
_SCATTERED_CREDIT = 0.6
"""For a word that the chunk has only far from the claim's other words, as a long page has most words."""
_SENTENCES_WEIGHED = 24
_SENTENCES_ALIGNED = 5
_WORDS_SHOWN = 6


class Comparison(NamedTuple):
    coverage: float
    difference: str | None
    """What keeps the chunk from supporting the claim, to follow the chunk's name in a sentence."""


def compare(claim: Reading, page: Page) -> Comparison:
    stated = {term.key: term for term in claim.terms if term.kind in CONTENT and not term.is_implied}
    focus = _focus(claim, page)
    if not stated or not focus:
        return Comparison(0, "shares no words with it")
    if any(_repeats(claim, reading) for reading in focus):
        return Comparison(1, None)
    alignment = Alignment(claim, focus, page)
    credits = {key: _credit(term, alignment) for key, term in stated.items()}
    weight = sum(_WEIGHTS[term.kind] for term in stated.values())
    coverage = sum(_WEIGHTS[stated[key].kind] * credit for key, credit in credits.items()) / weight
    missing = [stated[key] for key, credit in credits.items() if not credit]
    if coverage >= THRESHOLD / 2 and (conflict := first_conflict(alignment)):
        return Comparison(coverage, conflict)
    if coverage >= THRESHOLD:
        missing = _stray_clause(claim, credits)
        if not missing:
            return Comparison(coverage, None)
    if not missing:
        return Comparison(coverage, "has these words only in unrelated sentences")
    shown = ", ".join(f"`{term.written[:40]}`" for term in missing[:_WORDS_SHOWN])
    return Comparison(coverage, f"does not mention {shown}{'...' if len(missing) > _WORDS_SHOWN else ''}")


def _repeats(claim: Reading, reading: Reading) -> bool:
    return len(claim.terms) == len(reading.terms) and all(
        ours.key == theirs.key and ours.quantity == theirs.quantity
        for ours, theirs in zip(claim.terms, reading.terms, strict=True)
    )


def _focus(claim: Reading, page: Page) -> list[Reading]:
    """The chunk's sentences that bear on the claim: the nearest, those that add to it, and the runners-up."""
    keys = search_keys(claim)
    wanted = set(keys)
    numbers = page.ranked(keys)[:_SENTENCES_WEIGHED]
    numbers += [page.postings[key][0] for key in keys if key in page.postings]
    shared = {number: wanted.intersection(search_keys(page.readings[number])) for number in numbers}
    chosen: list[int] = []
    while shared and len(chosen) < _SENTENCES_ALIGNED:
        best = max(shared, key=lambda n: (len(shared[n] & wanted), len(shared[n]), -len(page.readings[n].terms)))
        wanted -= shared.pop(best)
        chosen.append(best)
    return [page.readings[number] for number in chosen]


def _credit(term: Term, alignment: Alignment) -> float:
    holders = [reading for reading, _ in alignment.occurrences(term)]
    if holders:
        is_related = any(r is alignment.focus[0] or len(r.places.keys() & alignment.claim.places) > 1 for r in holders)
        return 1 if is_related or len(alignment.page.readings) <= _SENTENCES_ALIGNED else _SCATTERED_CREDIT
    return _SCATTERED_CREDIT if alignment.is_mentioned(term) else 0


def _stray_clause(claim: Reading, credits: dict[str, float]) -> list[Term]:
    """The words of a clause that the chunk knows nothing of, which the rest of a long claim would outweigh."""
    clauses: dict[int, list[Term]] = {}
    for term, clause in zip(claim.terms, claim.clauses, strict=True):
        if term.kind in CONTENT and not term.is_implied:
            clauses.setdefault(clause, []).append(term)
    for run in clauses.values():
        if sum(_WEIGHTS[term.kind] for term in run) >= 1.7 and not any(credits[term.key] for term in run):
            return run
    return []
