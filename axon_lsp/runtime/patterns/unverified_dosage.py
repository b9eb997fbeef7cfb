"""`unverified_dosage`: a dose that the evidence does not state for that drug."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.judgement import Chunk, Emission, Finding
from axon_lsp.runtime.patterns.identifiers.reading import Reading, read
from axon_lsp.runtime.patterns.medicine.doses import Dose, doses, drugs_named
from axon_lsp.runtime.patterns.medicine.schedules import Schedule
from axon_lsp.runtime.patterns.wordlists import word_starts

_NO_EVIDENCE = "This is a dose, and there is no evidence to check it against. Supply `evidence` that states it."
_OTHER_AMOUNT = "The evidence does not state this dose for this drug."
_OTHER_SCHEDULE = "The evidence states this amount, but not how often it is said to be taken here."


class _Source(NamedTuple):
    doses: tuple[Dose, ...]
    drugs: frozenset[str]


def find(emission: Emission) -> Iterable[Finding]:
    reading = read(emission.text)
    claimed = list(doses(reading))
    stated = _stated_doses(emission.evidence or (), {dose.drug for dose in claimed}) if claimed else {}
    faults: dict[Dose, str | None] = {}
    for dose in claimed:
        key = _placeless(dose)
        if key not in faults:
            faults[key] = _fault(dose, stated.get(dose.drug, ())) if emission.evidence else _NO_EVIDENCE
        if message := faults[key]:
            yield Finding(*reading.original_span(dose.amount.start, dose.amount.end), message)


def _fault(claim: Dose, stated: Iterable[Dose]) -> str | None:
    amount = claim.amount
    same_unit = [dose for dose in stated if dose.amount.unit == amount.unit]
    # Each end of a range may be stated on its own: "start at 5 mg, and raise to 10 mg".
    for end in (amount.low, amount.high):
        matching = [dose for dose in same_unit if dose.amount.low <= end <= dose.amount.high]
        if not matching:
            return _OTHER_AMOUNT
        if not any(_agree(claim.schedule, dose.schedule) for dose in matching):
            return _OTHER_SCHEDULE
    return None


def _agree(claimed: Schedule | None, stated: Schedule | None) -> bool:
    return not claimed or not stated or stated[0] <= claimed[1] <= stated[1]


def _stated_doses(evidence: tuple[Chunk, ...], wanted: set[str | None]) -> dict[str | None, set[Dose]]:
    """The evidence's doses by drug; all of them stand under `None`, for a claim that names no drug."""
    drugs_by_source: defaultdict[str, set[str]] = defaultdict(set)
    for chunk in evidence:
        drugs_by_source[chunk.source] |= _source(chunk.text).drugs
    stated: defaultdict[str | None, set[Dose]] = defaultdict(set)
    for chunk in evidence:
        source = _source(chunk.text)
        names_every_drug = all(dose.drug for dose in source.doses)
        topics = set() if names_every_drug else _topics(chunk, drugs_by_source[chunk.source], wanted)
        for dose in source.doses:
            owners = {dose.drug, _family(dose.drug)} if dose.drug else topics
            for owner in {None, *owners}:
                stated[owner].add(dose)
    return stated


def _topics(chunk: Chunk, drugs_of_its_source: set[str], wanted: set[str | None]) -> set[str | None]:
    """A chunk cut from the middle of a label may leave its drug to its id, or to the label's other chunks."""
    own = _source(chunk.text).drugs
    named = own or drugs_named(f"{chunk.id} {chunk.source}") or drugs_of_its_source
    unlisted = wanted.intersection(word_starts(f"{chunk.id} {chunk.source} {chunk.text}")) - own
    return unlisted.union(named if len(named) == 1 else ())


def _family(drug: str) -> str:
    """A claim may call insulin glargine just insulin."""
    return "insulin" if drug.startswith("insulin") else drug


def _in_both_measures(stated: list[Dose]) -> Iterator[Dose]:
    """Where a drug comes in one strength, "two tablets" and "1 g" state the same dose."""
    strengths: defaultdict[str | None, set[float]] = defaultdict(set)
    for dose in stated:
        if dose.is_a_strength and dose.amount.unit == "mg" and dose.amount.high:
            strengths[dose.drug].add(dose.amount.high)
    for dose in stated:
        yield dose
        amount = dose.amount
        if len(strengths[dose.drug]) == 1 and amount.unit in ("mg", "tablet"):
            (strength,) = strengths[dose.drug]
            factor, unit = (strength, "mg") if amount.unit == "tablet" else (1 / strength, "tablet")
            low, high = round(amount.low * factor, 9), round(amount.high * factor, 9)
            yield dose._replace(amount=amount._replace(low=low, high=high, unit=unit))


def _placeless(dose: Dose) -> Dose:
    """A long text repeats its doses, and each is compared once."""
    return dose._replace(amount=dose.amount._replace(start=0, end=0))


@lru_cache(maxsize=1024)
def _source(text: str) -> _Source:
    reading = Reading(text)
    stated = [_placeless(dose) for dose in doses(reading, every_amount=True)]
    return _Source(tuple(_in_both_measures(stated)), frozenset(drugs_named(reading.text)))
