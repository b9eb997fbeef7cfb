"""Plain floors on the rows that were tuned on, well under their scores. `make accuracy` prints the held-out figures."""

import pytest

from benchmarks import support_accuracy as accuracy
from benchmarks.shared_data import RUNTIME_DATA, read_rows

needs_data = pytest.mark.skipif(
    not RUNTIME_DATA.exists(), reason="the labelled public data is not here; set AXON_SHARED_DATA"
)


@needs_data
def test_real_answers():
    good = accuracy.answers("rated", False) + accuracy.answers("written", False)
    assert accuracy.share(good, True).value >= 0.7
    assert accuracy.share(accuracy.answers("rated", False, False), False).value >= 0.8


@needs_data
def test_begin():
    assert accuracy.balanced_accuracy("begin", False) >= 0.82


@needs_data
@pytest.mark.parametrize("name", ["near-misses", "ordinary-answers"])
def test_every_shared_example(name):
    rows = [row for row in read_rows(RUNTIME_DATA / f"{name}.jsonl") if row["rule"] in accuracy.CLAIM_RULES]
    assert [row for row in rows if accuracy.accepts(row["case"], row["rule"]) != (row["want"] == "accepted")] == []


@pytest.mark.parametrize("want", ["accepted", "refused"])
def test_near_misses(want):
    assert accuracy.kinds(accuracy.written_kinds(False), want, of_claims=True).value >= 0.9


@pytest.mark.parametrize("column", ["supported", "altered"])
def test_retellings(column):
    assert accuracy.retellings(False, column).value >= 0.88
