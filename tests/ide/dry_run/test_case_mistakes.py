from pathlib import Path

import pytest

from axon_lsp.ide.dry_run.case_mistakes import case_mistakes
from axon_lsp.language.toml_text import TomlText
from axon_lsp.runtime.lowering import load_program, lower
from tests.marked import apply_edits, open_text

ROOT = Path(__file__).parents[3]
PROGRAM = """
persona Clerk { }
anchor Stable { require: deterministic }
anchor Typo { require: determinstic }
flow Reply() { }
run Reply() constrained_by [Stable]
"""
GOOD = 'anchors = ["Stable"]\noutput = "a"\nexpect = "accepted"\n'


def mistakes(text, folder):
    return case_mistakes(TomlText(text), lower(*open_text(PROGRAM)), folder)


@pytest.mark.parametrize(
    "marked",
    [
        f"[[case]]\n{GOOD}\n[[case]]\n{GOOD}«confidance» = 1\nsamples = ['a', «2»]\nconfidence = «85»",
        "[[case]]\nanchors = ['Stable', «'Stabel'», «'Reply'»]\noutput = 'a'\nexpect = «'acepted'»",
        "[[case]]\n«anchor» = ['Stable']\n«ouput» = 'a'\n«expected» = 'accepted'",
        "«[[case]]»\nanchors = ['Stable']\noutput = 'a'",
        "«[[case]]»\noutput = 'a'\nexpect = 'accepted'",
        "«[[case]]»\nrun = 'Reply'\nexpect = 'accepted'",
        "[[case]]\nrun = «'Repyl'»\noutput = 'a'\nexpect = { anchor = «'Stabel'», rule = «'pii'» }",
        f"[[case]]\n{GOOD}persona = «'Clark'»\nevidence = «'nowhere'»",
        "[[case]]\nanchors = «'Stable'»\noutput = 'a'\nexpect = 'accepted'",
        "[[case]]\nrun = 'Reply'\nexpect = 'raised'\n[[case.steps]]\noutput = 'a'\n[[case.steps]]\noutput = «3»",
        f"[[case]]\n{GOOD}evidence = [{{ id = 'a', text = 'b' }}, «{{» id = 'c' }}]",
        f"format = «2»\n[[case]]\n{GOOD}",
        f"[[case]]\n{GOOD}name = «oops»",
        "[[case]]\nanchors = ['Typo']\noutput = 'a'\nexpect = 'raised'",
    ],
)
def test_each_mistake_is_marked_once_where_it_is_written(tmp_path, marked):
    text = marked.replace("«", "").replace("»", "")
    spans = [mistake.place[:2] for mistake in mistakes(text, tmp_path)]
    assert apply_edits(text, [(start, end, f"«{text[start:end]}»") for start, end in spans]) == marked


@pytest.mark.parametrize("cases", [*ROOT.glob("examples/*.cases.toml"), *ROOT.glob("tests/runtime/*/*.cases.toml")])
def test_case_files_that_run_have_none(cases):
    program = load_program(cases.with_name(cases.name.replace(".cases.toml", ".axon")))
    assert case_mistakes(TomlText(cases.read_text("utf-8")), program, cases.parent) == []
