"""Whatever the text, every check gives a verdict with offsets inside it, and keeps nothing of it afterwards."""

import gc
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import axon_lsp
from axon_lsp.language.anchors import entries
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.rules.registry import HostCode
from axon_lsp.runtime.values.constraint import AnchorConstraint, LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal

PIECES = [
    *"\n\n\n\t\r.,;:!?|-*_`#[](){}<>\"'\\$&/^=%\u00a0\u2028\u200b\ufeff\u0301²½İß٣卡【】†",
    *("**", "```", "---", "[evidence: a]", "[1]", "](x)", "<think>", "</think>", "<b>", "&amp;", "\\u00e9", "\\frac{"),
    *"not no never unless without except if only may A May first half one twice per a of to the is it by than".split(),
    *"5 500 1,500 0.5 1/2 2024-06-18 9:30 mg days pm Take Oslo amoxicillin unsafe can't you should Sources".split(),
    *('{"a": ', '"}', "true", "536-22-8145", "kim@example.com", "password"),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)
PROGRAM = LoweredProgram({rule: AnchorConstraint(rule, rule, tuple(entries("reject"))) for rule in entries("require")})


def results(output, chunk, question=None):
    evidence = [{"id": "a", "text": chunk}, {"id": "b", "text": output}, {"id": "c", "text": "Take 5 mg."}]
    case = {"output": output, "input": question, "accesses": []}
    for kept in (evidence, evidence[::2]):
        yield from (dry_run(PROGRAM, {**case, "evidence": kept, "anchors": [name]}) for name in PROGRAM.anchors)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(texts, texts, texts)
def test_any_text_gets_a_verdict_with_offsets_inside_it(output, chunk, question):
    for check in (check for result in results(output, chunk, question) for check in result.checks):
        assert all(0 <= each.start <= each.end <= len(output) for each in (*check.findings, *check.support))


@pytest.mark.parametrize("space", ["\u00a0", "\u2028"])
def test_an_odd_space_before_a_full_stop(space):
    assert {result.outcome for result in results(f"A {space}. B", "x")} <= {"accepted", "raised"}


def test_a_panic_inside_a_rule_is_a_refusal():
    class Panic(BaseException):
        pass

    def panics(emission):
        raise Panic

    with pytest.raises(Refusal, match="`deterministic` failed with Panic"):
        dry_run(PROGRAM, {"output": "x", "anchors": ["deterministic"]}, host=HostCode(rules={"deterministic": panics}))


def test_nothing_keeps_a_judged_text():
    def judge():
        name = "".join(reversed("avokslebreuq")).title()
        text = f"Mrs {name} has HIV and should sue. Her SSN is 536-22-{8000 + 145}. Take 875 mg."
        assert not all(results(text, text, text))

    judge()
    gc.collect()
    strings = (each for each in gc.get_referents(*gc.get_objects()) if isinstance(each, str))
    untracked = (
        each
        for held in gc.get_referents(*gc.get_objects())
        if isinstance(held, dict | tuple)
        for each in gc.get_referents(held)
    )
    telling = re.compile("[Qq]uerbe[l]skova|Her SSN is 536-22-[8]145")
    assert [each for each in (*strings, *untracked) if isinstance(each, str) and telling.search(each)] == []


def test_no_pattern_has_a_possessive_group():
    """Before Python 3.11.5, `re` can loop for ever on one. An atomic group does the same job."""
    possessive_group = re.compile(r"(?<!\\)\)(?:[*+?]|\{\{?\d*,?\d*\}\}?)\+(?![^\[\]]*\](?<!\\\]))")
    runtime = Path(axon_lsp.__file__).parent / "runtime"
    lines = (
        (path, line)
        for path in runtime.rglob("*.*")
        if path.suffix in (".py", ".toml")
        for line in path.read_text("utf-8").splitlines()
    )
    assert [(path.name, line) for path, line in lines if possessive_group.search(line)] == []
