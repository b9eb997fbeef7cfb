import pytest
from lsprotocol import types as lsp
from lsprotocol.converters import get_converter
from pytest_lsp import client_capabilities

from axon_lsp.language.anchors import entries
from axon_lsp.server.client import Client
from tests.marked import write_files


async def offered(editor, marked, context=None, path=None):
    document, position = editor.open_marked(marked, path)
    found = await editor.client.text_document_completion_async(lsp.CompletionParams(document, position, context))
    return document.uri, {item.label: item for item in found.items}


async def test_a_catalog_value_replaces_the_word_after_emoji(editor):
    uri, items = await offered(editor, 'anchor A {\r\n  description: "😀é" require: sou$0rc')
    assert list(items) == list(entries("require"))
    item = items["source_citation"]
    assert editor.applied(uri, [item.text_edit]).endswith('"😀é" require: source_citation')
    assert entries("require")["source_citation"].meaning in item.documentation.value


async def test_an_anchor_snippet_is_for_clients_that_take_snippets(start_editor):
    def plain(capabilities):
        item = capabilities.text_document.completion.completion_item
        item.snippet_support, item.documentation_format = False, [lsp.MarkupKind.PlainText]

    rich = (await offered(await start_editor("visual-studio-code"), "anc$0"))[1]["anchor"]
    assert (rich.insert_text_format, rich.text_edit.new_text[:16]) == (lsp.InsertTextFormat.Snippet, "anchor ${1:Name}")
    bare = (await offered(await start_editor(adjust=plain), "anc$0"))[1]["anchor"]
    assert (bare.insert_text_format, bare.text_edit.new_text) == (None, "anchor")
    assert bare.documentation.kind == lsp.MarkupKind.PlainText
    assert "```" not in bare.documentation.value


async def test_typing_a_space_offers_values_only(editor):
    space = lsp.CompletionContext(lsp.CompletionTriggerKind.TriggerCharacter, " ")
    assert list((await offered(editor, "anchor A { enforce: $0", space))[1]) == list(entries("enforce"))
    assert (await offered(editor, "anchor A { $0", space))[1] == {}


@pytest.mark.parametrize(
    ("client", "options", "command"),
    [
        ("visual-studio-code", None, "editor.action.triggerSuggest"),
        ("neovim", None, None),
        ("neovim", {"suggestCommand": "plugin.suggest"}, "plugin.suggest"),
    ],
)
def test_the_next_list_is_opened_by_a_command_that_the_editor_has(client, options, command):
    capabilities = get_converter().unstructure(client_capabilities(client))
    params = {"clientInfo": {"name": client}, "capabilities": capabilities, "initializationOptions": options}
    assert Client(None, params).suggest_command == command


async def test_an_item_carries_its_import_or_the_command_that_opens_the_next_list(start_editor, tmp_path):
    write_files(tmp_path, {"lib.axon": "anchor Cited { require: source_citation }"})
    editor = await start_editor("visual-studio-code")
    _, fields = await offered(editor, "anchor A { $0 }")
    assert (fields["require"].command.command, fields["description"].command) == ("editor.action.triggerSuggest", None)
    uri, items = await offered(editor, "run F() constrained_by [$0]", path=tmp_path / "main.axon")
    edits = [*items["Cited"].additional_text_edits, items["Cited"].text_edit]
    assert editor.applied(uri, edits) == "import lib.{Cited}\n\nrun F() constrained_by [Cited]"


async def test_the_reason_against_a_value_shows_in_its_row(start_editor):
    def with_notes(capabilities):
        capabilities.text_document.completion.completion_item.label_details_support = True

    _, items = await offered(await start_editor(adjust=with_notes), "anchor A { on_violation: $0 }")
    assert (items["retry"].label_details.description, items["log"].label_details) == ("compiler refuses handler", None)
