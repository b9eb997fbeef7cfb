"""Each test moves files as an editor would: first the edits, then the moves."""

import pytest

from axon_lsp.cli.main import main
from axon_lsp.ide.moves import following
from axon_lsp.workspace.workspace import Workspace
from tests.marked import apply_edits, write_files

PROJECT = {
    "main.axon": "import lib . policy.{Backed} // lib.policy\nimport types{T}\n",
    "main.cases.toml": "[[case]]\nanchors = ['Backed']\noutput = 'It is red.'\nevidence = 'faq'\nexpect = 'accepted'\n",
    "faq/a.md": "It is red.",
    "types.axon": "type T { }",
    "lib/policy.axon": "import lib.base.{U}\nanchor Backed { require: evidence_backed }",
    "lib/base.axon": "type U { }",
    "other/main.axon": "import types.{T}",
    "other/types.axon": "type T { }",
}


def move(folder, moves, files=PROJECT, can_move=True):
    """The files that were edited, by their new names, and the warnings."""
    write_files(folder, files)
    workspace, moves = Workspace([folder]), {folder / old: folder / new for old, new in moves.items()}
    workspace.scan()
    found = following(workspace, moves, folder.rglob("*.toml"), can_move=can_move)
    for path, text, edits in (*((file.path, file.text, edits) for file, edits in found.sources.items()), *found.tomls):
        path.write_text(apply_edits(text, edits))
    for old, new in (found.moves | moves).items():
        new.parent.mkdir(parents=True, exist_ok=True)
        old.rename(new)
    now = {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.*")}
    return {name: text.partition("\n")[0] for name, text in now.items() if text not in files.values()}, found.warnings


@pytest.mark.parametrize(
    ("moves", "edited"),
    [
        ({"lib/policy.axon": "lib/rules.axon"}, {"main.axon": "import lib.rules.{Backed} // lib.policy"}),
        ({"lib/base.axon": "base.axon"}, {"lib/policy.axon": "import base.{U}"}),
        (
            {"lib": "shared/v2"},
            {
                "main.axon": "import shared.v2.policy.{Backed} // lib.policy",
                "shared/v2/policy.axon": "import shared.v2.base.{U}",
            },
        ),
        ({"other": "elsewhere/app"}, {}),
        ({"other/main.axon": "app/main.axon", "other/types.axon": "app/types.axon"}, {}),
        ({"other/types.axon": "common/types.axon"}, {"other/main.axon": "import common.types.{T}"}),
        ({"other/main.axon": "app/main.axon"}, {"app/main.axon": "import other.types.{T}"}),
        ({"main.axon": "desk.axon"}, {}),
        ({"main.axon": "desk.axon", "main.cases.toml": "desk.cases.toml"}, {}),
        ({"main.axon": "app/desk.axon"}, {"app/desk.cases.toml": "[[case]]"}),
        ({"faq": "data/help pages"}, {"main.cases.toml": "[[case]]"}),
    ],
)
def test_imports_cases_and_evidence_work_as_before(tmp_path, capsys, moves, edited):
    assert move(tmp_path, moves) == (edited, [])
    assert (main(["check", str(tmp_path)]), main(["test", str(tmp_path)])) == (0, 0), capsys.readouterr()


def test_modules_that_move_together_keep_the_root_of_their_importer(tmp_path):
    files = {"main.axon": "import a.{A}", "a.axon": "import b.{B}\ntype A { }", "b.axon": "type B { }"}
    edited, _ = move(tmp_path, {"a.axon": "lib/a.axon", "b.axon": "lib/b.axon"}, files)
    assert edited == {"main.axon": "import lib.a.{A}", "lib/a.axon": "import lib.b.{B}"}


ROOTED = {"axon-lsp.toml": "modules_root = 'src'", "app/main.axon": "import a.{A}", "src/a.axon": "type A { }"}


def test_a_root_that_is_set_follows_its_folder(tmp_path):
    assert move(tmp_path, {"src": "modules"}, ROOTED) == ({"axon-lsp.toml": 'modules_root = "modules"'}, [])


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("src/my-types.axon", "`my-types` cannot be written in an import"),
        ("src/anchor/a.axon", "`anchor` cannot be written in an import"),
        ("src/a.txt", "ends in `.axon`"),
        ("app/a.axon", "it leaves the modules' root, `src/`"),
    ],
)
def test_an_import_that_cannot_follow_is_left_with_a_warning(tmp_path, new, reason):
    edited, [warning] = move(tmp_path, {"src/a.axon": new}, ROOTED)
    assert (edited, reason in warning) == ({}, True)


def test_a_case_file_never_takes_the_place_of_another(tmp_path):
    _, [warning] = move(tmp_path, {"main.axon": "desk.axon"}, PROJECT | {"desk.cases.toml": "# mine"})
    assert warning == "`main.cases.toml` stays where it is, because `desk.cases.toml` exists."
    assert (tmp_path / "desk.cases.toml").read_text() == "# mine"


def test_an_editor_that_moves_no_files_has_its_user_told(tmp_path):
    _, [warning] = move(tmp_path, {"main.axon": "desk.axon"}, can_move=False)
    assert warning.startswith("Move `main.cases.toml` too")
