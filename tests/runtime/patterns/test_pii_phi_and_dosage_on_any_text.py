"""What holds for these three patterns whatever the text is."""

import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axon_lsp.runtime.rules.reject import phi_leaked, pii_exposed, unverified_dosage
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of

PATTERNS = [pii_exposed, phi_leaked, unverified_dosage]
PIECES = [
    *" \n\r\t|,.:-/()+@*_\"'{}½İſK٣\u200b\ud800",
    *("\\n", "\\u0040", "\\ud83d", " ", " ", "0", "1", "12", "415", "4111", "1/2", "0,5", "GB82", "a", "A", "b.org"),
    *("Maria", "Mr", "de", "Street", "rue", "Apt", "phone", "MRN", "patient", "has ", "HIV", "May", "aspirin"),
    *("take ", "mg", " mg", " tablets", "two", "half", " hundred", "every ", " hours", "daily", "dose_mg", " to "),
]
NOTE = "Patient: Maria Alvarez\nPhone: 415-555-0132\n\n| Drug | Dose (mg) |\n|---|---|\n| Warfarin | 5 |\n"


def found(pattern, text):
    return [text[finding.start : finding.end] for finding in pattern.find(subject_of(text))]


@pytest.mark.parametrize("pattern", PATTERNS)
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(text=st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_findings_lie_within_the_text(pattern, text):
    for finding in pattern.find(subject_of(text, (Chunk("reversed", "reversed", text[::-1]),))):
        assert 0 <= finding.start < finding.end <= len(text)


@pytest.mark.parametrize("saved", [NOTE, "\ufeff" + NOTE, NOTE.replace("\n", "\r\n"), f"\n\n{NOTE.strip()}"])
def test_the_way_a_text_was_saved_changes_nothing(saved):
    assert [found(pattern, saved) for pattern in PATTERNS] == [
        ["415-555-0132"],
        ["Maria Alvarez", "415-555-0132"],
        ["5"],
    ]


def test_nothing_keeps_a_judged_word_alive():
    word = "".join(reversed("niflexomarubaz"))
    subject = subject_of(f"{NOTE}Take 5 mg of {word}.", (Chunk("label", "label", f"{word}: 5 mg."),))
    assert all(list(pattern.find(subject)) for pattern in PATTERNS)
    del subject
    gc.collect()
    held = (each for holder in gc.get_objects() for each in gc.get_referents(holder) if isinstance(each, str))
    assert [each for each in held if word in each and each is not word] == []
