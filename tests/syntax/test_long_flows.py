"""A long flow is parsed and checked statement by statement, with the result of doing it whole."""

from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from axon_lsp.analysis import checker
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.ide.completion.complete import complete
from axon_lsp.ide.fixes.quick_fixes import quick_fixes
from axon_lsp.syntax import pieces
from axon_lsp.syntax.tokens import Lexer
from axon_lsp.workspace.diagnostics import diagnostics
from benchmarks.programs import long_flow
from tests.marked import open_text, summary
from tests.typing_at_random import KEYS, resolve, seeded, snapshot

STATEMENTS = """\
    step Draft# {
        given: question
        ask: "Answer
            ${question}"
        confidence_floor: 85 // axon-lsp: ignore[out-of-range]
        output: Reply
    }
    let cost# = count * 2
    use Search(query = Draft#.output)
    step Short# { ask: "No" output: String }
    grad cost#
    if count > 1 {
        persist Rows { id: question }
    } else {
        run Other() constrained_by [Citd]
    }
    probe question
    retrieve Rows { where: "id = 1" limt: 3 }
    perform Note(question)
"""


def statements(numbers, indent=""):
    text = "".join(STATEMENTS.replace("#", str(number)) for number in numbers)
    return "".join(indent + line for line in text.splitlines(keepends=True))


PROGRAM = f"""\
tool Search {{ parameters: {{ query: String }} }}
effect Log {{ Note(line: String) }}
anchor Cited {{ require: source_citation }}
flow Answer(question: String, count: Int) -> Reply {{
{statements(range(4))}\
    for row in question {{
{statements(range(4, 7), "    ")}\
        break
    }}
{statements(range(7, 10))}\
}}
flow Other() {{ }}
"""
PHRASES = ["\n}\n", "\n    }", "if x {", "step S {", "\nflow G() {", "know { }", "else", "ask: ", "Draft1", "    ", "-"]
edits = st.tuples(
    st.integers(0, 1000), st.sampled_from([0, 0, 0, 1, 1, 2, 9, 300]), st.sampled_from([""] * 8 + KEYS + PHRASES)
)


def done_whole(text):
    with patch.object(pieces, "LONG_FLOW", len(text) + 1):
        return snapshot(open_text(text)[1])


@seeded(25)
@given(st.lists(st.tuples(edits, st.booleans()), min_size=1, max_size=5))
def test_any_edits_and_their_undoing_leave_what_reading_it_whole_gives(changes):
    _, file = open_text(PROGRAM)
    assert file.document.segments[3].stretches
    snapshot(file)
    for edit, is_undone in changes:
        before = file.text
        file.analysis.edit(*resolve(before, edit))
        assert snapshot(file) == done_whole(file.text)
        if is_undone:
            file.analysis.set_text(before)
            assert snapshot(file) == done_whole(before)


@pytest.mark.parametrize(
    ("old", "new", "added"),
    [
        ("let cost1 = count * 2", "let cost1 = count", ("error", "invalid-binding", "cost1")),
        ("question: String, count", "question: Int, count", ("error", "tool-arguments", "question")),
        ("for row in question {", "par {", ("error", "syntax", "break")),
        ("Note(line", "Say(line", ("error", "effect-operations", "Note")),
        ("Short9", "Short0", ("error", "duplicate-name", "Short0")),
    ],
)
def test_a_statement_is_rechecked_when_what_it_relies_on_changes(old, new, added):
    text = PROGRAM.replace("    grad cost1\n", "").replace("    grad cost8", "    grad cost1")
    _, file = open_text(text.replace("Draft8.output", "question"))
    assert added not in summary(file)
    file.analysis.set_text(file.text.replace(old, new))
    assert added in summary(file)


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize(
    ("landmark", "typed"),
    [
        ('ask: "Answer', "x"),
        ("step Draft", "x"),
        ("output: String", "\n"),
        ("output: String", "\n        giv"),
        ("given: ", '"'),
        ("output: String", "{"),
        ("output: String", "/*"),
        ("    step ", "Another { "),
    ],
)
def test_a_keystroke_and_its_undoing_cost_only_the_statements_near_it(monkeypatch, nested, landmark, typed):
    text = long_flow(3000, nested=nested)
    analysis = FileAnalysis(text)
    offset = text.index(landmark, len(text) // 2) + len(landmark)

    def type_and_undo():
        for end, inserted in ((offset, typed), (offset + len(typed), "")):
            analysis.edit(offset, end, inserted)
            analysis.findings()

    analysis.findings()
    lexed, checked, lex, scope = [], [], Lexer.lex, checker.Scope
    monkeypatch.setattr(Lexer, "lex", lambda *given: lexed.append(given) or lex(*given))
    monkeypatch.setattr(checker, "Scope", lambda *given: checked.append(given) or scope(*given))
    type_and_undo()
    assert 0 < len(lexed) < 1500
    checked.clear()
    type_and_undo()
    assert 0 < len(checked) < 40


@pytest.mark.parametrize(
    ("first", "old", "new"),
    [
        ("flow First() {\n    par {\n        let a = b\n    }\n}\n", "= b", '= "b'),
        ("", "weave [a, b, c, d", "weave [a, b, c, d]"),
    ],
    ids=["a string runs on into the next flow", "a statement looked far ahead"],
)
def test_edits_that_the_fuzzer_found(first, old, new):
    opening = '// Say "break' if first else "let a = 1\n    weave [a, b, c, d"
    _, file = open_text(first + long_flow(400).replace("{\n", f"{{\n    {opening}\n", 1))
    snapshot(file)
    file.analysis.set_text(file.text.replace(old, new))
    assert snapshot(file) == done_whole(file.text)


def test_completion_and_fixes_are_those_of_reading_the_flow_whole():
    def offered():
        workspace, file = open_text(PROGRAM.replace("limt: 3", "limt: 3 wher: 4"))
        places = range(0, len(file.text), 37)
        fixes = [quick_fixes(workspace, file, found) for found in diagnostics(file)]
        return [complete(workspace, file, offset) for offset in places], fixes

    in_pieces = offered()
    with patch.object(pieces, "LONG_FLOW", len(PROGRAM) * 2):
        assert in_pieces == offered()
