from lsprotocol import types as lsp

from tests.marked import write_files

PROGRAM = 'let a = "😀\r\né" let b = 1 let c = 2\r\nanchor A { }'
TOKENS = [
    *[("let", "keyword"), ("a", "variable"), ('"😀', "string"), ('é"', "string")],
    *[("let", "keyword"), ("b", "variable"), ("1", "number")],
    *[("let", "keyword"), ("c", "variable"), ("2", "number")],
    *[("anchor", "keyword"), ("A", "class")],
]


def decoded(editor, uri, answer):
    types = editor.capabilities.semantic_tokens_provider.legend.token_types
    tokens, line, column = [], 0, 0
    for index in range(0, len(answer.data), 5):
        down, right, length, kind, _ = answer.data[index : index + 5]
        line, column = line + down, right if down else column + right
        where = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
        tokens.append((editor.text_at(uri, where), types[kind]))
    return tokens


async def all_tokens(editor, uri):
    params = lsp.SemanticTokensParams(lsp.TextDocumentIdentifier(uri))
    return decoded(editor, uri, await editor.client.text_document_semantic_tokens_full_async(params))


async def test_tokens_stay_in_place_when_an_edit_moves_their_neighbours(editor):
    uri = editor.open(PROGRAM)
    assert await all_tokens(editor, uri) == TOKENS
    editor.replace(uri, 'é"', '\n😀😀"')
    assert await all_tokens(editor, uri) == [*TOKENS[:3], ('😀😀"', "string"), *TOKENS[4:]]


async def test_a_range_holds_only_its_own_tokens(editor):
    uri = editor.open(PROGRAM)
    where = lsp.Range(editor.position(uri, PROGRAM.index("b")), editor.position(uri, PROGRAM.index("2")))
    params = lsp.SemanticTokensRangeParams(lsp.TextDocumentIdentifier(uri), where)
    assert decoded(editor, uri, await editor.client.text_document_semantic_tokens_range_async(params)) == TOKENS[5:9]


async def test_an_import_follows_its_module(editor, tmp_path):
    write_files(tmp_path, {"lib.axon": "type X { }"})
    uri = editor.open("import lib.{X}", tmp_path / "main.axon")
    assert (await all_tokens(editor, uri))[-1] == ("X", "type")
    write_files(tmp_path, {"lib.axon": "flow X() { }"})
    assert (await all_tokens(editor, uri))[-1] == ("X", "function")
