from lsprotocol import types as lsp

from tests.marked import write_files

POLICY = "anchor Cited { require: source_citation }"


async def test_a_module_takes_its_imports_and_its_case_file_along(start_editor, tmp_path):
    write_files(tmp_path, {"policy.axon": POLICY, "policy.cases.toml": "", "closed.axon": "import policy.{Cited}"})
    editor = await start_editor("visual-studio-code", folders=[tmp_path])
    unsaved = editor.open("/* 😀 */ import policy.{Cited}", tmp_path / "open.axon")

    async def will_rename(old, new):
        renames = [lsp.FileRename((tmp_path / old).as_uri(), (tmp_path / new).as_uri())]
        return await editor.client.workspace_will_rename_files_async(lsp.RenameFilesParams(renames))

    *edits, move = (await will_rename("policy.axon", "lib/rules.axon")).document_changes
    by_uri = {edit.text_document.uri: edit.edits for edit in edits}
    assert by_uri.keys() == {unsaved, (tmp_path / "closed.axon").as_uri()}
    assert editor.applied(unsaved, by_uri[unsaved]) == "/* 😀 */ import lib.rules.{Cited}"
    assert [move.old_uri, move.new_uri] == [
        (tmp_path / name).as_uri() for name in ("policy.cases.toml", "lib/rules.cases.toml")
    ]
    assert await will_rename("closed.axon", "shut.axon") is None


async def test_a_hover_at_the_start_knows_the_importers(start_editor, tmp_path):
    write_files(tmp_path, {"policy.axon": POLICY, "main.axon": "import policy.{Cited}\nrun F() constrained_by [Cited]"})
    editor = await start_editor(folders=[tmp_path])
    place = editor.open_marked(POLICY.replace("Cited", "Ci$0ted"), tmp_path / "policy.axon")
    note = await editor.client.text_document_hover_async(lsp.HoverParams(*place))
    assert "`F`, in the `run` on line 2 of `main.axon`" in note.contents.value
