"""Compares each claim of a text with the evidence: a score, and the first veto that speaks."""

from collections.abc import Callable, Collection, Mapping

from axon_lsp.language.prose import either
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.claims import Claim
from axon_lsp.runtime.rules.support.index import Index
from axon_lsp.runtime.rules.support.lexicon import OPPOSITES
from axon_lsp.runtime.rules.support.score import Coverage, closeness_of, coverage, unsupported_terms
from axon_lsp.runtime.rules.support.statements import Reader
from axon_lsp.runtime.rules.support.vetoes import (
    added_item,
    added_negation,
    address,
    altered_copy,
    crossed,
    date,
    dropped_negation,
    identifier,
    label,
    misplaced_name,
    number,
    opposite,
    overstatement,
    owner,
    premise,
    qualifier,
    small_word,
    unknown_name,
    wrong_kind,
    wrong_subject,
)

VETOES: Mapping[str, Callable[[Alignment], Conflict | None]] = {
    # First, since the next would read the K of "1099-K" as a thousand.
    "identifier": identifier.veto,
    "number": number.veto,
    "date": date.veto,
    "owner": owner.veto,
    "address": address.veto,
    "label": label.veto,
    "unknown name": unknown_name.veto,
    "misplaced name": misplaced_name.veto,
    "altered copy": altered_copy.veto,
    "wrong kind": wrong_kind.veto,
    "wrong subject": wrong_subject.veto,
    "crossed": crossed.veto,
    "added negation": added_negation.veto,
    "dropped negation": dropped_negation.veto,
    "opposite": opposite.veto,
    "qualifier": qualifier.veto,
    "overstatement": overstatement.veto,
    "small word": small_word.veto,
    "added item": added_item.veto,
    "premise": premise.veto,
}
MOST_FAILURES = 1000
"""By then the verdict is long settled, and nobody reads more findings, so later claims are not compared."""
_MOST_WORDS_SHOWN = 4
_MOST_KEPT = 200
"""An alignment takes kilobytes, so those of any later claims are made again for a rule that needs them."""


class Comparison:
    __slots__ = ("_coverage", "_gap", "_kept", "claim", "conflict", "is_credited")

    def __init__(self, claim: Claim, alignment: Alignment) -> None:
        self.claim, self.conflict = claim, _conflict(alignment)
        self.is_credited = bool(alignment.statement.credited)
        """Whether the claim names its source."""
        self._kept: Alignment | Reader = alignment
        self._coverage: Coverage | None = None
        self._gap: Conflict | None = None

    @property
    def alignment(self) -> Alignment:
        kept = self._kept
        return kept if isinstance(kept, Alignment) else _aligned(kept, kept.position(self.claim))

    @property
    def coverage(self) -> Coverage:
        if self._coverage is None:
            self._coverage = coverage(self.alignment)
        return self._coverage

    @property
    def is_borderline(self) -> bool:
        """Whether it stands or falls with the score of the whole answer."""
        return not self.conflict and self.coverage.suffices(1) and not self.coverage.suffices(0)

    def against(self, index: Index) -> "Comparison":
        """The same claim, against other evidence."""
        return Comparison(self.claim, Alignment(self.alignment.statement, index))

    def shortfall(self, nearest: str = "The nearest", conflict: Conflict | None = None) -> str:
        """A sentence that says what the evidence lacks, or where it differs."""
        place, difference = conflict or self.conflict or self._gap or _gap(self.alignment)
        return f"{nearest}, `{place.page.chunk.id}`, {difference}." if place else "None shares its words."

    def shrink(self, reader: Reader, keeps_score: bool) -> None:
        """Drops the alignment, once what a verdict needs has been taken from it."""
        if keeps_score:
            self._coverage = self.coverage
        if not self.conflict and not self.coverage.suffices(0):
            self._gap = _gap(self.alignment)
        self._kept = reader


def comparisons(subject: Subject) -> dict[int, Comparison]:
    """By the number of the claim's sentence. A claim that credits a source is compared with that source alone."""
    reader = subject.derived(Reader)
    found: dict[int, Comparison] = {}
    needs_every_score, failures = False, 0
    for position, claim in enumerate(reader.claims):
        # A host's judge may pass what the words refuse.
        if failures == MOST_FAILURES and not subject.support_judge:
            break
        alignment = _aligned(reader, position)
        # `"escalate": true` speaks of the answer, unless the evidence or the question has its words.
        if not claim.is_a_flag or _is_spoken_of(alignment):
            compared = found[claim.number] = Comparison(claim, alignment)
            needs_every_score = needs_every_score or compared.is_borderline
            failures += bool(compared.conflict) or not compared.coverage.suffices(1)
            if position >= _MOST_KEPT:
                compared.shrink(reader, needs_every_score)
    return found


def comparison_of(subject: Subject, claim: Claim) -> Comparison:
    """Even of a claim past `MOST_FAILURES`."""
    reader = subject.derived(Reader)
    return subject.derived(comparisons).get(claim.number) or Comparison(claim, _aligned(reader, reader.position(claim)))


def supported(compared: Collection[Comparison]) -> list[bool]:
    """For each claim, whether no veto speaks and its score suffices."""
    is_in_doubt = any(each.is_borderline for each in compared)
    closeness = closeness_of([each.coverage for each in compared]) if is_in_doubt else 0
    return [not each.conflict and each.coverage.suffices(closeness) for each in compared]


def _is_spoken_of(alignment: Alignment) -> bool:
    unknown = alignment.claim.keys - alignment.known - alignment.statement.asked
    return all(alignment.known and alignment.index.known(OPPOSITES.get(key, frozenset())) for key in unknown)


def _aligned(reader: Reader, position: int) -> Alignment:
    statement, index = reader.statement(position), reader.index
    return Alignment(statement, index.only(statement.credited.__contains__) if statement.credited else index)


def _conflict(alignment: Alignment) -> Conflict | None:
    parts = [Alignment(each, alignment.index) for each in alignment.statement.parts] or [alignment]
    for part in parts:
        for veto in VETOES.values():
            # That one compares the parts with each other, so it sees the whole, and only once.
            is_of_the_whole = veto is crossed.veto
            if is_of_the_whole and part is not parts[0]:
                continue
            if found := veto(alignment if is_of_the_whole else part):
                return found if found.place or not alignment.places else Conflict(alignment.places[0], found.difference)
    return None


def _gap(alignment: Alignment) -> Conflict:
    if not alignment.places:
        return Conflict(None, "")
    place, weights, claim = alignment.places[0], alignment.statement.weights, alignment.claim
    unsupported = unsupported_terms(alignment)
    lacking = [term for term in unsupported or claim.terms if term.key not in place.page.keys] or unsupported
    gravest = sorted(lacking, key=lambda term: -weights[term.key])[:_MOST_WORDS_SHOWN]
    listed = either([f"`{claim.shown(term)}`" for term in lacking if term in gravest])
    is_elsewhere = all(term.key in place.page.keys for term in gravest)
    return Conflict(place, f"does not mention {listed}{' in that connection' * is_elsewhere}")
