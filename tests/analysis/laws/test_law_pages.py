"""The programs on each law's page do what the page says, and survive being half typed."""

import random
import re
from pathlib import Path

import pytest

from axon_lsp.analysis import laws
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.registry import codes
from tests.marked import errors

MODULES = {path.stem.replace("_", "-") for path in Path(laws.__file__).parent.glob("*.py")}
LAWS = sorted(MODULES & codes().keys())


def example(law, label):
    return re.search(rf"{label}:\n```axon\n(.*?)```", codes()[law].page, re.DOTALL)[1]


def all_findings(analysis):
    start_of = analysis.document.start_of
    return sorted((start_of(s) + f.start, f.code, f.message) for s, found in analysis.findings().items() for f in found)


@pytest.mark.parametrize("law", LAWS)
def test_bad_breaks_only_its_law_and_good_breaks_none(law):
    assert {code for code, _ in errors(example(law, "Bad"))} == {law}
    assert errors(example(law, "Good")) == []


@pytest.mark.parametrize("law", LAWS)
def test_edits_crash_no_law_and_leave_no_stale_finding(law):
    bad, good = example(law, "Bad"), example(law, "Good")
    tokens = list(re.finditer(r"\w+|\S", good))
    slips = [good[: token.start()] + good[token.end() :] for token in random.Random(law).sample(tokens, 10)]
    analysis = FileAnalysis(good)
    for text in (good, bad, good, *slips, bad):
        analysis.set_text(text)
        assert all_findings(analysis) == all_findings(FileAnalysis(text)), text
        assert not analysis.partly_checked, text


def test_the_manual_lists_every_law():
    manual = (Path(__file__).parents[3] / "docs" / "compiler-laws.md").read_text(encoding="utf-8")
    assert [law for law in LAWS if f"`{law}`" not in manual] == []
