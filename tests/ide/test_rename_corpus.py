"""Renaming any name in a valid program leaves its diagnostics as they were, and leaves no use behind."""

from collections import Counter
from pathlib import Path

import pytest

from axon_lsp.ide.local_names import local_scopes, name_span
from axon_lsp.ide.rename import RenameRefused, rename
from axon_lsp.workspace.diagnostics import diagnostics
from benchmarks.shared_data import CORPUS, read_rows
from tests.marked import open_text

NEW = "Zq9_renamed"


def declared_offsets(file):
    for segment, facts in file.analysis.facts.items():
        base = file.document.start_of(segment)
        yield from (base + name_span(declared.name_node)[0] for declared in facts.declared if not declared.implied)
        for scope in local_scopes(segment):
            yield from (base + first.start for name in scope.places for first in scope.bindings(name)[:1])


def codes(file):
    # A parameter is its flow's own. If a fallback flow mirrors it, this warning is what tells the author so.
    return Counter(d.finding.code for d in diagnostics(file) if d.finding.code != "fallback-mismatch")


def rename_each_name(text):
    workspace, file = open_text(text)
    before, renamed = codes(file), 0
    for offset in list(declared_offsets(file)):
        try:
            edits = rename(workspace, file, offset, NEW).sources[file]
        except RenameRefused as refusal:
            assert str(refusal).startswith("The endpoint")
            continue
        for edit in reversed(edits):
            file.analysis.edit(*edit)
        assert not codes(file) - before, text[offset : offset + 40]
        moved = offset + sum(len(edit.text) - (edit.end - edit.start) for edit in edits if edit.start < offset)
        [old] = {text[edit.start : edit.end] for edit in edits if edit.start == offset}
        for edit in reversed(rename(workspace, file, moved, "Zq8").sources[file]):
            file.analysis.edit(edit.start, edit.end, edit.text.replace("Zq8", old))
        assert file.text == text
        renamed += 1
    return renamed


@pytest.mark.parametrize("path", sorted((Path(__file__).parents[2] / "examples").glob("*.axon")), ids=lambda p: p.stem)
def test_the_examples(path):
    assert rename_each_name(path.read_text(encoding="utf-8")) >= 5


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the public corpus is not here")
def test_the_valid_programs_of_the_corpus():
    valid = [row["id"] for row in read_rows(CORPUS / "programs.jsonl") if row["verdict"] == "valid"]
    texts = [(CORPUS / "programs" / f"{name}.axon").read_text(encoding="utf-8") for name in valid]
    assert sum(map(rename_each_name, texts)) > len(valid)
