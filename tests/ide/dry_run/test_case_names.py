import pytest

from axon_lsp.ide.dry_run.case_names import names_in_cases
from tests.marked import apply_edits


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        (
            "anchor",
            '[[case]] # "X"\nname = "X"\nanchors = [\n  "«X»", # "X"\n  \'«X»\', "XX",\n]\noutput = "X"\nrun = "X"',
        ),
        ("anchor", '[[case]]\nexpect = { rule = "X", anchor = "«X»" }\n[[case]]\nexpect . anchor = """«X»"""'),
        ("anchor", '[[ "case" ]]\n"anchors" = ["«\\u0058»"]\n[case.expect]\nanchor = "«X»"'),
        ("anchor", 'case = [{ anchors = ["«X»"], steps = [{ output = "X" }], expect = { anchor = "«X»" } }]'),
        ("anchor", '[[case]]\noutput = """\n[[case]]\nanchors = ["X"]\\""""\ninput = \'\'\'anchors = ["X"]\'\'\''),
        ("anchor", '[[case]]\nsamples = ["a",\nanchors = ["«X»"\noutput = "open\n[[case]]\nanchors = ["«X»"]'),
        ("persona", '[[case]]\npersona = "«X»"\n[[case.steps]]\npersona = "X"'),
        ("flow", '[[case]]\nrun = "«X»"\nexpect = { target = "«X»", outcome = "fallback" }'),
        ("flow", '[[case]]\nexpect = { outcome = "raised", target = "X" }\n[[case]]\nexpect.target = "«X»"'),
    ],
)
def test_names_are_found_by_their_keys(kind, marked, line_end):
    marked = marked.replace("\n", line_end)
    text = marked.replace("«", "").replace("»", "")
    spans = names_in_cases(text, "X", kind, is_fallback=True)
    assert apply_edits(text, [(start, end, f"«{text[start:end]}»") for start, end in spans]) == marked


def test_a_bare_target_is_no_flow_unless_an_anchor_falls_back_to_it():
    assert names_in_cases('[[case]]\nexpect.target = "X"', "X", "flow", is_fallback=False) == []
