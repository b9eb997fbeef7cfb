"""The Problems view: the whole folder, for a client that is pushed to and for one that pulls."""

import json
import shutil
import subprocess
import sys

import pytest
from lsprotocol import types as lsp

from tests.marked import write_files
from tests.server.editor import until

GOOD = "anchor Cited { require: source_citation }\n"
TYPO = "\nanchor Cited { require: source_citaton }\n"
MARK = [("unknown-catalog-value", 1)]
IMPORTER = "import lib.policy.{Cited}\nflow F() { }\nrun F() constrained_by [Cited]\n"
CASE = '[[case]]\nanchors = ["Cited"]\noutput = "Hello."\nexpect = "accepted"\n'


@pytest.fixture(params=["visual-studio-code", "neovim"])
def open_folder(request, start_editor, tmp_path):
    async def start(files, **options):
        write_files(tmp_path, files)
        return await start_editor(request.param, **{"folders": [tmp_path], **options})

    return start


async def test_with_no_file_open_it_equals_check(open_folder, tmp_path):
    leak = 'anchor A { require: evidence_backed reject: [pii_exposed] unknown_response: "Mail dana.reyes@example.com" }'
    files = {
        "clean.axon": GOOD,
        "leak.axon": leak,
        "latin.axon": b"// caf\xe9",
        "main.axon": IMPORTER,
        "lib/policy.axon": TYPO + "anchor Idle { require: deterministic enforce: on_input }",
        "lib/unused.axon": TYPO,
        "vendor/old.axon": TYPO,
        ".gitignore": "lib/",
        "axon-lsp.toml": 'exclude = ["vendor/"]',
    }
    editor = await open_folder(files)
    command = [sys.executable, "-m", "axon_lsp", "check", "--format", "json"]
    checked = {}
    for row in json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout):
        checked.setdefault(row["path"], []).append((row["code"], row["line"] - 1))
    assert checked.keys() == {"leak.axon", "latin.axon", "main.axon", "lib/policy.axon"}
    await editor.wait_for_problems(tmp_path, checked)


async def test_it_follows_the_disk(open_folder, tmp_path):
    editor = await open_folder({"main.axon": IMPORTER, "lib/policy.axon": TYPO})
    await editor.wait_for_problems(tmp_path, {"main.axon": [("broken-import", 0)], "lib/policy.axon": MARK})
    write_files(tmp_path, {"lib/policy.axon": GOOD, "new/a.axon": TYPO})
    editor.announce(tmp_path / "lib/policy.axon", tmp_path / "new")
    await editor.wait_for_problems(tmp_path, {"new/a.axon": MARK})
    shutil.rmtree(tmp_path / "new")
    shutil.rmtree(tmp_path / "lib")
    editor.announce(tmp_path / "new", tmp_path / "lib")
    await editor.wait_for_problems(tmp_path, {"main.axon": [("undefined-name", 0)]})
    # With no word from the editor.
    write_files(tmp_path, {"lib/policy.axon": GOOD})
    await editor.wait_for_problems(tmp_path, {})


async def test_closed_importers_follow_unsaved_text_until_it_is_dropped(open_folder, tmp_path):
    editor = await open_folder({"main.axon": IMPORTER, "lib/policy.axon": GOOD, "other.axon": TYPO})
    await editor.wait_for_problems(tmp_path, {"other.axon": MARK})
    module = editor.open(GOOD, tmp_path / "lib/policy.axon")
    editor.replace(module, "Cited", "Renamed")
    await editor.wait_for_problems(tmp_path, {"other.axon": MARK, "main.axon": [("undefined-name", 0)]})
    editor.close(module)
    await editor.wait_for_problems(tmp_path, {"other.axon": MARK})


async def test_a_file_is_shown_once_while_open_and_as_on_disk_once_closed(open_folder, tmp_path):
    editor = await open_folder({"a.axon": TYPO})
    await editor.wait_for_problems(tmp_path, {"a.axon": MARK})
    uri = editor.open(TYPO, tmp_path / "a.axon")
    editor.replace(uri, "\nanchor", "\n\nanchor")
    await editor.wait_for_problems(tmp_path, {"a.axon": [("unknown-catalog-value", 2)]})
    assert len(await editor.diagnostics(uri)) == 1
    assert bool(editor.problems(tmp_path)) != editor.pulls
    editor.close(uri)
    await editor.wait_for_problems(tmp_path, {"a.axon": MARK})


async def test_mistakes_in_toml_files_are_marked_there_and_not_in_the_program(open_folder, tmp_path):
    settings = "format = 1\nexclud = []\n"
    files = {"a.axon": GOOD, "a.cases.toml": CASE + "confidance = 1\n", "b.cases.toml": CASE, "axon-lsp.toml": settings}
    editor = await open_folder(files | {"pyproject.toml": "["})
    program = editor.open(GOOD, tmp_path / "a.axon")
    in_cases = {"a.cases.toml": [("invalid-case", 4)], "b.cases.toml": [("invalid-case", 0)]}
    await editor.wait_for_problems(tmp_path, in_cases | {"axon-lsp.toml": [("invalid-config", 1)]})
    editor.replace(editor.open(settings, tmp_path / "axon-lsp.toml"), "exclud", "exclude")
    await editor.wait_for_problems(tmp_path, in_cases)
    assert await editor.marks(program) == []
    cases = editor.open(CASE, tmp_path / "a.cases.toml")
    editor.replace(program, "Cited", "Sourced")
    await editor.wait_for_problems(tmp_path, in_cases | {"a.cases.toml": [("invalid-case", 1)]})
    if editor.pulls:
        assert await editor.marks(cases) == [("invalid-case", '"Cited"')]
        assert "a.cases.toml" not in editor.problems(tmp_path)


async def test_with_no_folder_the_settings_and_cases_of_an_open_file_are_marked(open_folder, tmp_path):
    editor = await open_folder({"a.cases.toml": "\n[case]", "axon-lsp.toml": "\ntypo = 1"}, folders=[])
    uri = editor.open(GOOD, tmp_path / "a.axon")
    expected = {"a.cases.toml": [("invalid-case", 1)], "axon-lsp.toml": [("invalid-config", 1)]}
    await editor.wait_for_problems(tmp_path, expected)
    editor.close(uri)
    await editor.wait_for_problems(tmp_path, {})


async def test_a_folder_that_is_removed_takes_its_problems_with_it(open_folder, tmp_path):
    editor = await open_folder({"a.axon": TYPO})
    await until(lambda: editor.problems(tmp_path))
    event = lsp.WorkspaceFoldersChangeEvent([], [lsp.WorkspaceFolder(tmp_path.as_uri(), "")])
    editor.client.workspace_did_change_workspace_folders(lsp.DidChangeWorkspaceFoldersParams(event))
    await editor.wait_for_problems(tmp_path, {})
