from lsprotocol import types as lsp

from tests.marked import write_files

PROGRAM = "/* 😀 */ flow Answer() { step Draft { } }"


async def outline(editor, uri):
    params = lsp.DocumentSymbolParams(lsp.TextDocumentIdentifier(uri))
    return await editor.client.text_document_document_symbol_async(params)


async def test_the_outline_is_a_tree(editor):
    uri = editor.open(PROGRAM)
    [flow] = await outline(editor, uri)
    [step] = flow.children
    assert (flow.kind, editor.text_at(uri, flow.selection_range)) == (lsp.SymbolKind.Function, "Answer")
    assert (step.name, editor.text_at(uri, step.range)) == ("Draft", "step Draft { }")


async def test_a_client_without_trees_gets_a_list_and_can_search_unopened_files(start_editor, tmp_path):
    def no_trees(can):
        can.text_document.document_symbol.hierarchical_document_symbol_support = False

    write_files(tmp_path, {"policy.axon": "anchor Cited { }"})
    editor = await start_editor(folders=[tmp_path], adjust=no_trees)
    listed = await outline(editor, editor.open(PROGRAM))
    assert [(symbol.name, symbol.container_name) for symbol in listed] == [("Answer", None), ("Draft", "Answer")]
    [found] = await editor.client.workspace_symbol_async(lsp.WorkspaceSymbolParams("cit"))
    assert (found.name, found.location.uri) == ("Cited", (tmp_path / "policy.axon").as_uri())
