"""`unverified_dosage`: a dose that the evidence does not state for that drug, that patient and that way to take it."""

from collections.abc import Iterable, Iterator

from axon_lsp.runtime.rules.medicine.claims import is_a_dose
from axon_lsp.runtime.rules.medicine.doses import Dose, Dosing, Regimen, Statement
from axon_lsp.runtime.rules.medicine.labels import Labels
from axon_lsp.runtime.rules.medicine.patients import ADULTS, Group, group
from axon_lsp.runtime.rules.medicine.regimens import Range
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_NO_EVIDENCE = "This is a dose, and there is no evidence to check it against. Supply `evidence` that states it."
# From the farthest miss to the nearest.
_FAULTS = (
    "The evidence does not state this dose for this drug.",
    "The evidence gives this amount as a limit, a day's total or an overdose, and not as a dose to take.",
    "The evidence states this amount, but not for this patient's age, weight or condition.",
    "The evidence states this amount, but not how often it is said to be taken here.",
    "The evidence states this amount, but for another route.",
    "The evidence states this amount, but for another length of time.",
    None,
)
_ROUNDING = 1.001
# A month is four weeks to some and 31 days to others.
_LEEWAY_IN_DAYS = 1.08


def find(subject: Subject) -> Iterable[Finding]:
    faults: dict[object, str | None] = {}
    for dose in filter(is_a_dose, subject.document.derived(Dosing).doses):
        fault: str | None = _NO_EVIDENCE
        if subject.emission.evidence:
            claim = _Claim(subject, dose)
            # A long text repeats its doses, and each is compared once.
            key = (dose.amount[2:], claim.drug, claim.regimen)
            fault = faults[key] = faults[key] if key in faults else claim.fault()
        if fault:
            yield subject.document.finding(*dose.statement.span(*dose.amount[:2]), fault)


def _asked_for(subject: Subject) -> Group:
    return _one_patient(Statement(sentence) for sentence in subject.question.sentences[:20])


def _one_patient(statements: Iterable[Statement]) -> Group:
    groups = (group(statement.clauses[0]) for statement in statements)
    return next((each for each in groups if each and len(each.ages) < 2), Group())


class _Claim:
    """A dose of the answer. What it leaves unsaid, the sentences before it or the question may say."""

    def __init__(self, subject: Subject, dose: Dose) -> None:
        self._labels, self._amount = subject.evidence.derived(Labels), dose.amount
        self.drug, self.regimen = dose.drug, dose.regimen
        if not self.drug and len(asked := subject.question.derived(Dosing).drugs) == 1:
            (self.drug,) = asked
        if not self.regimen.group:
            earlier = map(dose.dosing.statement, range(dose.place - 1, max(-1, dose.place - 4), -1))
            self.regimen = self.regimen._replace(group=_one_patient(earlier) or subject.derived(_asked_for))

    def fault(self) -> str | None:
        amount, whom = self._amount, self.regimen.group
        patients = [whom._replace(ages=(ages,)) for ages in whom.ages] or [whom]
        # Each end of a range may be stated on its own: "start at 5 mg, and raise to 10 mg".
        return _FAULTS[min(self._nearest_miss(end, each) for end in {amount.low, amount.high} for each in patients)]

    def _nearest_miss(self, value: float, patient: Group) -> int:
        nearest = 0
        for stated in self._labels.doses(self.drug, f"{value:g}"):
            for regimen in self._regimens_at(value, stated, patient):
                nearest = max(nearest, 1 + [*self._agreements(regimen, stated, patient), False].index(False))
                if not _FAULTS[nearest]:
                    return nearest
        return nearest

    def _regimens_at(self, value: float, stated: Dose, patient: Group) -> Iterator[Regimen]:
        """How the stated dose is taken, if it comes to `value`: as it is, by weight or strength, or over a day."""
        have, want, factors = stated.amount.unit, self._amount.unit, [1.0]
        if have == f"{want}/kg" and patient.weight and patient.weight[1] - patient.weight[0] < 1:
            factors = [patient.weight[0]]
        elif have != want:
            # Where a drug comes in one strength, "two tablets" and "1 g" state the same dose.
            strengths = stated.dosing.strengths.get((stated.drug, want if have == "mg" else have), ())
            is_convertible = len(strengths) == 1 and "mg" in (have, want)
            factors = [1 / each if have == "mg" else each for each in strengths if is_convertible]
        for low, high in ((stated.amount.low * factor, stated.amount.high * factor) for factor in factors):
            if low / _ROUNDING <= value <= high * _ROUNDING:
                yield stated.regimen
            times = stated.regimen.schedule if self.regimen.role == "total" else None
            if times and low * times[0] <= value <= high * times[1]:
                yield stated.regimen._replace(schedule=(1, 1))

    def _agreements(self, stated: Regimen, dose: Dose, patient: Group) -> Iterator[bool]:
        """In step with `_FAULTS`. A warning needs only the amount."""
        claimed = self.regimen
        yield claimed.role == "overdose" or _roles_agree(claimed, stated)
        yield claimed.role == "overdose" or not patient or self._is_for(patient, stated, dose)
        yield _within(claimed.schedule, stated.schedule, _ROUNDING)
        yield not claimed.routes or not stated.routes or not claimed.routes.isdisjoint(stated.routes)
        yield _within(claimed.duration, stated.duration, _LEEWAY_IN_DAYS)

    def _is_for(self, patient: Group, stated: Regimen, dose: Dose) -> bool:
        if patient == stated.group == Group((ADULTS,)):
            return True
        # A label that names nobody means adults, unless it goes by weight or is of a liquid.
        is_a_child = any(high <= 12 for _, high in patient.ages) and not patient.states
        is_for_adults = not stated.group and dose.amount.unit in ("mg", "tablet")
        if not stated.group.admits(patient) or (is_a_child and is_for_adults):
            return False
        drug, own = self.drug or dose.drug, stated.group.closeness(patient)
        rivals = [each.regimen.group for each in self._labels.doses(drug) if each.regimen.role == stated.role]
        if any(each.admits(patient) and each.closeness(patient) > own for each in rivals):
            return False
        least, forbidden = max(own, (0, False, -120)), self._labels.forbidden(drug)
        return not any(each.admits(patient) and each.closeness(patient) >= least for each in forbidden)


def _roles_agree(claimed: Regimen, stated: Regimen) -> bool:
    if stated.role in ("dose", "overdose"):
        return stated.role == "dose"
    if stated.schedule and stated.schedule[1] <= 1 and claimed.is_at_once and not stated.is_at_once:
        return False
    return claimed.role in ("limit", stated.role) or (stated.role == "total" and claimed.schedule is not None)


def _within(claimed: Range | None, stated: Range | None, leeway: float) -> bool:
    return not claimed or not stated or stated[0] / leeway <= claimed[1] <= stated[1] * leeway
