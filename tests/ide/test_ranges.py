import pytest

from axon_lsp.ide.ranges import folds, selections
from tests.marked import open_marked, open_text

PROGRAM = """\
import a.{A}
import b.{B} // trailing
// one
// two
know {
    anchor C
    {
        reject: [
            pii_exposed
        ]
    }
}
/* a
   b */
flow F() {
    if a {
        probe a
    } else {
        step S { ask: "one
two" }
    }
}
run F()
    constrained_by [C]
"""
FOLDS = [
    (0, 1, "imports"),
    (2, 3, "comment"),
    (4, 10, None),
    (5, 9, None),
    (7, 8, None),
    (12, 13, "comment"),
    (14, 20, None),
    (15, 16, None),
    (17, 19, None),
    (18, 19, None),
    (22, 23, None),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_folds(line_end):
    assert folds(open_text(PROGRAM.replace("\n", line_end))[1]) == FOLDS


def test_folds_move_with_an_edit_above_them():
    _, file = open_text(PROGRAM)
    folds(file)
    file.analysis.edit(0, 0, "\n")
    assert folds(file) == [(first + 1, last + 1, kind) for first, last, kind in FOLDS]


def test_a_lost_brace_does_not_swallow_the_next_fold():
    text = "persona P {\n    tone: formal\n\nanchor A {\n    require: deterministic\n}\n"
    assert folds(open_text(text)[1]) == [(0, 1, None), (3, 4, None)]


def grown(marked):
    _, file, offset = open_marked(marked)
    return [file.text[start:end] for start, end in selections(file, offset)]


def test_a_selection_grows_through_list_field_body_declaration_and_block():
    body = "require: a reject: [b, cd]"
    assert grown("know { anchor A { require: a reject: [b, c$0d] } }\n") == [
        "cd",
        "[b, cd]",
        "reject: [b, cd]",
        body,
        f"{{ {body} }}",
        f"anchor A {{ {body} }}",
        f"know {{ anchor A {{ {body} }} }}",
        f"know {{ anchor A {{ {body} }} }}\n",
    ]


def test_a_selection_in_prose_starts_with_the_word():
    assert grown('anchor A { description: "two wo$0rds" }')[:3] == ["words", "two words", '"two words"']
    assert grown("// two wo$0rds\n") == ["words", "// two words", "// two words\n"]
    assert grown("$0") == [""]
