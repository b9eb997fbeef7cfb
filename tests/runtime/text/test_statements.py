import pytest

from axon_lsp.runtime.text.context import words_before
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.statements import Statements

ROW = "drug : warfarin , dose mg : 5"


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("| Drug | Dose mg |\n|---|---|\n| Warfarin | 5 |", ["| drug | dose mg |", ROW]),
        (
            "<table><tr><th>Drug</th><th>Dose mg</th></tr><tr><td>Warfarin</td><td>5</td></tr></table>",
            ["| drug | dose mg |", ROW],
        ),
        ("Drug\tDose mg\nWarfarin\t5", ["drug dose mg", ROW]),
        ('drug,dose_mg\n"Warfarin, oral",5', ["drug , dose mg", "drug : warfarin , oral , dose mg : 5"]),
        ('[{"drug": "Warfarin", "doseMg": 5}, {"drug": "Aspirin"}]', [ROW, "drug : aspirin"]),
        ('{"note": "It works. Take it."}', ["note : it works", "take it"]),
        ("drug,dose\nWarfarin,five,daily", ["drug , dose", "drug : warfarin , dose : five , daily"]),
        ("Hi, Ana\nThanks, Bo", ["hi , ana", "thanks , bo"]),
    ],
)
def test_a_row_or_an_object_is_one_statement_with_its_names(text, statements):
    assert [" ".join(each.words).strip(", ") for each in Statements(Document(text)).sentences] == statements


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ('{"phoneNumber": $0', ["phone", "number", ":"]),
        ("| Order | Phone |\n|---|---|\n| 12 | $0415 |", ["phone", ":"]),
        ("| Field | Value |\n|---|---|\n| Phone | $0415 |", ["|", "phone", "|"]),
    ],
)
def test_a_key_or_a_column_comes_before_its_value(marked, words):
    assert words_before(Document(marked.replace("$0", "")), marked.index("$0")) == words


def test_a_span_never_runs_backwards_into_the_header():
    document = Document("| Name | Role, Team |\n|---|---|\n| Ana Ruiz | x |")
    row = Statements(document).sentences[-1]
    first = row.words.index("ana")
    assert document.text[slice(*row.span(first, first + 3))] == "Ana Ruiz"
