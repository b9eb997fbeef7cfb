"""The doses that the evidence states, by drug."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from axon_lsp.runtime.rules.medicine.doses import Dose, Dosing
from axon_lsp.runtime.rules.medicine.notation import as_one_word
from axon_lsp.runtime.rules.medicine.patients import Group
from axon_lsp.runtime.rules.medicine.terms import DRUGS
from axon_lsp.runtime.rules.subject import Evidence
from axon_lsp.runtime.text.context import words_of


class Labels:
    def __init__(self, evidence: Evidence) -> None:
        self._chunks, self._documents = evidence.chunks, evidence.documents

    def doses(self, drug: str | None, figure: str = "") -> Iterator[Dose]:
        """All of them for `None`. Most doses are copied, so those beside the word `figure` are also given first."""
        numbers = range(len(self._chunks))
        likely = (number for number in numbers if figure and figure in self._documents[number].text)
        copied = ((number, self._dosing(number).doses_with(figure)) for number in likely)
        for number, doses in chain(copied, ((number, self._dosing(number).doses) for number in numbers)):
            yield from (dose for dose in doses if drug is None or self._is_about(number, dose.drug, drug))

    def forbidden(self, drug: str | None) -> Iterator[Group]:
        """Those who must not have the drug."""
        for number in range(len(self._chunks)):
            for named, patients in self._dosing(number).forbidden:
                if self._is_about(number, named, drug) if drug else len(self._chunks) == 1:
                    yield patients

    def _is_about(self, number: int, named: str | None, drug: str) -> bool:
        if named:
            # A claim may call insulin glargine just insulin.
            return named == drug or (drug == "insulin" and named.startswith(drug))
        # A chunk cut from the middle of a label may leave its drug to its id, or to the label's other chunks.
        chunk, dosing = self._chunks[number], self._dosing(number)
        title = words_of(f"{chunk.id} {chunk.source}")
        topics = dosing.drugs or {as_one_word(each.meaning) for each in DRUGS.among(title)}
        is_unlisted = drug not in dosing.drugs and (dosing.vocabulary.issuperset(drug.split("_")) or drug in title)
        return is_unlisted or (topics or self._drugs_by_source[chunk.source]) == {drug}

    def _dosing(self, number: int) -> Dosing:
        return self._documents[number].derived(Dosing)

    @cached_property
    def _drugs_by_source(self) -> dict[str, set[str]]:
        named: dict[str, set[str]] = {}
        for number, chunk in enumerate(self._chunks):
            named.setdefault(chunk.source, set()).update(self._dosing(number).drugs)
        return named
