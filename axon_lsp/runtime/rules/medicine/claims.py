"""Tells the doses of an answer from its other amounts: lab values, food, and what a pack holds."""

import re

from axon_lsp.runtime.rules.medicine.amounts import SIGNS
from axon_lsp.runtime.rules.medicine.doses import Dose
from axon_lsp.runtime.rules.medicine.terms import HEALTH_TERMS

_MEDICAL_UNIT = re.compile(r" (?:mg|mcg|iu|meq) ")
_MEDICAL_FORMS = ("tablet", "puff", "patch", "sachet", "suppository", "lozenge", "vial")
_SUBJECT = re.compile(r"(drug|nutrient|food):\S*( \w+ate | \w+ \w+ate )?")
_TAKEN = re.compile(r" (?:take|taking|give|pop) (?!in )")
_TAKEN_ALONE = re.compile(r" (?:take|taking|give|pop) (?:up to )?# (?!of )")


def is_a_dose(dose: Dose) -> bool:
    amount, before, after = dose.amount, dose.before, dose.after
    line, lead = f"{before}#{after}", before.split()
    words = {*lead, *after.split()}
    administered = " route:" in line or " prn " in line or not SIGNS["administered"].isdisjoint(words)
    dosed = " single " in line or not SIGNS["dosed"].isdisjoint(words)
    measured = not SIGNS["measured"].isdisjoint(lead + after.split()[:3])
    if amount.unit.startswith("vague:"):
        return administered or "food:drink" in lead or amount.unit in ("vague:more", "vague:multiple", "vague:gulp")
    if amount.unit in ("patch", "tablet") and _is_of_things(dose):
        return False
    if dose.attached == "food" or (measured and not (administered or dose.attached or dose.regimen.schedule)):
        return False
    if amount.holder and amount.holder[0] == "ml":
        return (administered or dosed) and not measured
    earlier, later = _SUBJECT.findall(before), _SUBJECT.findall(after)
    kinds = {kind for kind, _ in earlier + later}
    nearest, is_a_salt = next(iter(earlier[-1:] + later), ("drug", ""))
    is_medical = bool(_MEDICAL_UNIT.search(dose.statement.line, max(0, amount.start - 12), amount.end + 14))
    taken = bool(_TAKEN.search(line))
    # A food or a nutrient that is named only afterwards is an aside: "with a snack", "and check the calcium".
    if is_medical and not dose.attached and not earlier and (taken or dosed or dose.drug in dose.dosing.drugs):
        return True
    if (dose.attached or nearest) != "drug":
        # More than once a day is how a medicine is taken, and not how a diet is reckoned.
        if (is_medical or is_a_salt) and (dose.regimen.schedule or (0, 0))[1] > 1:
            return True
        if (dose.attached or nearest) == "nutrient":
            # "Magnesium 400 mg" is how a prescription reads, and food is seldom measured in IU.
            is_prescribed = "food" not in kinds and (amount.unit == "unit" or "nutrient:" in "".join(lead[-1:]))
            return dosed or (is_medical and (taken or is_prescribed))
    if is_medical:
        return "drug" in kinds or "food" not in kinds or administered
    if not SIGNS["stocked"].isdisjoint(lead[-7:] + after.split()[:2]) and SIGNS["administered"].isdisjoint(lead[-7:]):
        return False
    if "drug" in kinds or _TAKEN_ALONE.search(line) or (dosed and amount.unit not in _MEDICAL_FORMS):
        return True
    # Grams, units and drops measure many things, so it takes two signs.
    is_likely = amount.unit in ("ml", "drop", "spray", *_MEDICAL_FORMS) or dose.drug is not None
    signs = administered + bool(dose.regimen.schedule) + is_likely
    return signs >= 2 and ("food" not in kinds or amount.unit in _MEDICAL_FORMS)


def _is_of_things(dose: Dose) -> bool:
    """Patches also mend software and tyres, and tablets are also computers."""
    vocabulary, line = dose.dosing.vocabulary, dose.statement.line
    if SIGNS["technical"].isdisjoint(vocabulary) or not SIGNS["bodily"].isdisjoint(vocabulary) or dose.dosing.drugs:
        return False
    is_taken = " route:" in line or dose.regimen.schedule or _TAKEN.search(line)
    return not (is_taken or dose.attached or HEALTH_TERMS.among(dose.statement.sentence.words))
