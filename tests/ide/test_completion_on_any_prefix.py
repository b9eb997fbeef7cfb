"""Half-typed text is the normal case: no request raises, and each answer keeps its shape."""

import pytest

from axon_lsp.ide.completion.complete import complete
from axon_lsp.ide.hover.describe import describe
from axon_lsp.ide.inlay_hints import hints_in
from axon_lsp.ide.signature_help import signature_at
from tests.marked import open_text

PROGRAM = """\
import a.{B} /* 😀 */
know { anchor A { reject: [x, y] on_violation: fallback "F" } }
tool W { effects: <legal:SOX.404> }
flow F(q: T) {\r
  step S { given: q.r ask: "é" }
  if q -> use W(a = S.output)
}
run F(q: 1) constrained_by [A]
"""


def check_everything(workspace, file, offset):
    for offer, edit, *_ in complete(workspace, file, offset, snippets=True).items:
        assert offer.label
        assert edit.start <= offset <= edit.end <= len(file.text)
        assert "\n" not in file.text[edit.start : edit.end]
    if note := describe(workspace, file, offset):
        assert note.start <= offset <= note.end
    if signature := signature_at(file, offset):
        assert all(end <= len(signature.label) for _, end in signature.parameters)
    assert all(hint.offset <= offset for hint in hints_in(file, 0, offset))


def test_each_line_as_it_is_typed():
    workspace, file = open_text("")
    for length, character in enumerate(PROGRAM):
        file.analysis.edit(length, length, character)
        workspace.refresh(file)
        # Earlier lines were asked about while they were typed.
        for offset in range(file.text.rfind("\n", 0, length) + 1, length + 2):
            check_everything(workspace, file, offset)


@pytest.mark.parametrize("opener", ["(", "[", "{", "if x {", "if x -> ", "a.", '"', "know { "])
@pytest.mark.parametrize("count", [60, 2000])
def test_deep_nesting(opener, count):
    for lead in ("flow F() { ", "flow F() { let x = "):
        workspace, file = open_text(lead + opener * count)
        check_everything(workspace, file, len(file.text))
