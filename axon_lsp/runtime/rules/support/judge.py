"""Compares each claim of a text with the evidence: a score, and the first veto that speaks."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict, Statement
from axon_lsp.runtime.rules.support.claims import Claim
from axon_lsp.runtime.rules.support.index import Index, index_of
from axon_lsp.runtime.rules.support.score import Coverage, coverage
from axon_lsp.runtime.rules.support.statements import statements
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


class Comparison(NamedTuple):
    claim: Claim
    alignment: Alignment
    coverage: Coverage
    conflict: Conflict | None

    def against(self, index: Index) -> "Comparison":
        """The same claim, against other evidence."""
        return compare(self.claim, self.alignment.statement, index)

    def shortfall(self, nearest: str = "The nearest") -> str:
        """A sentence that says what the evidence lacks."""
        places = self.alignment.places
        place = (self.conflict and self.conflict.place) or (places[0] if places else None)
        if place is None:
            return "None shares its words."
        if self.conflict:
            return f"{nearest}, `{place.page.chunk.id}`, {self.conflict.difference}."
        weights, claim = self.alignment.statement.weights, self.alignment.claim
        lacking = self.coverage.missing or [term for term in claim.terms if term.key not in place.page.keys]
        gravest = sorted(lacking, key=lambda term: -weights[term.key])[:_MOST_WORDS_SHOWN]
        words = [f"`{claim.shown(term)}`" for term in lacking if term in gravest]
        listed = f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)
        return f"{nearest}, `{place.page.chunk.id}`, does not mention {listed}."


def compare(claim: Claim, statement: Statement, index: Index) -> Comparison:
    alignment = Alignment(statement, index)
    aligned = [Alignment(part, index) for part in statement.parts] or [alignment]
    conflict = next(filter(None, (veto(each) for each in aligned for veto in VETOES.values())), None)
    return Comparison(claim, alignment, coverage(alignment), conflict)


def comparisons(subject: Subject) -> dict[int, Comparison]:
    """By the number of the claim's sentence. A claim that credits a source is compared with that source alone."""
    index = subject.evidence.derived(index_of)
    found = {}
    for claim, statement in statements(subject):
        # `"answerable": true` speaks of the answer, unless the evidence has a word to say about it.
        is_a_flag = claim.sentence.passage.kind == "scalar" and claim.sentence.words[0].isalpha()
        if not is_a_flag or all(key in index.postings for key in statement.weights):
            credited = index.only(statement.credited.__contains__) if statement.credited else index
            found[claim.number] = compare(claim, statement, credited)
    return found
