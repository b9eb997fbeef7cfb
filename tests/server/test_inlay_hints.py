from lsprotocol import types as lsp


async def test_a_default_is_shown_after_the_last_field(editor):
    document, position = editor.open_marked('anchor A { on_violation: log description: "😀é"$0 }')
    whole = lsp.Range(lsp.Position(0, 0), lsp.Position(5, 0))
    [hint] = await editor.client.text_document_inlay_hint_async(lsp.InlayHintParams(document, whole))
    assert (hint.position, hint.label) == (position, "enforce: on_output")
