"""Text that was taken from a web page, and has lost the breaks between its parts."""

import pytest

from axon_lsp.runtime.text.document import Document

LONG = "The scheme lets members of the regional housing association " + "and their partners, " * 14 + "in any order:"


def sentences(text):
    return [each.text for each in Document(text).sentences]


@pytest.mark.parametrize(
    ("one", "glue", "other"),
    [
        ("May I bring a dog to the lido?", "", "Rules differ from pool to pool."),
        ("Never feed the swans!", "", "They bite."),
        ("The work is left undone.", "", "High Pressure: they want a quick yes."),
        ("Bring a form (signed).", "", "Photos are taken here."),
        ("Opening Hours and Admission Prices of the Town Museum | County Council", "\n", "If you are late, ring."),
    ],
)
def test_a_lost_break_still_ends_a_sentence(one, glue, other):
    assert sentences(one + glue + other) == [one, other]


def test_the_items_of_a_long_list_that_has_lost_its_breaks_are_sentences():
    items = [f"{LONG} buy a flat", "Build a house", "Repair a roof", "Sell a plot", "Extend a lease."]
    assert sentences("".join(items)) == items


@pytest.mark.parametrize(
    "text",
    [
        "Set the field userName to your own name.",
        f"{LONG} set the userName field or the maxRetries option on any iPhone or tablet.",
        "Ask Mrs.Okafor at the desk.",
        "The committee met on a wet afternoon in the spring of that year in\nLisbon and agreed.",
    ],
)
def test_these_are_one_sentence(text):
    assert sentences(text) == [text]


def test_an_endless_item_is_cut_like_any_endless_sentence():
    found = sentences("word " * 4000 + "buy a flatBuild a houseRepair a roofSell a plotExtend a lease")
    assert max(map(len, found)) <= 1500
