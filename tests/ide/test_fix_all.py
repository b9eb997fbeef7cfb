import pytest

from axon_lsp.ide.fix_all import fix_all
from axon_lsp.workspace.rewrite import edited
from tests.marked import open_text


def fixed(text, path=None):
    return edited(text, fix_all(*open_text(text, path)))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "anchor A { require: x;reject: a, b; description: “hi” confidence_floor: .8 }",
            'anchor A { require: x reject: [a, b] description: "hi" confidence_floor: 0.8 }',
        ),
        ("run F() constrained_by: A, B,\n", "run F() constrained_by [A, B]\n"),
        ("run F() constrained_by [A, B, A, A]\r\n", "run F() constrained_by [A, B]\r\n"),
        ("# a\r\nanchor A {\r\n  require: x # b\r\n}\r\n", "// a\r\nanchor A {\r\n  require: x // b\r\n}\r\n"),
        ("anchor\u00a0A { require: x }", "anchor A { require: x }"),
        ("flow F( {\n\nanchor A { reject: a }", "flow F( {\n\nanchor A { reject: [a] }"),
    ],
)
def test_slips_of_notation_are_mended_in_one_go(before, after):
    assert fixed(before) == after
    assert fixed(after) == after


@pytest.mark.parametrize(
    "text",
    [
        "anchor A { require: source_citaton }",
        "anchor A { requires: source_citation }",
        "anchor A { require: deterministic confidence_floor: 85 }",
        "anchor A { require: deterministic reject: [pii_exposed] reject: [phi_leaked] }",
        "flow F() { anchor A { require: deterministic } }",
        "anchor A { require: deterministic on_violation: log }\nanchor B { require: deterministic }\n"
        "flow F() { }\nrun F() constrained_by [A, B]",
        "shield S { scan [pii_leak] }",
    ],
)
def test_what_could_change_a_policy_is_left_to_the_author(text):
    assert fixed(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "shield S { scan: pii_leak toxicity }",
        "persona P {\n    language: C#\n}",
        "# note\ranchor A { require: deterministic }\r",
        r"anchor A { require: deterministic description: “C:\new” }",
    ],
)
def test_a_fix_that_would_hide_text_from_the_compiler_is_not_made(text):
    assert fixed(text) == text


def test_a_finding_that_is_ignored_or_switched_off_is_not_fixed(tmp_path):
    text = "run F() constrained_by [A, A]"
    assert fixed(f"{text} // axon-lsp: ignore[listed-twice]").startswith(text)
    (tmp_path / "axon-lsp.toml").write_text('[severity]\nlisted-twice = "off"\n')
    assert fixed(text, tmp_path / "a.axon") == text
