"""The programs on each check's page do what the page says."""

import re

import pytest

from axon_lsp.analysis import checks
from axon_lsp.analysis.registry import codes
from tests.marked import found

PAGES = {
    name: code.page
    for name, code in codes().items()
    if any(check.__module__.startswith(checks.__name__) for _, check in code.checks)
}
NEED_SEVERAL_FILES = {"import-cycle", "unused-import", "weaker-import"}


def programs(label, page):
    return re.findall(rf"^{label}:\n```axon\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("name", sorted(PAGES.keys() - NEED_SEVERAL_FILES))
def test_the_bad_program_gets_only_its_code_and_the_good_one_nothing(name):
    bad, good = programs("Bad", PAGES[name]), programs("Good", PAGES[name])
    assert bad
    assert good or name == "invalid-import"
    for program in bad:
        assert {code for severity, code, _ in found(program) if severity != "hint" or code == name} == {name}
    for program in good:
        assert found(program) == []
