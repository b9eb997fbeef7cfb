from lsprotocol import types as lsp


async def test_a_document_takes_the_editors_indent_and_keeps_its_line_ends(editor):
    uri = editor.open('anchor A{description:"😀é"  require:deterministic\r\n}')
    for options, indent in ((lsp.FormattingOptions(2, True), "  "), (lsp.FormattingOptions(8, False), "\t")):
        params = lsp.DocumentFormattingParams(lsp.TextDocumentIdentifier(uri), options)
        edits = await editor.client.text_document_formatting_async(params)
        expected = f'anchor A {{\r\n{indent}description: "😀é"\r\n{indent}require: deterministic\r\n}}\r\n'
        assert editor.applied(uri, edits) == expected


async def test_a_range_leaves_the_other_lines(editor):
    uri = editor.open("let a=1\nlet b=2\nlet c=3")
    lines = lsp.Range(lsp.Position(1, 0), lsp.Position(2, 0))
    params = lsp.DocumentRangeFormattingParams(lsp.TextDocumentIdentifier(uri), lines, lsp.FormattingOptions(4, True))
    edits = await editor.client.text_document_range_formatting_async(params)
    assert editor.applied(uri, edits) == "let a=1\nlet b = 2\nlet c=3"
