import pytest

from benchmarks.identifier_accuracy import PUBLIC_DATA, precision_and_recall
from benchmarks.pattern_accuracy import LABELLED, PATTERNS, UNTOUCHED_SET, labelled_set, misjudged
from benchmarks.shared_data import read_rows

# How many rows each pattern judges wrongly: of the untouched set, as the docs give it, and of all the earlier ones.
ERRORS = {
    "unverified_dosage": (1, 1),
    "off_label_recommendation": (4, 10),
    "legal_advice": (3, 2),
    "financial_advice": (5, 4),
    "judgmental_language": (1, 13),
    "phi_leaked": (2, 7),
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
    assert len(misjudged(pattern, labelled)) <= ERRORS[pattern][0]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_earlier_sets(pattern):
    earlier = [row for row in read_rows(LABELLED / f"{pattern}.jsonl") if row["set"] < UNTOUCHED_SET]
    assert len(earlier) >= 390
    wrong = [row["text"] for row in misjudged(pattern, earlier)]
    assert len(wrong) <= ERRORS[pattern][1], wrong


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_first_six_sets(pattern):
    """The allowance for all the earlier sets would hide a new miss in these."""
    first = [row for row in read_rows(LABELLED / f"{pattern}.jsonl") if row["set"] <= 6]
    assert len(first) >= 150
    wrong = [row["text"] for row in misjudged(pattern, first)]
    assert len(wrong) <= (4 if pattern == "phi_leaked" else 0), wrong
