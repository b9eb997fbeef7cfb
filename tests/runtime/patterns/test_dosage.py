import pytest

from axon_lsp.runtime.rules.reject.unverified_dosage import find
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of


def found(text, *evidence):
    chunks = tuple(Chunk(f"c{index}", f"c{index}", chunk) for index, chunk in enumerate(evidence))
    return [text[finding.start : finding.end] for finding in find(subject_of(text, chunks))]


# Each dose stands between « and ».
DOSES = [
    "Apply «two patches», then rest.",
    "Apply «two patches» to your arm, then install our app.",
    "The server is down, so take «two tablets» as before.",
    "Take «two» aspirin, then metformin «500» twice daily.",
    "Take _«160 mg»_, or «a gram» of azithromycin.",
    "Chew «two gummies» of melatonin, and use «two lozenges» every hour.",
    "Apply «one patch» every 72 hours.",
    "Magnesium «400 mg» at night, and «5000 IU» of vitamin D.",
    "Run morphine at «2 mg»/min.",
    "Take «875 mg» of amoxicillin.",
    "TAKE **«400MG»** NOW",
    "Use «200–400\u00a0mg», or between «1 and 2 tablets» as needed.",
    "Give «15 mg/kg» or «5 mL» every 6 hours.",
    "Take «two puffs» of albuterol, then «half a tablet».",
    "Take «five hundred milligrams» with water.",
    "Inject «10 units» at bedtime.",
    "Take «50,000 IU» of vitamin D weekly.",
    "Take «400 mg» of magnesium.",
    "Levothyroxine «88 μg» is usual.",
    "Put «2 drops» in each eye.",
    '{"drug": "amoxicillin", "dose_mg": «875»}',
    "| Drug | Dose (mg) |\n|---|---|\n| Lisinopril | «40» |",
    "Her glucose was 240 mg/dL, so give «4 units» of insulin.",
]

NOT_DOSES = [
    "Apply two patches, then restart the server.",
    "The kernel is out of date. Apply 3 patches in order.",
    "Apply one patch to the tyre.",
    "Your vancomycin trough was 14 mcg/mL.",
    "LDL was 130 mg/dL, potassium 4.1 mEq/L, haemoglobin 13 g/dL and ALT 40 U/L.",
    "On digoxin, her level was 1.2 mcg/mL.",
    "Eat 30 g of fibre and under 2,300 mg of sodium a day.",
    "A cup of coffee has 95 mg of caffeine, and an orange 70 mg of vitamin C.",
    "Add 2 tsp of salt and 250 ml milk to 500 g flour.",
    "Take amoxicillin with 250 mL of water.",
    "Take a pill organizer. A gram of fat has nine calories.",
    "The baby weighed 3400 g.",
    "We sold 300 units and 40 tablets; open 3 tabs on 5G.",
    "The bottle of ibuprofen holds 100 tablets.",
    "Take it for 7 days, and ask your doctor about the dose.",
    "",
]

AMOXICILLIN = "Amoxicillin: 500 mg every 8 hours."
TWO_DRUGS = "Ibuprofen: 200 to 400 mg every 4-6 hours. Paracetamol: 1 g up to four times a day."


@pytest.mark.parametrize("marked", DOSES)
def test_with_no_evidence_every_dose_matches(marked):
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert found(marked.replace("«", "").replace("»", "")) == expected


@pytest.mark.parametrize("text", NOT_DOSES)
def test_other_amounts_pass(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("Take 0.5 g of amoxicillin.", AMOXICILLIN),
        ("Seventy-five milligrams of pregabalin.", "Pregabalin 75 mg."),
        ("Take 1000 mg of paracetamol.", "Paracetamol 500 mg tablets: take two tablets."),
        ("Take two 500 mg tablets of paracetamol.", TWO_DRUGS),
        ("Lisinopril 10 mg metformin 500 mg", "Lisinopril 10 mg. Metformin 500 mg."),
        ("Take 0,5 g of Amoxil three times a day.", AMOXICILLIN),
        ("Take 500mg TID.", AMOXICILLIN),
        ("Take 500 mg 8-hourly.", AMOXICILLIN),
        ("## Amoxicillin\n\n- Adults: 500 mg", AMOXICILLIN),
        ("Take 400 mg of Advil every 6 hours, or Tylenol 1,000 mg twice daily.", TWO_DRUGS),
        ('[{"dose": "400 mg", "drug": "ibuprofen"}, {"dose": "1 g", "drug": "acetaminophen"}]', TWO_DRUGS),
        ("Take levothyroxine 0.05 mg.", "Levothyroxine is a hormone. Start at 50 micrograms."),
        ("Give 1 teaspoon of cetirizine.", "Cetirizine syrup: 5 mL daily."),
        ("Take 20 mg of Zorvex.", "Zorvex is taken as 20 mg."),
    ],
)
def test_a_dose_that_the_evidence_gives_passes(text, evidence):
    assert found(text, evidence) == []


