import pytest
from lsprotocol import types as lsp

from tests.marked import write_files
from tests.server.editor import until

TYPO = "anchor Cited { require: source_citaton }\n"
MARK = ("unknown-catalog-value", "source_citaton")
POLICY = "anchor Cited { require: source_citation }\n"
IMPORTER = 'import lib.policy.{Cited}\nflow F() { step S { ask: "x" } }\nrun F() constrained_by [Cited]\n'


async def test_a_typo_is_marked_and_the_mark_goes_when_it_is_mended(editor):
    uri = editor.open(TYPO)
    [found] = await editor.diagnostics(uri)
    assert (found.severity, found.source) == (lsp.DiagnosticSeverity.Error, "axon")
    assert "Did you mean `source_citation`?" in found.message
    editor.replace(uri, "citaton", "citation")
    assert await editor.marks(uri) == []


@pytest.mark.parametrize("before", ["😀é漢", "a\u2028b\u2029c\x85d\x0ce\x0bf\x1c"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
async def test_columns_and_lines_are_counted_as_the_client_counts_them(editor, before, line_end):
    uri = editor.open(f'{line_end}anchor A {{ description: "{before}" require: source_citaton }}{line_end}')
    assert await editor.marks(uri) == [MARK]
    editor.replace(uri, '" require: source_citaton', '😀" require: evidence_backd')
    assert await editor.marks(uri) == [("unknown-catalog-value", "evidence_backd")]


async def test_a_standing_mark_follows_its_token(editor):
    uri = editor.open("anchor First { require: deterministic } " + TYPO + "\nanchor Last { require: nope }\n")
    expected = [MARK, ("unknown-catalog-value", "nope")]
    for old, new in [("First", "TheFirst"), ("anchor The", "\n\nanchor The"), ("} anchor", "}\nanchor"), ("\n\n", "")]:
        assert await editor.marks(uri) == expected
        editor.replace(uri, old, new)
    assert await editor.marks(uri) == expected


@pytest.mark.parametrize(("line", "column"), [(0, 99), (0, 30)])
async def test_a_column_past_the_end_is_the_end_of_that_line(editor, line, column):
    uri = editor.open("anchor A { require: determini\r\n}")
    place = lsp.Position(line, column)
    editor.send_changes(uri, lsp.TextDocumentContentChangePartial(lsp.Range(place, place), "stic"))
    assert await editor.diagnostics(uri) == []


async def test_a_line_past_the_end_is_the_end_of_the_text(editor):
    uri = editor.open("anchor A { require: deterministic")
    place = lsp.Position(40, 3)
    editor.send_changes(uri, lsp.TextDocumentContentChangePartial(lsp.Range(place, place), " }"))
    assert await editor.diagnostics(uri) == []


async def test_each_change_in_a_message_applies_to_the_text_that_the_last_one_left(editor):
    uri = editor.open("")
    typed = "anchor A { require: determinstic }"
    places = [lsp.Position(0, column) for column in range(len(typed))]
    changes = [
        lsp.TextDocumentContentChangePartial(lsp.Range(at, at), key) for at, key in zip(places, typed, strict=True)
    ]
    editor.texts[uri] = typed
    editor.send_changes(uri, *changes)
    assert await editor.marks(uri) == [("unknown-catalog-value", "determinstic")]


async def test_a_client_gets_diagnostics_one_way_only_and_loses_them_on_closing(editor):
    uri = editor.open(TYPO)
    assert await editor.marks(uri) == [MARK]
    editor.close(uri)
    await editor.diagnostics(editor.open(""))
    assert (uri not in editor.pushed) if editor.pulls else (list(editor.pushed[uri].diagnostics) == [])


async def test_a_pull_that_names_the_last_result_is_told_when_nothing_changed(start_editor):
    editor = await start_editor()
    uri = editor.open(TYPO + "// a note\n")

    async def pull(previous=None):
        params = lsp.DocumentDiagnosticParams(lsp.TextDocumentIdentifier(uri), previous_result_id=previous)
        return await editor.client.text_document_diagnostic_async(params)

    first = await pull()
    editor.replace(uri, "note", "remark")
    assert (await pull(first.result_id)).kind == "unchanged"
    editor.replace(uri, "Cited", "Sourced")
    assert (await pull(first.result_id)).kind == "full"


@pytest.mark.parametrize("folder", ["a b", "100%", "c#", "~me", "café", "a;b", "q?", "%20"])
async def test_imports_resolve_under_any_folder_name(editor, tmp_path, folder):
    write_files(tmp_path / folder, {"lib/policy.axon": POLICY})
    assert await editor.marks(editor.open(IMPORTER, tmp_path / folder / "main.axon")) == []


@pytest.mark.parametrize(
    "uri", ["file:///c%3A/Users/Zo%C3%AB/a.axon", "file:///C:/a.axon", "git:/a.axon?x", "file://[/"]
)
async def test_diagnostics_come_back_under_the_clients_own_spelling_of_a_uri(editor, uri):
    assert await editor.marks(editor.open(TYPO, uri)) == [MARK]


async def test_one_file_open_under_two_paths_is_two_buffers(editor, tmp_path):
    write_files(tmp_path, {"a.axon": TYPO})
    (tmp_path / "b.axon").symlink_to(tmp_path / "a.axon")
    first, second = editor.open(TYPO, tmp_path / "a.axon"), editor.open(TYPO, tmp_path / "b.axon")
    editor.replace(second, "citaton", "citation")
    assert (await editor.marks(first), await editor.marks(second)) == ([MARK], [])


async def test_an_importer_follows_its_module_through_edits_closing_deletion_and_creation(editor, tmp_path):
    def codes_become(expected):
        async def settled():
            return {code for code, _ in await editor.marks(main)} == expected

        return until(settled)

    def announce(kind):
        event = lsp.FileEvent(module.as_uri(), kind)
        editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))

    write_files(tmp_path, {"lib/policy.axon": POLICY})
    module = tmp_path / "lib/policy.axon"
    main = editor.open(IMPORTER, tmp_path / "main.axon")
    assert await editor.marks(main) == []
    editor.replace(editor.open(POLICY, module), "Cited", "Renamed")
    await codes_become({"undefined-name"})
    editor.close(module.as_uri())
    await codes_become(set())
    module.unlink()
    announce(lsp.FileChangeType.Deleted)
    await codes_become({"undefined-name"})
    module.write_text(POLICY)
    announce(lsp.FileChangeType.Created)
    await codes_become(set())


async def test_a_client_that_pulls_is_told_to_ask_again_about_an_importer(start_editor, tmp_path):
    def can_refresh(capabilities):
        capabilities.workspace.diagnostics = lsp.DiagnosticWorkspaceClientCapabilities(refresh_support=True)

    editor = await start_editor(adjust=can_refresh)
    module = editor.open(POLICY, tmp_path / "lib/policy.axon")
    main = editor.open(IMPORTER, tmp_path / "main.axon")
    assert await editor.marks(main) == []
    editor.replace(module, "Cited", "Renamed")
    await until(lambda: editor.requests(lsp.WORKSPACE_DIAGNOSTIC_REFRESH))
    assert await editor.marks(main) != []
