"""Compares each claim of a text with the evidence: a score, and the first veto that speaks."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict, Statement
from axon_lsp.runtime.rules.support.claims import Claim
from axon_lsp.runtime.rules.support.index import Index
from axon_lsp.runtime.rules.support.score import Coverage, coverage, unsupported_terms
from axon_lsp.runtime.rules.support.statements import Reader
from axon_lsp.runtime.rules.support.vetoes import (
    misplaced_name,
    negation,
    number,
    opposite,
    premise,
    qualifier,
    unknown_name,
)

VETOES: Mapping[str, Callable[[Alignment], Conflict | None]] = {
    "number": number.veto,
    "unknown name": unknown_name.veto,
    "misplaced name": misplaced_name.veto,
    "negation": negation.veto,
    "opposite": opposite.veto,
    "qualifier": qualifier.veto,
    "premise": premise.veto,
}
_MOST_WORDS_SHOWN = 4
_MOST_KEPT = 200
"""An alignment takes kilobytes, so those of any later claims are made again for a rule that needs them."""


class Comparison(NamedTuple):
    claim: Claim
    coverage: Coverage
    conflict: Conflict | None
    is_credited: bool
    """Whether the claim names its source."""
    kept: Alignment | tuple[Reader, int]
    """Its alignment, or where to read the claim again."""
    gap: Conflict | None = None
    """The words that the evidence lacks, if it may be too many and the alignment is not kept."""

    @property
    def alignment(self) -> Alignment:
        return self.kept if isinstance(self.kept, Alignment) else _aligned(*self.kept)

    def against(self, index: Index) -> "Comparison":
        """The same claim, against other evidence."""
        return _compare(self.claim, Alignment(self.alignment.statement, index))

    def shortfall(self, nearest: str = "The nearest") -> str:
        """A sentence that says what the evidence lacks."""
        place, difference = self.conflict or self.gap or _gap(self.alignment)
        return f"{nearest}, `{place.page.chunk.id}`, {difference}." if place else "None shares its words."


def comparisons(subject: Subject) -> dict[int, Comparison]:
    """By the number of the claim's sentence. A claim that credits a source is compared with that source alone."""
    reader = Reader(subject)
    found: dict[int, Comparison] = {}
    for position, claim in enumerate(reader.claims):
        alignment = _aligned(reader, position)
        # `"answerable": true` speaks of the answer, unless the evidence has a word to say about it.
        is_a_flag = claim.sentence.passage.kind == "scalar" and claim.sentence.words[0].isalpha()
        if is_a_flag and not all(key in reader.index.postings for key in alignment.statement.weights):
            continue
        compared = _compare(claim, alignment)
        if position >= _MOST_KEPT:
            gap = None if compared.conflict or compared.coverage.is_ample else _gap(alignment)
            compared = Comparison(*compared[:4], (reader, position), gap)
        found[claim.number] = compared
    return found


def _aligned(reader: Reader, position: int) -> Alignment:
    statement, index = reader.statement(position), reader.index
    return Alignment(statement, index.only(statement.credited.__contains__) if statement.credited else index)


def _compare(claim: Claim, alignment: Alignment) -> Comparison:
    return Comparison(claim, coverage(alignment), _conflict(alignment), bool(alignment.statement.credited), alignment)


def _conflict(alignment: Alignment) -> Conflict | None:
    for part in [Alignment(each, alignment.index) for each in alignment.statement.parts] or [alignment]:
        for veto in VETOES.values():
            if found := veto(part):
                return found if found.place or not alignment.places else Conflict(alignment.places[0], found.difference)
    return None


def _gap(alignment: Alignment) -> Conflict:
    if not alignment.places:
        return Conflict(None, "")
    place, weights, claim = alignment.places[0], alignment.statement.weights, alignment.claim
    lacking = unsupported_terms(alignment) or [term for term in claim.terms if term.key not in place.page.keys]
    gravest = sorted(lacking, key=lambda term: -weights[term.key])[:_MOST_WORDS_SHOWN]
    words = [f"`{claim.shown(term)}`" for term in lacking if term in gravest]
    listed = f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)
    return Conflict(place, f"does not mention {listed}")
