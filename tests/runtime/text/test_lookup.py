import pytest

from axon_lsp.runtime.rules.medicine.terms import CONDITIONS, DRUGS
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup


def found(lookup, text):
    document = Document(text)
    mentions = lookup.in_document(document)
    assert mentions == {each: among for each in document.sentences if (among := lookup.among(each.words))}
    return [(each.excerpt(first, last), meaning) for each in mentions for first, last, meaning in mentions[each]]


def test_the_longest_phrase_wins_and_none_overlap():
    lookup = Lookup({"heart", "heart attack", "attack rate"})
    assert found(lookup, "A **Heart**-attack rate. Her heart.") == [
        ("Heart-attack", "heart attack"),
        ("heart", "heart"),
    ]


def test_a_blank_meaning_hides_a_phrase():
    lookup = Lookup({"depression": "illness", "great depression": ""})
    assert found(lookup, "The Great Depression caused depression.") == [("depression", "illness")]


def test_an_abbreviation_has_no_plural():
    assert found(Lookup({"ulcer", "ha"}, plurals=True), "She has ulcers.") == [("ulcers", "ulcer")]


@pytest.mark.parametrize(
    ("lookup", "text", "meanings"),
    [
        (DRUGS, "Tylenol, co-amoxiclav, St John’s wort", ["acetaminophen", "co-amoxiclav", "st john's wort"]),
        (DRUGS, "In April a magazine wrote of zofenopril.", ["zofenopril"]),
        (CONDITIONS, "Nostalgia, Crohn's, COVID-19 and uveitis", ["crohn's", "covid-19", "uveitis"]),
    ],
)
def test_medical_terms_are_known_by_name_or_ending(lookup, text, meanings):
    assert [meaning for _, meaning in found(lookup, text)] == meanings