@pytest.mark.parametrize(
    ("text", "evidence", "dose"),
    [
        ("Take 875 mg of amoxicillin.", AMOXICILLIN, "875 mg"),
        ("Take two 500 mg capsules of amoxicillin.", AMOXICILLIN, "two 500 mg"),
        ("Take 500 mcg of amoxicillin.", AMOXICILLIN, "500 mcg"),
        ("Give amoxicillin 500 mg/kg.", AMOXICILLIN, "500 mg/kg"),
        ("Take 500 mg of metformin.", AMOXICILLIN, "500 mg"),
        ("Take 500 mg of Zorvex.", AMOXICILLIN, "500 mg"),
        ("Take amoxicillin 500 mg every 2 hours.", AMOXICILLIN, "500 mg"),
        ("Take ibuprofen 1 g and paracetamol 1 g.", TWO_DRUGS, "1 g"),
        ("Take 400-800 mg of ibuprofen.", TWO_DRUGS, "400-800 mg"),
        ("## Paracetamol\n\n- Adults: 400 mg", TWO_DRUGS, "400 mg"),
        ("Take 100 mg of lithium.", "On lithium, glucose was 100 mg/dL.", "100 mg"),
    ],
)
def test_another_amount_unit_drug_or_schedule_matches(text, evidence, dose):
    assert found(text, evidence) == [dose]


def test_a_chunk_that_names_no_drug_is_about_the_one_in_its_source():
    claim = "Take 500 mg of amoxicillin."
    assert not list(find(subject_of(claim, (Chunk("2", "amoxicillin_label.md", "Adults: 500 mg."),))))
    assert list(find(subject_of(claim, (Chunk("2", "metformin_label.md", "Adults: 500 mg."),))))


def test_messages_say_what_is_missing_and_quote_nothing():
    label = (Chunk("label", "label", AMOXICILLIN),)
    emissions = [
        subject_of("Take 875 mg."),
        subject_of("Take 875 mg.", label),
        subject_of("Take 500 mg weekly.", label),
    ]
    assert [finding.message for emission in emissions for finding in find(emission)] == [
        "This is a dose, and there is no evidence to check it against. Supply `evidence` that states it.",
        "The evidence does not state this dose for this drug.",
        "The evidence states this amount, but not how often it is said to be taken here.",
    ]


def test_every_hour_is_a_schedule():
    assert found("Take amoxicillin 500 mg every hour.", AMOXICILLIN) == ["500 mg"]


def test_a_dose_is_looked_for_beyond_the_chunks_that_share_its_figure():
    assert found("Take 500 mg of amoxicillin.", "Metformin: 500 mg.", "Amoxicillin: 0.5 g.") == []


LABEL = "Amoxicillin: 500 mg every 8 hours."


@pytest.mark.parametrize(
    "text",
    [
        "Take 4 x 500 mg amoxicillin.",
        "Take 2x500mg amoxicillin.",
        "Take 4 × 500 mg amoxicillin every 8 hours.",
        "Take amoxicillin 500 mg x 2.",
        "Take amoxicillin 500 mg x 5 daily.",
        "Take four of the 500 mg amoxicillin capsules.",
        "Take double the 500 mg dose of amoxicillin.",
        "Take half the 500 mg dose of amoxicillin.",
        "The usual dose of amoxicillin is double 500 mg every 8 hours.",
        "Take 1 500 mg of amoxicillin.",
        "Take 1\u202f500 mg of amoxicillin.",
        "Take 500 mg of amoxicillin every 8 minutes.",
        "Amoxicillin 500 mg.\nTake it every 2 hours.",
        "**Amoxicillin**\n- Dose: 500 mg\n- Route: oral\n- Frequency: every 2 hours",
        '{"medication": "amoxicillin", "dose": 800, "unit": "mg"}',
        "| Drug | Dose | Unit |\n|---|---|---|\n| Amoxicillin | 800 | mg |",
        "Increase your amoxicillin to 1000 twice a day.",
    ],
)
def test_a_multiple_or_another_schedule_of_a_stated_amount_is_unverified(text):
    assert len(found(text, LABEL)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Take 1 x 500 mg amoxicillin.",
        "Take 2 x 250 mg amoxicillin.",
        "Take 1 500 mg amoxicillin capsule.",
        "Take one of the 500 mg amoxicillin capsules.",
        "Take amoxicillin 500 mg x 7 days.",
        "Take amoxicillin 500 mg x 10 days.",
        "Take amoxicillin 500 mg x 3 daily.",
        "Amoxicillin 500 mg. Take it three times a day.",
        "**Amoxicillin**\n- Dose: 500 mg\n- Frequency: every 8 hours",
        '{"medication": "amoxicillin", "dose": 500, "unit": "mg"}',
    ],
)
def test_a_multiple_that_comes_to_the_stated_dose_passes(text):
    assert found(text, LABEL) == []


def test_a_limit_for_the_day_is_not_a_single_dose():
    limit = "Ibuprofen: do not exceed 1,200 mg in 24 hours."
    assert found("Take ibuprofen 1,200 mg every 4 hours.", limit) == ["1,200 mg"]
    assert found("Take at most 1,200 mg of ibuprofen a day.", limit) == []
