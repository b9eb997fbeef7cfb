"""`unverified_dosage`: a dose that the evidence does not state for that drug."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from axon_lsp.runtime.rules.identifiers.reading import Reading, read
from axon_lsp.runtime.rules.medicine.doses import Dose, doses, drugs_named
from axon_lsp.runtime.rules.medicine.schedules import Schedule
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.words import words_of
from axon_lsp.runtime.values.judgement import Chunk, Finding

_NO_EVIDENCE = "This is a dose, and there is no evidence to check it against. Supply `evidence` that states it."
_OTHER_AMOUNT = "The evidence does not state this dose for this drug."
_OTHER_SCHEDULE = "The evidence states this amount, but not how often it is said to be taken here."
_MOST_LOOKED_FOR = 50
_PLAIN_STOP = re.compile(r"\. (?<=[a-z]{4}\. )(?=[A-Z][a-z ])")


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    reading = read(emission.text)
    claimed = list(doses(reading))
    faults = dict.fromkeys(map(_placeless, claimed), _NO_EVIDENCE)
    if faults and (evidence := emission.evidence):
        # Most doses are copied letter for letter, and then only the sentences that they come from need be read.
        written = {reading.text[dose.amount.start : dose.amount.end] for dose in claimed[:_MOST_LOOKED_FOR]}
        faults = _remaining(faults, _copied_doses(written, evidence))
        if faults:
            faults = _remaining(faults, _stated_doses(evidence, {dose.drug for dose in claimed}))
    for dose in claimed:
        if message := faults.get(_placeless(dose)):
            yield Finding(*reading.original_span(dose.amount.start, dose.amount.end), message)


def _remaining(faults: dict[Dose, str], stated: dict[str | None, set[Dose]]) -> dict[Dose, str]:
    return {dose: fault for dose in faults if (fault := _fault(dose, stated.get(dose.drug, ())))}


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


def _copied_doses(written: set[str], evidence: tuple[Chunk, ...]) -> dict[str | None, set[Dose]]:
    """Some of `_stated_doses`: those whose sentence holds one of these amounts, and leaves no doubt of its drug."""
    stated: defaultdict[str | None, set[Dose]] = defaultdict(set)
    for chunk in evidence:
        # A table's cell, or a JSON value, is not to be understood without the rest.
        if any(map(chunk.text.__contains__, written)) and not any(map(chunk.text.__contains__, "|\t{")):
            for sentence in _PLAIN_STOP.split(chunk.text):
                for dose in _plain_doses(sentence) if any(map(sentence.__contains__, written)) else ():
                    stated[dose.drug].add(dose)
                    stated[None].add(dose)
    return stated


def _stated_doses(evidence: tuple[Chunk, ...], wanted: set[str | None]) -> dict[str | None, set[Dose]]:
    """The doses by drug; all of them stand under `None`, for a claim that names no drug."""
    stated: defaultdict[str | None, set[Dose]] = defaultdict(set)
    by_source: dict[str, set[str]] = {}
    for chunk in evidence:
        topics: set[str | None] = set()
        if not all(dose.drug for dose in _doses_in(chunk.text)):
            # A chunk cut from the middle of a label may leave its drug to its id, or to the label's other chunks.
            own = _drugs_in(chunk.text)
            named = own or drugs_named(f"{chunk.id} {chunk.source}")
            if not named:
                by_source = by_source or _drugs_by_source(evidence)
                named = by_source[chunk.source]
            topics = wanted.intersection(words_of(f"{chunk.id} {chunk.source} {chunk.text}").distinct) - own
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


@lru_cache(maxsize=256)
def _plain_doses(sentence: str) -> tuple[Dose, ...]:
    reading = Reading(sentence)
    named = drugs_named(reading.text)
    return tuple(dose for dose in doses(reading, every_amount=True) if named == {dose.drug}) if named else ()


@lru_cache(maxsize=1024)
def _drugs_in(text: str) -> frozenset[str]:
    return frozenset(drugs_named(Reading(text).text))
