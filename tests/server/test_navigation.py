from lsprotocol import types as lsp

from tests.marked import write_files

PROGRAM = "/* 😀 */ anchor Cited { }\n/* 😀é */ run F() constrained_by [Ci$0ted]"


async def test_definition_after_emoji(editor):
    document, position = editor.open_marked(PROGRAM)
    [found] = await editor.client.text_document_definition_async(lsp.DefinitionParams(document, position))
    name = found.target_selection_range if isinstance(found, lsp.LocationLink) else found.range
    assert (name.start.line, editor.text_at(document.uri, name)) == (0, "Cited")


async def test_an_import_path_leads_a_client_without_links_to_the_file(start_editor, tmp_path):
    write_files(tmp_path, {"lib/policy.axon": "anchor A { }"})
    editor = await start_editor(adjust=lambda can: setattr(can.text_document.definition, "link_support", False))
    cursor = editor.open_marked("import lib.po$0licy.{A}", tmp_path / "main.axon")
    [found] = await editor.client.text_document_definition_async(lsp.DefinitionParams(*cursor))
    assert found.uri == (tmp_path / "lib/policy.axon").as_uri()


async def test_highlights_tell_the_declaration_from_its_uses(editor):
    document, position = editor.open_marked(PROGRAM)
    found = await editor.client.text_document_document_highlight_async(lsp.DocumentHighlightParams(document, position))
    assert [(editor.text_at(document.uri, one.range), one.kind) for one in found] == [
        ("Cited", lsp.DocumentHighlightKind.Write),
        ("Cited", lsp.DocumentHighlightKind.Read),
    ]


async def test_references_wait_for_files_that_were_never_opened(start_editor, tmp_path):
    write_files(tmp_path, {f"user {n}.axon": "import policy.{Cited}" for n in range(40)})
    editor = await start_editor(folders=[tmp_path])
    document, position = editor.open_marked("anchor Ci$0ted { }", tmp_path / "policy.axon")
    params = lsp.ReferenceParams(lsp.ReferenceContext(include_declaration=False), document, position)
    found = await editor.client.text_document_references_async(params)
    assert sorted(one.uri for one in found) == sorted(path.as_uri() for path in tmp_path.iterdir())
