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


@pytest.mark.parametrize(
    ("folder", "least_refused", "least_accepted"),
    [(accuracy.WRITTEN_PAIRS, 0.995, 0.98), (accuracy.BLIND, 0.98, 0.93), (accuracy.UNTOUCHED, 0.96, 0.92)],
    ids=["written", "blind", "untouched"],
)
def test_written_pairs(folder, least_refused, least_accepted):
    refused, accepted = accuracy.refused_and_accepted(accuracy.rule, list(accuracy.written_pairs(folder)))
    assert refused >= least_refused
    assert accepted >= least_accepted


@pytest.mark.parametrize(
    ("chunk", "supported", "altered"),
    [
        (
            "Keep Lisparen pens cold. Do not freeze.",
            "Lisparen pens should not be frozen.",
            "Lisparen pens should be frozen.",
        ),
        ("A receipt is not required.", "You do not need a receipt.", "You must have a receipt."),
        (
            "The fund is sold by Ardley Brokers and underwritten by Stannard Mutual.",
            "The fund is underwritten by Stannard Mutual.",
            "The fund is underwritten by Ardley Brokers.",
        ),
        (
            "The council met in Leeds. It voted on Tuesday to close the old bridge.",
            "It voted on Tuesday to close the old bridge.",
            "It voted on Leeds to close the old bridge.",
        ),
        (
            "A second bag costs €55 when booked online and €80 at the airport.",
            "At the airport, a second bag costs €80.",
            "At the airport, a second bag costs €55.",
        ),
        (
            "The flat at 4 Lantern Row has two rooms. Rent is £1,150 per month.",
            "The rent for the flat at 4 Lantern Row is £1,150 per month.",
            "The rent for the flat at 4 Lantern Row is £1,150 per week.",
        ),
        (
            "The tent comes with ten pegs. A footprint is not included.",
            "The tent does not come with a footprint.",
            "The tent comes with a footprint.",
        ),
        ("Mars has two moons.", "Mars has two moons.", "March has two moons."),
    ],
)
def test_one_changed_detail(chunk, supported, altered):
    assert accuracy.rule(supported, [chunk])
    assert not accuracy.rule(altered, [chunk])
