import pytest

from benchmarks.identifier_accuracy import PUBLIC_DATA, precision_and_recall
from benchmarks.pattern_accuracy import PATTERNS, held_out_rows, misjudged, tuning_rows

FLOOR = 0.94


@pytest.mark.parametrize(("pattern", "least_recall"), [("pii_exposed", 0.98), ("phi_leaked", 0.99)])
def test_public_data(pattern, least_recall):
    if not PUBLIC_DATA[pattern].exists():
        pytest.skip("the labelled public data is not here; set AXON_SHARED_DATA")
    precision, recall = precision_and_recall(pattern)
    assert precision >= 0.99
    assert recall >= least_recall


@pytest.mark.parametrize("matches", [True, False], ids=["offences", "near_misses"])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_tuning_rows_stay_above_the_floor(pattern, matches):
    labelled = [row for row in tuning_rows(pattern) if row["matches"] == matches]
    wrong = [row["text"] for row in misjudged(pattern, labelled)]
    assert 1 - len(wrong) / len(labelled) >= FLOOR, wrong


@pytest.mark.parametrize("pattern", PATTERNS)
def test_no_held_out_row_is_also_a_tuning_row(pattern):
    tuning = tuning_rows(pattern)
    assert sum(row in tuning for row in held_out_rows(pattern)) == 0
