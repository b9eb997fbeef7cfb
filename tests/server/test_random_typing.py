"""The server's own caches, under the same random edits as the parser."""

import random

from lsprotocol import types as lsp

from tests.typing_at_random import KEYS, PROGRAM


async def test_diagnostics_after_any_edits_are_those_of_the_same_text_opened_afresh(editor):
    chance = random.Random(7)
    uri = editor.open(PROGRAM)
    for turn in range(150):
        if turn % 10 == 0:
            editor.set_text(uri, PROGRAM)
        changes = []
        for _ in range(chance.choice((1, 1, 3))):
            text = editor.texts[uri]
            start = chance.randrange(len(text))
            start, end = (at - (text[at - 1 : at + 1] == "\r\n") for at in (start, start + chance.choice((0, 0, 1, 4))))
            where, typed = lsp.Range(editor.position(uri, start), editor.position(uri, end)), chance.choice(KEYS)
            changes.append(lsp.TextDocumentContentChangePartial(where, typed))
            editor.texts[uri] = text[:start] + typed + text[end:]
        editor.send_changes(uri, *changes)
        fresh = editor.open(editor.texts[uri])
        assert await editor.diagnostics(uri) == await editor.diagnostics(fresh)
        editor.close(fresh)
