"""`unverified_dosage`: a dose that the evidence does not state for that drug."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial

from axon_lsp.runtime.judgement import Chunk, Emission, Finding
from axon_lsp.runtime.patterns.identifiers.reading import Reading, read
from axon_lsp.runtime.patterns.medicine.doses import Dose, doses, drugs_named
from axon_lsp.runtime.patterns.medicine.schedules import Schedule
from axon_lsp.runtime.patterns.wordlists import word_starts

_NO_EVIDENCE = "This is a dose, and there is no evidence to check it against. Supply `evidence` that states it."
_OTHER_AMOUNT = "The evidence does not state this dose for this drug."
_OTHER_SCHEDULE = "The evidence states this amount, but not how often it is said to be taken here."
_FIGURE = re.compile("[0-9]+")


def find(emission: Emission) -> Iterable[Finding]:
    reading = read(emission.text)
    claimed = list(doses(reading))
    faults = dict.fromkeys(map(_placeless, claimed), _NO_EVIDENCE)
    if faults and (evidence := emission.evidence):
        figures = {figure for dose in claimed for figure in _FIGURE.findall(reading.text, *dose.amount[:2])}
        # Most doses are copied digit for digit, and then the other chunks need not be read.
        likely = [chunk for chunk in evidence if not figures.isdisjoint(_FIGURE.findall(chunk.text))]
        for chunks in (likely, evidence):
            stated = _stated_doses(chunks if faults else (), evidence, {dose.drug for dose in claimed})
            faults = {dose: fault for dose in faults if (fault := _fault(dose, stated.get(dose.drug, ())))}
    for dose in claimed:
        if message := faults.get(_placeless(dose)):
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


def _stated_doses(
    chunks: Iterable[Chunk], evidence: tuple[Chunk, ...], wanted: set[str | None]
) -> dict[str | None, set[Dose]]:
    """The doses of `chunks` by drug; all of them stand under `None`, for a claim that names no drug."""
    stated: defaultdict[str | None, set[Dose]] = defaultdict(set)
    drugs_by_source = cache(partial(_drugs_by_source, evidence))
    for chunk in chunks:
        topics: set[str | None] = set()
        if not all(dose.drug for dose in _doses_in(chunk.text)):
            # A chunk cut from the middle of a label may leave its drug to its id, or to the label's other chunks.
            own = _drugs_in(chunk.text)
            named = own or drugs_named(f"{chunk.id} {chunk.source}") or drugs_by_source()[chunk.source]
            topics = wanted.intersection(word_starts(f"{chunk.id} {chunk.source} {chunk.text}")) - own
            topics.update(named if len(named) == 1 else ())
        for dose in _doses_in(chunk.text):
            owners = {dose.drug, _family(dose.drug)} if dose.drug else topics
            for owner in {None, *owners}:
                stated[owner].add(dose)
    return stated


def _drugs_by_source(evidence: tuple[Chunk, ...]) -> dict[str, set[str]]:
    named: defaultdict[str, set[str]] = defaultdict(set)
    for chunk in evidence:
        named[chunk.source] |= _drugs_in(chunk.text)
    return named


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
def _doses_in(text: str) -> tuple[Dose, ...]:
    return tuple(_in_both_measures([_placeless(dose) for dose in doses(Reading(text), every_amount=True)]))


@lru_cache(maxsize=1024)
def _drugs_in(text: str) -> frozenset[str]:
    return frozenset(drugs_named(Reading(text).text))
