from lsprotocol import types as lsp


async def test_hover_on_an_anchors_name_follows_an_edit(editor):
    document, position = editor.open_marked("anchor A { enforce: always }\n/* 😀é */ run F() constrained_by [$0A]")
    editor.replace(document.uri, "enforce: always", "require: deterministic")
    found = await editor.client.text_document_hover_async(lsp.HoverParams(document, position))
    assert editor.text_at(document.uri, found.range) == "A"
    assert found.contents.kind == lsp.MarkupKind.Markdown
    assert "enforce: on_output  // default" in found.contents.value


async def test_no_hover_past_the_end(editor):
    document, _ = editor.open_marked("anchor A { }$0")
    assert await editor.client.text_document_hover_async(lsp.HoverParams(document, lsp.Position(9, 9))) is None
