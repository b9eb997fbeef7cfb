import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from tests.marked import write_files

TWO_SLIPS = "anchor A {\n  description: “😀” require: $0determinstic\n}\n"


async def ask(editor, marked, path=None, **context):
    document, position = editor.open_marked(marked, path)
    params = lsp.CodeActionParams(document, lsp.Range(position, position), lsp.CodeActionContext([], **context))
    return document.uri, await editor.client.text_document_code_action_async(params)


async def test_a_quick_fix_carries_its_edit_and_the_diagnostic_that_it_removes(editor):
    uri, [action] = await ask(editor, TWO_SLIPS, only=["quickfix"])
    assert (action.title, action.is_preferred) == ("Change to `deterministic`", True)
    assert list(action.diagnostics) == (await editor.diagnostics(uri))[1:]
    editor.set_text(uri, editor.applied(uri, action.edit.changes[uri]))
    assert await editor.marks(uri) == [("syntax", "“")]


@pytest.mark.parametrize("kind", ["source", "source.fixAll"])
async def test_fix_all_leaves_the_guess_to_the_author(editor, kind):
    uri, [action] = await ask(editor, TWO_SLIPS, only=[kind])
    assert action.kind == "source.fixAll"
    assert editor.applied(uri, action.edit.changes[uri]) == 'anchor A {\n  description: "😀" require: determinstic\n}\n'


@pytest.mark.parametrize(
    ("context", "kinds"),
    [
        ({}, ["quickfix", "source.fixAll"]),
        ({"trigger_kind": lsp.CodeActionTriggerKind.Automatic}, ["quickfix"]),
        ({"only": ["refactor", "source.organizeImports"]}, []),
    ],
)
async def test_only_the_kinds_that_are_wanted_are_worked_out(editor, context, kinds):
    _, actions = await ask(editor, TWO_SLIPS, **context)
    assert [action.kind for action in actions] == kinds


async def test_the_cursor_need_only_be_on_the_line(editor):
    _, actions = await ask(editor, "anchor A {\n$0  require: determinstic\n  enforce: alwys\n}")
    assert [action.title for action in actions] == ["Change to `deterministic`"]


async def test_an_import_is_offered_from_a_file_that_is_not_open(start_editor, tmp_path):
    write_files(tmp_path, {"rules/core.axon": "anchor Cited { require: source_citation }"})
    editor = await start_editor(folders=[tmp_path])
    uri, actions = await ask(editor, "flow F() { }\nrun F() constrained_by [$0Cited]\n", tmp_path / "main.axon")
    assert [action.title for action in actions] == ["Import `Cited` from `rules.core`", "Create the anchor `Cited`"]
    editor.set_text(uri, editor.applied(uri, actions[0].edit.changes[uri]))
    assert await editor.marks(uri) == []


@pytest.mark.parametrize("context", [{}, {"trigger_kind": lsp.CodeActionTriggerKind.Automatic}])
async def test_a_hoisted_anchor_is_imported_and_bound_where_its_flow_is_run(start_editor, tmp_path, context):
    others = {
        "app.axon": "import lib.{F}\nrun F()\n",
        "team/b.axon": "import lib.{F}\nanchor N { on_violation: log }\nrun F() constrained_by [N]",
        "idle.axon": "import lib.{F}\naxonendpoint E { execute: F public: true }\n",
    }
    write_files(tmp_path, {**others, "lib.axon": ""})
    editor = await start_editor(folders=[tmp_path])
    marked = "flow F() {\n    $0anchor N { require: deterministic }\n}\n"
    uri, [action] = await ask(editor, marked, tmp_path / "lib.axon", **context)
    assert action.title == "Move `N` to the top level as `N2`, and bind it to the flow's `run` in 2 other files"
    for name, text in others.items():
        editor.open(text, tmp_path / name)
    assert {holder: editor.applied(holder, edits) for holder, edits in action.edit.changes.items()} == {
        uri: "anchor N2 { require: deterministic }\n\nflow F() {\n}\n",
        (tmp_path / "app.axon").as_uri(): "import lib.{F, N2}\nrun F() constrained_by [N2]\n",
        (tmp_path / "team/b.axon").as_uri(): others["team/b.axon"].replace("{F}", "{F, N2}").replace("[N]", "[N2, N]"),
    }


@pytest.mark.parametrize("applies_edits", [True, False])
async def test_a_client_with_no_action_literals_gets_commands_or_nothing(start_editor, applies_edits):
    def plain(capabilities):
        capabilities.text_document.code_action, capabilities.workspace.apply_edit = None, applies_edits

    editor = await start_editor(adjust=plain)
    uri, offered = await ask(editor, "anchor A { require: $0determinstic }")
    assert editor.capabilities.code_action_provider is True
    assert [type(each) for each in offered] == [lsp.Command] * applies_edits
    for command in offered:
        await editor.command(command.command, *command.arguments)
        assert editor.texts[uri] == "anchor A { require: deterministic }"
        with pytest.raises(JsonRpcException, match="has changed since"):
            await editor.command(command.command, *command.arguments)
