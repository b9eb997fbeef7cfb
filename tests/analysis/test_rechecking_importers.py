"""An edit in a module rechecks only what it can change in the files that import it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from axon_lsp.analysis import checker
from axon_lsp.workspace.diagnostics import diagnostics
from tests.marked import open_text
from tests.typing_at_random import edits, resolve, seeded

LIBRARY = """\
// Shared by every team.
anchor Shared { require: source_citation on_violation: log }
know {
    anchor Sure { require: confidence_floor description: "Kept." }
}
persona Clerk { confidence_threshold: 0.8 }
tool Search { parameters: { query: String } }
type Reply { text: String }
flow Refuse(other: Int) { step Say { ask: "Sorry" } }
"""
IMPORTER = """\
import lib.{Shared, Sure, Clerk, Search, Refuse}
anchor Own { require: deterministic on_violation: fallback Refuse }
flow Answer(question: String) -> Reply { use Search(query = question) }
run Answer() as Clerk constrained_by [Shared, Own]
run Answer() as Clerk constrained_by [Sure]
run Refuse() as Clerk constrained_by [Cited]
"""


def opened(folder, library):
    workspace, module = open_text(library, folder / "lib.axon")
    return workspace, module, open_text(IMPORTER, folder / "main.axon", workspace)[1]


def said(workspace, file):
    return [(found.start, found.finding) for found in diagnostics(workspace.refresh(file))]


def rechecked_after(monkeypatch, folder, landmark, typed):
    workspace, module, importer = opened(folder, LIBRARY)
    said(workspace, importer)
    checked, scope = [], checker.Scope
    monkeypatch.setattr(checker, "Scope", lambda *given: checked.append(scope(*given)) or checked[-1])
    offset = LIBRARY.index(landmark) + len(landmark)
    module.analysis.edit(offset, offset, typed)
    said(workspace, importer)
    return sorted(scope.facts.segment.index for scope in checked if scope.facts.segment in importer.analysis.facts)


@pytest.mark.parametrize(
    ("landmark", "typed"),
    [
        ("// Shared", "x"),
        ("log }", " // Lenient."),
        ("log }\n", "// Known.\n"),
        ('"Kept." }\n', "    /* More to come. */\n"),
        ("source_citation", " /* why */"),
        ('"Sorry" } }\n', "// The end."),
        ('"Kept', " by us"),
    ],
)
def test_a_comment_or_prose_in_a_module_rechecks_nothing(monkeypatch, tmp_path, landmark, typed):
    assert rechecked_after(monkeypatch, tmp_path, landmark, typed) == []


def test_a_changed_declaration_rechecks_the_import_and_its_users(monkeypatch, tmp_path):
    assert rechecked_after(monkeypatch, tmp_path, "query: String", "?") == [0, 2]


def test_an_importer_that_missed_many_edits_catches_up(tmp_path):
    workspace, module, importer = opened(tmp_path, LIBRARY)
    before = said(workspace, importer)
    module.analysis.set_text(LIBRARY.replace("on_violation: log", ""))
    for number in range(100):
        module.analysis.edit(0, 0, f"type T{number}\n")
    assert before != said(workspace, importer) == said(*opened(tmp_path, module.text)[::2])


@seeded(150)
@given(st.lists(st.lists(edits, min_size=1, max_size=2), min_size=1, max_size=5))
def test_any_edits_of_a_module_leave_its_importer_as_a_fresh_check_would(tmp_path, bursts):
    workspace, module, importer = opened(tmp_path, LIBRARY)
    said(workspace, importer)
    for burst in bursts:
        for edit in burst:
            module.analysis.edit(*resolve(module.text, edit))
        assert said(workspace, importer) == said(*opened(tmp_path, module.text)[::2])
