import pytest

from axon_lsp.ide.rename import RenameRefused, prepare_rename, rename
from axon_lsp.workspace.workspace import Workspace
from tests.marked import apply_edits, open_marked, write_files

CITED = "anchor Cited { require: source_citation on_violation: fallback Sorry }\n"


def renamed_files(folder, files, new_name, unsaved=None):
    """The new text of each file that changes. The one that holds `$0` is open."""
    write_files(
        folder, {name: text.replace("$0", "") if isinstance(text, str) else text for name, text in files.items()}
    )
    workspace = Workspace([folder])
    workspace.scan()
    workspace.unsaved.update({folder / name: text for name, text in (unsaved or {}).items()})
    [current] = [name for name, text in files.items() if isinstance(text, str) and "$0" in text]
    found = rename(*open_marked(files[current], folder / current, workspace), new_name)
    changed = [*((file.path, file.text, edits) for file, edits in found.sources.items()), *found.cases]
    return {path.relative_to(folder).as_posix(): apply_edits(text, edits) for path, text, edits in changed}


def refusal(marked, new_name):
    with pytest.raises(RenameRefused) as refused:
        rename(*open_marked(marked), new_name)
    return str(refused.value)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            '// A\nanchor A$0 { description: "A" } run F() constrained_by [A, "A"]',
            '// A\nanchor New { description: "A" } run F() constrained_by [New, "New"]',
        ),
        (
            'flow F(q$0: T) { step S { ask: "q ${q} $q $qq" } } flow G(q: T) { } run F(q: q)',
            'flow F(New: T) { step S { ask: "q ${New} $New $qq" } } flow G(q: T) { } run F(New: q)',
        ),
        ("flow F() { let n = 1 let n = n$0 + 1 }", "flow F() { let New = 1 let New = New + 1 }"),
        ("flow S() -> S { step S$0 { output: S } return S }", "flow S() -> S { step New { output: S } return New }"),
        ("flow F() { let anchor$0 = 1 probe x.anchor }", "flow F() { let New = 1 probe x.anchor }"),
        ("let a$0 = 1 run F(a) flow F(a: T) { }", "let New = 1 run F(New) flow F(a: T) { }"),
        (
            "anchor A { } anchor A$0 { } run F() constrained_by [A]",
            "anchor A { } anchor New { } run F() constrained_by [A]",
        ),
        ("flow F() { step S { } probe S step S$0 { } }", "flow F() { step S { } probe S step New { } }"),
        ("voice Desk$0 { } tool T { target: DeskCall }", "voice New { } tool T { target: NewCall }"),
        (
            "anchor A$0 { require:\nflow F( {\nrun F() constrained_by [A",
            "anchor New { require:\nflow F( {\nrun F() constrained_by [New",
        ),
    ],
)
def test_rename_in_one_file(marked, expected):
    workspace, file, offset = open_marked(marked)
    assert apply_edits(file.text, rename(workspace, file, offset, "New").sources[file]) == expected


def test_the_same_name_changes_nothing():
    assert rename(*open_marked("anchor A$0 { }"), "A").sources == {}


def test_a_word_of_the_grammar_is_a_name_where_it_reads_as_one():
    workspace, file, offset = open_marked("flow F(q$0: T) { return q }")
    assert apply_edits(file.text, rename(workspace, file, offset, "query").sources[file]).endswith("return query }")


@pytest.mark.parametrize(
    ("marked", "new_name", "reason"),
    [
        ("anchor A$0 { }", "flow", "`flow` is a keyword of AXON. Choose another name."),
        ("anchor A$0 { }", "true", "`true` is a keyword"),
        ("anchor A$0 { }", "No Pii", "`No Pii` is not a name. Start with a letter or `_`"),
        ("anchor A$0 { }", "2nd", "is not a name"),
        ("anchor A$0 { }", "B//", "is not a name"),
        ("anchor A$0 { }", " ", "The new name is empty"),
        (
            "anchor A$0 { }\npersona P { }",
            "P",
            "`P` is already declared, as a persona, on line 2. Choose another name.",
        ),
        ("import gone.{B} anchor A$0 { }", "B", "`B` is already imported from `gone`, on line 1."),
        ("voice Desk$0 { } type BarCall { }", "Bar", "`BarCall` is already declared"),
        ("type T$0 { }", "String", "built-in type"),
        ("cache C$0 { } tool T { cache: C }", "none", "`cache: none` has a meaning of its own"),
        ("flow F(q$0: T) { step S { } }", "S", "There is already a step named `S`, on line 1."),
        ("flow F(q$0: T) { probe draft }", "draft", "`draft` is already read on line 1"),
        ('flow F(q$0: T) { use Web on "x" }', "Web", "result of that tool"),
        ("flow F() { let n$0 = 1 }", "Number", "refuses it after `let`"),
        ("let a$0 = 1 let b = 2", "b", "There is already a `let` named `b`"),
        ('tool Web$0 { } flow F(q: T) { use Web on "x" return Web }', "q", "would hide the tool"),
        ("agent A$0 { } flow F() { step S { use_tool T A(x) } }", "with", "would be read as a keyword"),
        ('flow F(id$0: Text) { } axonendpoint E { path: "/a/{id}" execute: F }', "key", "The endpoint `E`, on line 1,"),
        ("type B { id: Text } flow F(id$0: Text) { } axpoint E { body: B execute: F }", "key", "request's `id`"),
    ],
)
def test_refusals(marked, new_name, reason):
    assert reason in refusal(marked, new_name)


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("anc$0hor A { }", "`anchor` is a keyword"),
        ("anchor A { require: source_$0citation }", "`source_citation` is not a name that this program declares"),
        ("anchor A { } // A$0", "There is no name here"),
        ('anchor A { description: "A$0" }', "There is no name here"),
        ("import li$0b.{A}", "A module is named by its file"),
        ("voice Desk { } tool T { target: Desk$0Call }", "`DeskCall` is added by the voice `Desk`"),
    ],
)
def test_nothing_to_rename(marked, reason):
    with pytest.raises(RenameRefused, match=reason):
        prepare_rename(*open_marked(marked))


