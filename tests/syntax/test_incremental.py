import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.syntax import document
from axon_lsp.syntax.lines import LineIndex
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.workspace.diagnostics import diagnostics
from benchmarks.programs import axon_program
from tests.marked import open_text
from tests.typing_at_random import PROGRAM, edits, resolve, seeded, snapshot


@seeded(250)
@given(st.lists(st.lists(edits, min_size=1, max_size=3), min_size=1, max_size=6))
def test_any_edits_leave_what_a_fresh_parse_gives(messages):
    workspace, file = open_text(PROGRAM)
    snapshot(file)
    for message in messages:
        for edit in message:
            file.analysis.edit(*resolve(file.text, edit))
        assert snapshot(workspace.refresh(file)) == snapshot(open_text(file.text)[1])


@seeded(80)
@given(st.lists(edits, min_size=1, max_size=8))
def test_where_too_many_errors_end_the_reading_does_not_depend_on_the_order_of_edits(changes):
    with patch.object(document, "MAX_ERRORS", 2):
        _, file = open_text(PROGRAM.replace("persona", ";persona").replace("type Reply", "#"))
        for edit in changes:
            file.analysis.edit(*resolve(file.text, edit))
            assert snapshot(file) == snapshot(open_text(file.text)[1])


def test_past_the_limit_of_errors_no_further_declaration_is_checked(monkeypatch):
    _, file = open_text("run Missing()\n" * 6000)
    checked, check = [], file.analysis._checker.check
    monkeypatch.setattr(file.analysis._checker, "check", lambda *given: checked.append(given) or check(*given))
    assert len(diagnostics(file)) == 1001
    assert len(checked) == 2001


@seeded(60)
@given(st.lists(edits, max_size=8))
def test_the_line_index_follows_edits_across_its_blocks(changes):
    text = ("a" * 30 + "\r\n" + "b\u2028" * 10 + "\r" + "\n" * 2) * 800
    lines = LineIndex(text)
    for edit in changes:
        start, end, typed = resolve(text, edit)
        text = text[:start] + typed + text[end:]
        lines.edit(text, start, end)
    assert [lines.line_text(line) for line in range(lines.line_count)] == re.split(r"\r\n?|\n", text)


@pytest.mark.parametrize("wrapper", ["{}", "know {{\n{}}}\n", "{}}}\n"])
@pytest.mark.parametrize(
    ("landmark", "typed", "most_parsed", "most_checked"),
    [
        ('ask: "Answer', "x", 1, 1),
        ("floor: 0.75", "1", 1, 2),
        ("floor: 0.75", "\n", 1, 1),
        ("anchor Cited", "x", 1, 4),
        ("floor: ", '"', 2, 4),
        ("step Draft {", "{", 2, 4),
        ("floor: 0.75", "/*", 2, 4),
    ],
)
def test_an_edit_costs_only_the_declarations_near_it(monkeypatch, wrapper, landmark, typed, most_parsed, most_checked):
    text = wrapper.format(axon_program(2000, r"See https://example.com, and say \"no\"."))
    analysis = FileAnalysis(text)
    analysis.findings()
    parsed, checked, parse, check = [], [], document.parse_segment, analysis._checker.check
    monkeypatch.setattr(document, "parse_segment", lambda *place: parsed.append(place) or parse(*place))
    monkeypatch.setattr(analysis._checker, "check", lambda *given: checked.append(given) or check(*given))
    offset = text.index(landmark, len(text) // 2) + len(landmark)
    analysis.edit(offset, offset, typed)
    analysis.findings()
    assert 1 <= len(parsed) <= most_parsed
    assert 1 <= len(checked) <= most_checked


def test_a_standing_finding_is_the_same_object_after_an_edit_elsewhere():
    _, file = open_text("anchor A { require: deterministic }\nanchor B { require: nope }\n")
    [before] = diagnostics(file)
    file.analysis.edit(8, 8, "nother")
    [after] = diagnostics(file)
    assert after.finding is before.finding
    assert after.start == before.start + 6


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("fl", "o", "w F() {}\nflow F() {}\n"),
    ],
)
def test_edits_that_the_fuzzer_found(before, typed, after):
    _, file = open_text(before + after)
    snapshot(file)
    file.analysis.edit(len(before), len(before), typed)
    assert snapshot(file) == snapshot(open_text(file.text)[1])


@seeded(200)
@given(st.text('aZ_09.-ms"\\/*{<=> \n\r\t#', max_size=20))
def test_the_lexer_for_ascii_agrees_with_the_general_one(text):
    def lexed(prefix):
        return [(token.kind, token.text) for token in tokens_and_comments(prefix + text)][1:]

    assert lexed("e ") == lexed("é ")
