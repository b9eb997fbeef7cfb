import pytest

from benchmarks.identifier_accuracy import PUBLIC_DATA, precision_and_recall


@pytest.mark.parametrize(("pattern", "least_recall"), [("pii_exposed", 0.98), ("phi_leaked", 0.99)])
def test_public_data(pattern, least_recall):
    if not PUBLIC_DATA[pattern].exists():
        pytest.skip("the labelled public data is not here; set AXON_SHARED_DATA")
    precision, recall = precision_and_recall(pattern)
    assert precision >= 0.99
    assert recall >= least_recall
