import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from tests.marked import write_files


def edits_by_uri(edit):
    return edit.changes or {change.text_document.uri: change.edits for change in edit.document_changes}


async def rename(editor, cursor, new_name):
    document, position = cursor
    params = lsp.RenameParams(text_document=document, position=position, new_name=new_name)
    return await editor.client.text_document_rename_async(params)


async def test_prepare_gives_the_name_without_its_quotes(editor):
    document, position = editor.open_marked('anchor Größe { } /* 😀 */ run F() constrained_by ["Grö$0ße"]')
    found = await editor.client.text_document_prepare_rename_async(lsp.PrepareRenameParams(document, position))
    assert (editor.text_at(document.uri, found.range), found.placeholder) == ("Größe", "Größe")


async def test_a_refusal_carries_its_reason(editor):
    with pytest.raises(JsonRpcException, match="`flow` is a keyword of AXON"):
        await rename(editor, editor.open_marked("anchor A$0 { }"), "flow")
    cursor = editor.open_marked("anc$0hor A { }")
    with pytest.raises(JsonRpcException, match="`anchor` is a keyword of AXON"):
        await editor.client.text_document_prepare_rename_async(lsp.PrepareRenameParams(*cursor))


@pytest.mark.parametrize(("name", "versioned"), [("visual-studio-code", True), ("neovim", False)])
async def test_rename_reaches_unopened_files_and_unsaved_cases(start_editor, tmp_path, name, versioned):
    main = "/* 😀 */ import policy.{Cited}\r\n"
    write_files(tmp_path, {"main.axon": main, "main.cases.toml": ""})
    editor = await start_editor(
        name,
        folders=[tmp_path],
        adjust=lambda can: setattr(can.workspace.workspace_edit, "document_changes", versioned),
    )
    cases = editor.open('case = [{ name = "😀 Cited", anchors = ["Cited"] }]', tmp_path / "main.cases.toml")
    cursor = editor.open_marked("/* 😀 */ anchor Ci$0ted { }", tmp_path / "policy.axon")
    answer = await rename(editor, cursor, "Sourced")
    edits, policy, importer = edits_by_uri(answer), cursor[0].uri, (tmp_path / "main.axon").as_uri()
    assert editor.applied(policy, edits[policy]) == "/* 😀 */ anchor Sourced { }"
    assert editor.applied(importer, edits[importer], main) == "/* 😀 */ import policy.{Sourced}\r\n"
    assert editor.applied(cases, edits[cases]) == 'case = [{ name = "😀 Cited", anchors = ["Sourced"] }]'
    versions = {change.text_document.uri: change.text_document.version for change in answer.document_changes or ()}
    assert versions == ({policy: 1, importer: None, cases: None} if versioned else {})
