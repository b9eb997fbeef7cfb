import pytest

from benchmarks import support_accuracy as accuracy

needs_data = pytest.mark.skipif(
    not accuracy.BEGIN.exists(), reason="the labelled public data is not here; set AXON_SHARED_DATA"
)


@needs_data
def test_begin():
    assert accuracy.balanced_accuracy(accuracy.rule, accuracy.labelled(accuracy.BEGIN)) >= 0.85


@needs_data
def test_begin_on_whole_pages():
    pages = accuracy.on_pages(accuracy.labelled(accuracy.BEGIN))
    assert accuracy.balanced_accuracy(accuracy.rule, pages) >= 0.84


@needs_data
def test_altered_sentences():
    refused, accepted = accuracy.refused_and_accepted(accuracy.rule, list(accuracy.altered_sentences()))
    assert refused >= 0.98
    assert accepted >= 0.98


def test_written_pairs():
    refused, accepted = accuracy.refused_and_accepted(accuracy.rule, list(accuracy.written_pairs()))
    assert refused >= 0.99
    assert accepted >= 0.96
