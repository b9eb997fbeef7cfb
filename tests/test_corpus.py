import pytest

from benchmarks.corpus_accuracy import measure
from benchmarks.shared_data import CORPUS


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the labelled corpus is not beside the checkout")
def test_every_corpus_figure_meets_its_target():
    figures = measure()
    assert figures[0].total == 397
    assert {figure.name: figure.misses[:5] for figure in figures if figure.share < figure.target} == {}
