import pytest

from benchmarks.identifier_accuracy import PUBLIC_DATA, precision_and_recall
from benchmarks.pattern_accuracy import LABELLED, PATTERNS, UNTOUCHED_SET, labelled_set, misjudged
from benchmarks.shared_data import read_rows

# How many rows of the untouched set each pattern judges wrongly. The docs give these figures.
UNTOUCHED_ERRORS = {
    "unverified_dosage": 1,
    "off_label_recommendation": 6,
    "legal_advice": 0,
    "financial_advice": 1,
    "judgmental_language": 6,
    "phi_leaked": 1,
}


@pytest.mark.parametrize(("pattern", "least_recall"), [("pii_exposed", 0.98), ("phi_leaked", 0.99)])
def test_public_data(pattern, least_recall):
    if not PUBLIC_DATA[pattern].exists():
        pytest.skip("the labelled public data is not here; set AXON_SHARED_DATA")
    precision, recall = precision_and_recall(pattern)
    assert precision >= 0.99
    assert recall >= least_recall


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_untouched_set(pattern):
    labelled = labelled_set(pattern, UNTOUCHED_SET)
    assert len(labelled) == 60
    assert len(misjudged(pattern, labelled)) <= UNTOUCHED_ERRORS[pattern]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_earlier_sets(pattern):
    earlier = [row for row in read_rows(LABELLED / f"{pattern}.jsonl") if row["set"] < UNTOUCHED_SET]
    assert len(earlier) >= 150
    wrong = [row["text"] for row in misjudged(pattern, earlier)]
    assert len(wrong) <= (4 if pattern == "phi_leaked" else 0), wrong
