from lsprotocol import types as lsp


async def test_folding(editor):
    document = lsp.TextDocumentIdentifier(editor.open("// a\n// b\nanchor A {\n  require: deterministic\n}\n"))
    found = await editor.client.text_document_folding_range_async(lsp.FoldingRangeParams(document))
    assert [(fold.start_line, fold.end_line, fold.kind) for fold in found] == [(0, 1, "comment"), (2, 3, None)]


async def test_each_position_gets_a_selection_even_past_the_end(editor):
    document, position = editor.open_marked('anchor A { description: "😀" enforce: al$0ways }\n')
    params = lsp.SelectionRangeParams(document, [position, lsp.Position(9, 9)])
    word, past = await editor.client.text_document_selection_range_async(params)
    assert [editor.text_at(document.uri, one.range) for one in (word, word.parent)] == ["always", "enforce: always"]
    assert editor.text_at(document.uri, past.parent.range) == editor.texts[document.uri]
