"""Half-typed text is the normal case: no request raises, and each answer keeps its shape."""

from contextlib import suppress
from itertools import pairwise

from axon_lsp.ide.navigation import definition, highlights, references
from axon_lsp.ide.outline import outline, search
from axon_lsp.ide.ranges import folds, selections
from axon_lsp.ide.rename import RenameRefused, rename
from axon_lsp.ide.semantic_tokens import segment_tokens
from tests.marked import open_text

PROGRAM = """\
import a.{B} /* 😀 */
know { anchor A { on_violation: fallback "F" } }
agent G(t: T) { tools: [W] }
flow F(q: T) {
  step S { ask: "${q}
é" }
  for i in S { let "n" = i }
}
run F(q: 1) constrained_by [A]
"""


def check_entries(entries, start, end):
    for entry in entries:
        assert entry.name.strip()
        assert start <= entry.span[0] <= entry.name_span[0] <= entry.name_span[1] <= entry.span[1] <= end
        check_entries(entry.children, *entry.span)


def check_everything(workspace, file, offsets):
    text = file.text
    for base, entry in outline(file):
        check_entries([entry], 0, len(text) - base)
    assert all(0 <= first < last < file.document.lines.line_count for first, last, _ in folds(file))
    assert all(match.name_span[1] <= len(text) for match in search(workspace, ""))
    for segment in file.document.segments:
        tokens = list(segment_tokens(file.analysis, segment))
        assert all(left.end <= right.start for left, right in pairwise(tokens))
        assert all(t.start < t.end and "\n" not in segment.text[t.start : t.end] for t in tokens)
    for offset in offsets:
        chain = [(offset, offset), *selections(file, offset)]
        assert all(outer[0] <= inner[0] and inner[1] <= outer[1] for inner, outer in pairwise(chain))
        if found := definition(workspace, file, offset):
            assert found.whole[0] <= found.name[0] <= found.name[1] <= found.whole[1]
            assert any(place.start <= offset <= place.end for place in highlights(workspace, file, offset))
        assert references(workspace, file, offset) == highlights(workspace, file, offset)
        with suppress(RenameRefused):
            edits = rename(workspace, file, offset, "on").sources.get(file, [])
            assert all(left.end < right.start for left, right in pairwise(edits))


def test_every_position_of_every_prefix():
    workspace, file = open_text("")
    for length, character in enumerate(PROGRAM):
        file.analysis.edit(length, length, character)
        check_everything(workspace, workspace.refresh(file), range(length + 2))
