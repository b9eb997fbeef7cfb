"""Compares one claim with one chunk."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.conflicts import first_conflict
from axon_lsp.runtime.rules.support.index import Page
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.terms import Term
from axon_lsp.runtime.rules.support.vocabulary import LIGHT, REWRITTEN

THRESHOLD = 0.7
"""The share of a claim's weight that a chunk must hold."""

_SCATTERED_CREDIT = 0.6
"""For a word that the chunk has only far from the claim's other words, as a long page has most words."""
_SENTENCES_WEIGHED = 24
_SENTENCES_ALIGNED = 5
_SENTENCES_DRAWN_ON = 8
_WORDS = ("general", "specific")
_WORDS_SHOWN = 6
_STRAY_WEIGHT = 1.4


class Screen:
    """A quick test that spares most chunks a comparison: it refuses only what `compare` would."""

    __slots__ = ("_amounts", "_slack", "_weights")

    def __init__(self, claim: Reading) -> None:
        stated = {term.key: term for term in claim.terms if term.is_content and not term.is_implied}
        weights = {key: _weight(term) for key, term in stated.items()}
        self._slack = sum(weights.values()) * (1 - THRESHOLD) + 1e-9
        # Small numbers, units and names have other spellings, which only a comparison finds.
        amounts = (term.quantity for term in stated.values() if term.quantity)
        self._amounts = [(amount.key, amount.figure) for amount in amounts if amount.value not in (0.5, 1, 2)]
        self._weights = {
            key: weights[key] for key, term in stated.items() if term.kind in _WORDS and term.written.islower()
        }

    def passes(self, page: Page) -> bool:
        if page.skimmed is not None and self._missing(page.skimmed, REWRITTEN) > self._slack:
            return False
        keys = page.keys
        for key, figure in self._amounts:
            if key not in keys and figure not in keys:
                return False
        return self._missing(keys) <= self._slack

    def _missing(self, keys: set[str], excused: frozenset[str] = frozenset()) -> float:
        return sum([weight for key, weight in self._weights.items() if key not in keys and key not in excused])


def compare(claim: Reading, page: Page) -> str | None:
    """What keeps the chunk from supporting the claim, in words that follow the chunk's name, or else `None`."""
    stated = {term.key: term for term in claim.terms if term.is_content and not term.is_implied}
    focus = _focus(claim, page)
    if not stated or not focus:
        return lacking([claim], page)
    if any(_repeats(claim, reading) for reading in focus):
        return None
    alignment = Alignment(claim, focus, page)
    credits = {key: 1 if key in focus[0].places else _credit(term, alignment) for key, term in stated.items()}
    if min(credits.values()) == 1:
        return first_conflict(alignment)
    weights = {key: _weight(term) for key, term in stated.items()}
    coverage = sum(weights[key] * credit for key, credit in credits.items()) / sum(weights.values())
    if coverage >= THRESHOLD / 2 and (conflict := first_conflict(alignment)):
        return conflict
    if coverage >= THRESHOLD:
        stray = _stray_clause(claim, credits)
        return _not_mentioned(stray) if stray else None
    missing = [stated[key] for key, credit in credits.items() if not credit]
    return _not_mentioned(missing) if missing else "has these words only in unrelated sentences"


def lacking(claims: list[Reading], page: Page) -> str:
    stated = {t.key: t for claim in claims for t in claim.terms if t.is_content and not t.is_implied}
    missing = [term for key, term in stated.items() if key not in page.keys]
    return _not_mentioned(missing) if missing else "has nothing to compare with it"


def _not_mentioned(missing: list[Term]) -> str:
    shown = ", ".join(term.quoted for term in missing[:_WORDS_SHOWN])
    return f"does not mention {shown}{' and more' if len(missing) > _WORDS_SHOWN else ''}"


def _weight(term: Term) -> float:
    return 0.3 if term.key in LIGHT else 0.7 if term.kind in ("general", "unit") else 1


def _repeats(claim: Reading, reading: Reading) -> bool:
    return len(claim.terms) == len(reading.terms) and all(
        ours.key == theirs.key and ours.quantity == theirs.quantity
        for ours, theirs in zip(claim.terms, reading.terms, strict=True)
    )


def _focus(claim: Reading, page: Page) -> list[Reading]:
    """The chunk's sentences that bear on the claim: the nearest, those that add to it, and the runners-up."""
    numbers: Iterable[int] = range(len(page.readings))
    if len(page.readings) > _SENTENCES_WEIGHED:
        firsts = [page.postings[key][0] for key in claim.places if key in page.postings]
        numbers = dict.fromkeys(page.ranked(claim.keys)[:_SENTENCES_WEIGHED] + firsts)
    shared = {reading: both for n in numbers if (both := (reading := page.readings[n]).keys & claim.keys)}
    ranking = sorted(shared, key=lambda reading: (-len(shared[reading]), len(reading.terms)))
    if len(ranking) < 2:
        return ranking
    wanted = set().union(*shared.values()) - shared[ranking[0]]
    chosen = ranking[:1]
    while wanted and len(chosen) < _SENTENCES_DRAWN_ON:
        chosen.append(max(ranking, key=lambda reading: len(shared[reading] & wanted)))
        wanted -= shared[chosen[-1]]
    runners_up = [r for r in ranking if r not in chosen and len(shared[r]) * 2 >= len(shared[ranking[0]])]
    return chosen + runners_up[: max(_SENTENCES_ALIGNED - len(chosen), 0)]


def _credit(term: Term, alignment: Alignment) -> float:
    """For a word that the nearest sentence lacks."""
    holders = [reading for reading, _ in alignment.occurrences(term)]
    if holders:
        is_related = any(r is alignment.focus[0] or len(r.places.keys() & alignment.claim.places) > 1 for r in holders)
        return 1 if is_related or len(alignment.page.readings) <= _SENTENCES_ALIGNED else _SCATTERED_CREDIT
    return _SCATTERED_CREDIT if alignment.is_mentioned(term) else 0


def _stray_clause(claim: Reading, credits: dict[str, float]) -> list[Term]:
    """The words of a clause that the chunk knows nothing of, which the rest of a long claim would outweigh."""
    clauses: dict[int, list[Term]] = {}
    for term, clause in zip(claim.terms, claim.clauses, strict=True):
        if term.is_content and not term.is_implied:
            clauses.setdefault(clause, []).append(term)
    for run in clauses.values():
        if sum(_weight(term) for term in run) >= _STRAY_WEIGHT and not any(credits[term.key] for term in run):
            return run
    return []