def test_importers_and_their_cases_change_and_strangers_do_not(tmp_path):
    cases = '[[case]]\nanchors = ["Cited"]\n'
    files = {
        "lib/policy.axon": CITED,
        "main.axon": "import lib.policy.{Cited} run F() constrained_by [Cited$0]",
        "other.axon": "\ufeffimport lib.policy.{\r\n\tCited}\r\n",
        "stranger.axon": f"{CITED} anchor New {{ }}",
        **dict.fromkeys(("lib/policy.cases.toml", "main.cases.toml", "other.cases.toml", "stranger.cases.toml"), cases),
    }
    assert renamed_files(tmp_path, files, "New", unsaved={"main.cases.toml": f"# unsaved\n{cases}"}) == {
        "lib/policy.axon": CITED.replace("Cited", "New"),
        "main.axon": "import lib.policy.{New} run F() constrained_by [New]",
        "other.axon": "import lib.policy.{\r\n\tNew}\r\n",
        "lib/policy.cases.toml": '[[case]]\nanchors = ["New"]\n',
        "main.cases.toml": '# unsaved\n[[case]]\nanchors = ["New"]\n',
        "other.cases.toml": '[[case]]\nanchors = ["New"]\n',
    }


@pytest.mark.parametrize("holder", ["top.axon", "middle.axon", "sibling.axon", "base.axon"])
def test_a_clash_anywhere_in_a_program_is_refused(tmp_path, holder):
    files = {
        "top.axon": "import middle.{M} import sibling.{S}",
        "middle.axon": "import policy.{B} type M { }",
        "sibling.axon": "type S { }",
        "policy.axon": "import base.{T} anchor A$0 { } anchor B { }",
        "base.axon": "type T { }",
    }
    files[holder] += "\nflow New() { }"
    with pytest.raises(RenameRefused, match=f"as a flow, on line 2 of `{holder}`. Imports join the two files"):
        renamed_files(tmp_path, files, "New")


def test_a_fallback_is_renamed_in_the_cases_of_a_program_that_imports_only_its_anchor(tmp_path):
    files = {
        "policy.axon": CITED + "flow Sorry$0() { }",
        "main.axon": "import policy.{Cited}",
        "main.cases.toml": '[[case]]\nexpect = { target = "Sorry" }',
    }
    assert renamed_files(tmp_path, files, "New")["main.cases.toml"] == '[[case]]\nexpect = { target = "New" }'


def test_a_fallback_that_a_module_leaves_to_its_importer_follows_the_flow(tmp_path):
    files = {"policy.axon": CITED, "main.axon": "import policy.{Cited} flow Sorry$0() { }"}
    assert renamed_files(tmp_path, files, "New")["policy.axon"] == CITED.replace("Sorry", "New")
    files["second.axon"] = "import policy.{Cited} flow Sorry() { }"
    with pytest.raises(RenameRefused, match=r"`second\.axon` supplies one too"):
        renamed_files(tmp_path, files, "New")


def test_a_case_file_that_cannot_be_read_is_not_left_behind(tmp_path):
    files = {"main.axon": "anchor A$0 { }", "main.cases.toml": '[[case]]\nanchors = ["A"]'.encode("utf-16")}
    with pytest.raises(RenameRefused, match=r"`main\.cases\.toml` may hold this name.*Save it as UTF-8"):
        renamed_files(tmp_path, files, "New")
