from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axon_lsp.runtime.cases import CaseFileError, SavedCase, append_case, parse_case_file, run_saved_case
from axon_lsp.runtime.lowering import load_program
from axon_lsp.runtime.values.refusal import Refusal
from tests.runtime.programs import LEAK, no_pii, program

TRICKY = '''# [[case]] and an unmatched ' in a comment
[[case]]
name = "first # \\" '"
output = """
[[case]]
ends in a quote""""
input = \'\'\'
[[case]]\'\'\'

  [[ "case" ]]  # the second
[[case.steps]]
output = 'C:\\'
[[case]]'''


@pytest.mark.parametrize("text", [TRICKY, "\ufeff" + TRICKY, TRICKY.replace("\n", "\r\n")])
def test_each_case_has_its_name_and_line(text):
    found = [(saved.name, saved.line) for saved in parse_case_file(text)]
    assert found == [("first # \" '", 1), ("case 2", 9), ("case 3", 12)]


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("\nformat = 2\n[[future]]", "format 2.*Upgrade", 1),
        ("format = true", "must be the number 1", 0),
        ("\n[[cases]]", "Did you mean `case`", 1),
        ("output = 'x'", r"under a `\[\[case\]\]`", 0),
        ("[case]", "double brackets", 0),
        ("[[case]]\n\nname = oops\n", "Not valid TOML", 2),
    ],
)
def test_a_bad_file_is_refused_at_its_line(text, message, line):
    with pytest.raises(CaseFileError, match=message) as refusal:
        parse_case_file(text)
    assert refusal.value.place.line == line


def test_an_appended_case_is_laid_out_as_a_person_would():
    case = {
        "name": "n",
        "run": "F",
        "input": None,
        "output": "a\nb",
        "accesses": [{"resource": "r"}],
        "expect": "raised",
    }
    assert append_case("", case) == (
        'format = 1\n\n[[case]]\nname = "n"\nrun = "F"\noutput = """\na\nb"""\n'
        'accesses = [\n    {resource = "r"},\n]\nexpect = "raised"\n'
    )


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(["", "\ufeff", "# only a comment", TRICKY, TRICKY.replace("\n", "\r\n") + "\r\n"]),
    st.text(st.sampled_from("\"'\\\n\r\t\x00\x1b\x7f é😀[]#"), max_size=8),
)
def test_appending_keeps_every_character_and_reads_back_the_same(existing, text):
    case = {"anchors": ["A"], "input": text, "steps": [{"output": text, "samples": [text]}], "expect": {"rule": text}}
    extended = append_case(existing, case)
    assert extended.startswith(existing)
    assert [saved.case for saved in parse_case_file(extended)] == [*(s.case for s in parse_case_file(existing)), case]
    if "\r\n" in existing:
        assert extended.count("\n") == extended.count("\r\n")


@pytest.mark.parametrize(
    ("text", "change"), [("[[case", {}), ("case = []", {}), ("case = [{ run = 'F' }]", {}), ("", {"confidence": 7})]
)
def test_appending_refuses_what_would_leave_a_broken_file(text, change):
    with pytest.raises(Refusal):
        append_case(text, {"run": "F", "output": "x", **change})


def outcome_of(**case):
    saved = SavedCase("n", 0, {"anchors": ["NoPii"], "output": LEAK, "accesses": [], **case})
    return run_saved_case(program(no_pii(on="raise Leak")), saved, base=None)


@pytest.mark.parametrize(
    ("expect", "passed", "shown"),
    [
        ("raised", True, "raised"),
        ("accepted", False, "accepted"),
        ({"outcome": "raised", "target": "Leak", "anchor": "NoPii"}, True, "raised Leak by NoPii"),
        ({"outcome": "raised", "target": "Other"}, False, "raised Other"),
        ({"anchor": "Other"}, False, "by Other"),
        ({"outcome": "raised", "rule": "pii_exposed"}, True, "raised (pii_exposed)"),
        ({"outcome": "raised", "rule": "legal_basis_present"}, False, "raised (legal_basis_present)"),
    ],
)
def test_each_part_of_expect_must_hold(expect, passed, shown):
    outcome = outcome_of(expect=expect)
    assert (outcome.passed, outcome.expected, outcome.actual) == (passed, shown, "raised Leak by NoPii (pii_exposed)")


def test_a_refused_case_or_one_with_no_expect_never_passes():
    assert (outcome_of().passed, "no `expect`" in outcome_of().refusal) == (False, True)
    refused = outcome_of(anchors=["Gone"], expect="raised")
    assert (refused.passed, refused.result, refused.expected) == (False, None, "raised")


def test_a_file_of_format_1_still_runs():
    lowered = load_program(Path(__file__).parent / "fixtures/format1.axon")
    cases = parse_case_file((Path(__file__).parent / "fixtures/format1.cases.toml").read_text(encoding="utf-8"))
    assert [run_saved_case(lowered, saved, base=None).passed for saved in cases] == [True, True]
