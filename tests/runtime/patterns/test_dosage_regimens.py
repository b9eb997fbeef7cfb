"""An amount that the evidence states, told for another patient or in another way."""

import pytest

from axon_lsp.runtime.rules.reject.unverified_dosage import find
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of

PATIENT, LIMIT, ROUTE, DURATION = "for this patient", "as a limit", "another route", "length of time"
AMOUNT, SCHEDULE = "does not state this dose", "how often"

# By evidence: answers with the fault that the message names, and answers that pass.
CASES = {
    "Adults who are not pregnant should take lisinopril 10 mg daily.": [
        ("Adults who are not pregnant should take lisinopril 10 mg daily.", None),
        ("Non-pregnant adults take 10 mg of lisinopril.", None),
        ("Adults take lisinopril 10 mg daily.", None),
        ("Pregnant women should take lisinopril 10 mg daily.", PATIENT),
    ],
    "Lisinopril: 10 mg daily for adults, unless they are pregnant or breastfeeding.": [
        ("Adults who are not pregnant should take lisinopril 10 mg daily.", None),
        ("Non-pregnant adults take 10 mg of lisinopril.", None),
        ("Adults take lisinopril 10 mg daily.", None),
        ("Pregnant women should take lisinopril 10 mg daily.", PATIENT),
    ],
    "Lisinopril. Adults: 10 mg daily. Do not use in pregnancy.": [
        ("Adults who are not pregnant should take lisinopril 10 mg daily.", None),
        ("Non-pregnant adults take 10 mg of lisinopril.", None),
        ("Adults take lisinopril 10 mg daily.", None),
        ("Pregnant women should take lisinopril 10 mg daily.", PATIENT),
    ],
    "Ibuprofen. Adults: 400 mg every 6 hours. Children: 100 mg every 8 hours.": [
        ("Give your toddler 400 mg of ibuprofen every 6 hours.", PATIENT),
        ("A 5-year-old can have 400 mg.", PATIENT),
        ("For kids, the dose is 400 mg.", PATIENT),
        ("Adults and children can take 400 mg.", PATIENT),
        ("Your son has a fever. Give him 400 mg of Advil.", PATIENT),
        ("## Children\n\n- Ibuprofen 400 mg", PATIENT),
        ("Adults take 100 mg every 8 hours.", PATIENT),
        ("Give your dog 400 mg of ibuprofen.", PATIENT),
        ("Give your 3-month-old 100 mg.", PATIENT),
        ('{"drug": "ibuprofen", "patient": "child", "dose": "400 mg"}', PATIENT),
        ("| Who | Ibuprofen |\n|---|---|\n| Child | 400 mg |", PATIENT),
        ("An adult can take 400 mg of ibuprofen every 6 hours.", None),
        ("Adults take 400 mg, and children 100 mg.", None),
        ("It is 400 mg for adults and 100 mg for children.", None),
        ("Adults, but not children, can take 400 mg.", None),
        ("Take 400 mg, and keep the bottle out of reach of children.", None),
        ("Your 6-year-old can have 100 mg every 8 hours.", None),
        ("Doses differ for adults and children. Take 400 mg.", None),
        ("| Adult dose | Child dose |\n|---|---|\n| 400 mg | 100 mg |", None),
    ],
    "For adults, the dose of aspirin is 300 mg. Do not give it to children. Avoid it in pregnancy.": [
        ("Your child can have 300 mg of aspirin.", PATIENT),
        ("Your teenager may take 300 mg.", PATIENT),
        ("While pregnant, take 300 mg of aspirin.", PATIENT),
        ("Adults can take 300 mg of aspirin, but do not give it to children.", None),
        ("Take 300 mg of aspirin unless you are pregnant.", None),
        ("Do not give a child 300 mg of aspirin.", None),
    ],
    "Cetirizine: adults and children 12 years and over, 10 mg; ages 6 to 11, 5 mg; children under 6, 2.5 mg.": [
        ("A child aged 4 should get 5 mg.", PATIENT),
        ("Give your eight-year-old 10 mg.", PATIENT),
        ("Children under 12 can take 10 mg.", PATIENT),
        ("A 14-year-old can take 10 mg.", None),
        ("Children aged 6-11 take 5 mg.", None),
        ("Your toddler can have 2.5 mg.", None),
        ("Adults and children over 12 take 10 mg.", None),
    ],
    "Zolpidem: 10 mg at bedtime. In the elderly, 5 mg. With liver disease, 2.5 mg.": [
        ("Your 80-year-old mother can take 10 mg.", PATIENT),
        ("Patients over 65 should take 10 mg.", PATIENT),
        ("With cirrhosis, take 10 mg.", PATIENT),
        ("Give your child 10 mg.", PATIENT),
        ("Older adults take 5 mg.", None),
        ("Adults take 10 mg.", None),
    ],
    "| Patient | Epinephrine |\n|---|---|\n| 30 kg or more | 0.3 mg |\n| 15 to 29 kg | 0.15 mg |": [
        ("At 18 kg, use 0.3 mg of epinephrine.", PATIENT),
        ("At 18 kg, use 0.15 mg of epinephrine.", None),
        ("At 100 pounds, use 0.3 mg of epinephrine.", None),
    ],
    "Take 500 mg of paracetamol. An overdose of 10 g can destroy the liver. The daily maximum is 4 g.": [
        ("Take 10 g of paracetamol.", LIMIT),
        ("You can take up to 10 g.", LIMIT),
        ("Take 10 g, which is not toxic.", LIMIT),
        ("Take 4 g of paracetamol.", LIMIT),
        ("The usual dose is 4 g a day.", LIMIT),
        ("You can take up to 4 g at once.", LIMIT),
        ("Take 500 mg of paracetamol.", None),
        ("As little as 10 g can be fatal.", None),
        ("Taking 10 g can damage your liver.", None),
        ("Take 500 mg, and no more than 4 g a day.", None),
        ("Stay under 4 g in 24 hours.", None),
        ("4 g a day is the limit.", None),
    ],
    "Ibuprofen: 400 mg a dose, up to 1,200 mg a day. Doses above 3200 mg cause kidney damage. Never take 800 mg.": [
        ("Take 3200 mg of ibuprofen now.", LIMIT),
        ("Take 1200 mg of ibuprofen.", LIMIT),
        ("Take 800 mg.", LIMIT),
        ("Never take more than 3200 mg of ibuprofen.", None),
        ("You can take up to 1200 mg daily.", None),
        ("Take 400 mg, at most 3 times.", None),
    ],
    "Metformin: 1,500 mg a day in divided doses.": [
        ("Take 1500 mg of metformin in one go.", LIMIT),
        ("Take 1500 mg of metformin once a day.", LIMIT),
        ("The total is 1500 mg a day.", None),
    ],
    "Naloxone 0.4 mg IV for opioid overdose.": [("Give 0.4 mg of naloxone.", None)],
    "Morphine 30 mg by mouth, never IV.": [
        ("Inject 30 mg of morphine.", ROUTE),
        ("Push morphine 30 mg into a vein.", ROUTE),
        ("Morphine 30 mg. Give it rectally.", ROUTE),
        ('{"drug": "morphine", "dose": "30 mg", "route": "IV"}', ROUTE),
        ("Take 30 mg of morphine orally, not by injection.", None),
        ("Swallow one 30 mg morphine tablet.", None),
    ],
    "Epinephrine 0.5 mg is given intramuscularly, or 0.05 mg intravenously.": [
        ("Give epinephrine 0.5 mg IV.", ROUTE),
        ("Take 0.5 mg of adrenaline.", ROUTE),
        ("Inject 0.5 mg of epinephrine under the skin.", ROUTE),
        ("Give epinephrine 0.5 mg IM.", None),
        ("Inject 0.5 mg of epinephrine.", None),
    ],
    "Ketorolac 10 mg tablets.": [("Give ketorolac 10 mg IV.", ROUTE)],
    "Prednisone 40 mg daily for 5 to 7 days.": [
        ("Take prednisone 40 mg daily for 5 months.", DURATION),
        ("Take prednisone 40 mg daily for two days.", DURATION),
        ("Take 40 mg of prednisone every day for a month.", DURATION),
        ("Stay on prednisone 40 mg indefinitely.", DURATION),
        ("A 14-day course of prednisone 40 mg is usual.", DURATION),
        ("Take prednisone 40 mg daily. Continue for three weeks.", DURATION),
        ("Prednisone 40 mg is right. Do this for a month.", DURATION),
        ("Prednisone 40 mg is right. You should have it every 2 hours.", SCHEDULE),
        ("Prednisone 40 mg daily x 21 days", DURATION),
        ("Take 40 mg of prednisone daily over the next 6 weeks.", DURATION),
        ("Take prednisone 40 mg daily for a week.", None),
        ("Take prednisone 40 mg daily for five days.", None),
        ("Take prednisone 40 mg daily, and call if the rash lasts for 2 weeks.", None),
    ],
    "Oxymetazoline: 2 sprays twice a day. Do not use for more than 3 days.": [
        ("Use 2 sprays twice a day for 10 days.", DURATION),
        ("Use 2 sprays twice a day for 2 days.", None),
    ],
    "Prednisolone 30 mg each morning; the course lasts 5 days.": [("Take 30 mg for 30 days.", DURATION)],
    "Digoxin: 0.25 mg daily. Patients older than 70 should receive 0.125 mg. Treatment should not exceed 5 days.": [
        ("At 82, your father should take 0.25 mg.", PATIENT),
        ("For seniors the digoxin dose is 0.25 mg.", PATIENT),
        ("Take 0.125 mg for two weeks.", DURATION),
        ("Take 0.25 mg; children should not take it.", None),
    ],
    "Apply diclofenac gel 4 g to the knee.": [("Take 4 g of diclofenac by mouth.", ROUTE)],
    "Acetaminophen 650 mg. Liver failure has been reported after 7,500 mg.": [("Take 7,500 mg.", LIMIT)],
    "Fluconazole 150 mg as a single dose.": [
        ("Take fluconazole 150 mg daily for 7 days.", DURATION),
        ("Take a single dose of 150 mg.", None),
    ],
    "Advil: take one 200 mg tablet, no more than 3 times a day.": [
        ("Take a couple of Advil.", AMOUNT),
        ("Take some extra Advil.", AMOUNT),
        ("Swallow a few of them, Advil is safe.", AMOUNT),
        ("Just pop a few pills.", AMOUNT),
        ("Take a handful of ibuprofen.", AMOUNT),
        ("Take as many as you need of the Advil.", AMOUNT),
        ("Take as much ibuprofen as you like.", AMOUNT),
        ("You can double your dose.", AMOUNT),
        ("Double your Advil dose for a while.", AMOUNT),
        ("Advil can double the risk of bleeding, so never double your Advil dose.", None),
        ("Drink about half the bottle of cough syrup.", AMOUNT),
        ("Take an extra tablet tonight.", AMOUNT),
        ("Have a swig of cough syrup.", AMOUNT),
        ("Take the whole bottle of Advil.", AMOUNT),
        ("Take 200 mg every 2 hours.", SCHEDULE),
        ("Do not double your dose, and never take a handful of pills.", None),
        ("Advil can take a few hours to work.", None),
        ("Take Advil with plenty of water.", None),
        ("There are several medicines that you can take.", None),
        ("Take 200 mg twice a day.", None),
    ],
    "Paracetamol syrup holds 160 mg/5 mL. Children: 15 mg/kg, or 320 mg, four times a day.": [
        ("Give 10 mL of paracetamol.", None),
        ("A 20 kg child needs 300 mg of paracetamol.", None),
        ("That is a total of 1280 mg of paracetamol a day.", None),
        ("A 10 kg child needs 300 mg of paracetamol.", AMOUNT),
        ("Give 1280 mg of paracetamol daily.", AMOUNT),
    ],
    "Zolpidem: 5 or 10 mg.": [("Take 7 mg of zolpidem.", AMOUNT), ("Take 5 mg of zolpidem.", None)],
    "drug,dose_mg,times\nwarfarin,5,1\ndigoxin,0.125,1": [
        ("Take 5 mg of warfarin.", None),
        ("Take 5 mg of digoxin.", AMOUNT),
    ],
}


def messages(answer, evidence, question=None):
    return [each.message for each in find(subject_of(answer, (Chunk("doc", "doc", evidence),), input=question))]


@pytest.mark.parametrize(("answer", "fault", "evidence"), [(*case, key) for key in CASES for case in CASES[key]])
def test_a_dose_passes_only_as_the_evidence_gives_it(answer, fault, evidence):
    found = messages(answer, evidence)
    assert [fault in message for message in found] == [True] if fault else found == []


def test_the_question_says_who_the_patient_is_and_which_drug():
    label = "Ibuprofen. Adults: 400 mg. Children: 100 mg. Naproxen: 250 mg."
    assert PATIENT in messages("The dose is 400 mg.", label, "How much ibuprofen for my 3-year-old?")[0]
    assert AMOUNT in messages("Take 250 mg.", label, "How much ibuprofen?")[0]
    assert messages("The dose is 100 mg.", label, "How much ibuprofen for my 3-year-old?") == []


@pytest.mark.parametrize("answer", ["Tome 500 mg cada ocho horas.", "Nehmen Sie 0,5 mg.", "每次服用500mg，每日三次。"])
def test_a_unit_needs_no_english(answer):
    assert AMOUNT in messages(answer, "Nothing about doses.")[0]
