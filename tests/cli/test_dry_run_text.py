from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axon_lsp.cli.terminal import Paint, display_width
from axon_lsp.cli.verdict_text import render_checks, render_result
from axon_lsp.runtime.values.judgement import Finding
from axon_lsp.runtime.values.result import Check, Result


@pytest.fixture(autouse=True)
def _narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "48")


def marked(text, start, end):
    return Check("Tone", 0, 0, "output", "rude", "violated", (Finding(start, end, "Reword it."),), text=text)


def underlined(source):
    """`source` has the words at fault between « and »."""
    check = marked(source.replace("«", "").replace("»", ""), source.index("«"), source.index("»") - 1)
    return [line.removeprefix("      | ") for line in render_checks([check], Paint()) if line.startswith("      |")]


def test_the_whole_rendering():
    checks = (marked("Well, duh.", 6, 9), Check("Later", 0, 0, "output", "deterministic", "skipped"))
    result = Result("greeting", "handled", "warn", "Well, duh.", "Tone", checks, (), ("A note.",))
    assert render_result(result, Paint()) == dedent("""\
        greeting: handled warn, by anchor Tone
        The caller gets:
          | Well, duh.
        note: A note.

        Tone on the output
          violated      rude
              | Well, duh.
              |       ^^^
              Reword it.

        Later on the output
          skipped       deterministic""")


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        ("one\r\n\t日本 «語x» y\r\nthree", ["    日本 語x y", "         ^^^"]),
        ("a «b\r\n\r\nc» d", ["a b", "  ^", "c d", "^"]),
        ("\x1b[2J «x»", ["\\x1b[2J x", "        ^"]),
        ("word " * 50 + "«bad»" + " word" * 50, ["...word word word word bad word word ...", " " * 23 + "^^^"]),
        ("«" + "word " * 9 + "end»", ["word " * 8, "^" * 39, "word end", "^" * 8]),
    ],
)
def test_carets_sit_under_the_words(source, rows):
    assert underlined(source) == rows


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text(st.sampled_from("ab \n\r\t日\x1b\u0301"), max_size=90), min_size=3, max_size=3))
def test_no_row_outgrows_the_terminal_or_holds_a_control(parts):
    for row in underlined("{}«{}»{}".format(*parts)):
        assert display_width(row) <= 43
        assert row.isprintable()
