"""Where modules are looked for, and how importers follow what happens to them."""

from axon_lsp.workspace.workspace import Workspace
from tests.marked import open_text, summary, write_files

CITED = "anchor Cited { require: source_citation }\n"
MAIN = "import lib.{Cited}\nflow F() { }\nrun F() constrained_by [Cited]\n"
NO_MODULE = [("error", "undefined-name", "lib")]
NO_NAME = [("error", "undefined-name", "Cited")]


def test_the_root_is_the_configured_one_else_the_environments_else_the_nearest_that_resolves(project, monkeypatch):
    project.write({"a/b/main.axon": MAIN, "lib.axon": CITED, "env/lib.axon": CITED, "set/lib.axon": CITED})

    def root():
        return project.file("a/b/main.axon").modules_root.relative_to(project.root).as_posix()

    assert root() == "."
    project.write({"a/lib.axon": CITED})
    assert root() == "a"
    monkeypatch.setenv("AXON_MODULES_ROOT", str(project.root / "env"))
    assert root() == "env"
    project.write({"axon-lsp.toml": 'modules_root = "set"'})
    assert root() == "set"


def test_a_given_root_is_the_only_one(project):
    project.write({"main.axon": MAIN, "lib.axon": CITED, "src/x.axon": "", "axon-lsp.toml": 'modules_root = "src"'})
    assert project.found() == NO_MODULE


def test_one_root_serves_every_module(project):
    project.write({"main.axon": "import p.mid.{F}", "p/mid.axon": MAIN, "lib.axon": CITED})
    assert project.found() == project.found("p/mid.axon") == []


def test_the_root_is_where_all_the_imports_resolve(project):
    project.write({"p/main.axon": "import top.{T}\n" + MAIN, "p/lib.axon": "", "lib.axon": CITED})
    assert project.write({"top.axon": "type T { }"}).found("p/main.axon") == []


def test_a_file_named_like_the_module_that_it_imports_is_no_cycle(project):
    assert project.write({"app/lib.axon": MAIN, "lib.axon": CITED}).found("app/lib.axon") == []


def test_an_importer_follows_creation_edits_and_deletion(project):
    assert project.write({"main.axon": MAIN}).found() == NO_MODULE
    assert project.write({"lib.axon": CITED}).found() == []
    assert project.write({"lib.axon": "// gone"}).found() == NO_NAME
    (project.root / "lib.axon").unlink()
    assert project.found() == NO_MODULE
    assert [file.path.name for file in project.workspace.known_files()] == ["main.axon"]


def test_a_change_two_imports_away_reaches_the_importer(project):
    assert (
        project.write({"main.axon": MAIN, "lib.axon": "import b.{T}\n" + CITED, "b.axon": "type T { }"}).found() == []
    )
    assert project.write({"b.axon": "type T { } type F { }"}).found() == [("error", "duplicate-name", "F")]


def test_unsaved_text_wins_until_it_is_closed(project):
    project.write({"main.axon": MAIN, "lib.axon": CITED})
    module = project.workspace.open(project.root / "lib.axon", "")
    assert project.found() == NO_NAME
    module.analysis.edit(0, 0, CITED)
    assert project.write({"lib.axon": "// changed behind the editor"}).found() == []
    project.workspace.close(module)
    assert project.found() == NO_NAME


def test_a_module_that_is_only_in_the_editor_counts(project):
    module = project.write({"a/main.axon": MAIN}).workspace.open(project.root / "lib.axon", CITED)
    assert project.found("a/main.axon") == []
    project.workspace.close(module)
    assert project.found("a/main.axon") == NO_MODULE


def test_imports_resolve_with_no_folder_open(project):
    project.write({"lib.axon": CITED})
    assert summary(open_text(MAIN, project.root / "main.axon")[1]) == []


def test_several_folders_keep_their_own_modules(project):
    project.write({"one/main.axon": MAIN, "one/lib.axon": CITED, "two/main.axon": MAIN, "two/lib.axon": ""})
    project.workspace.folders = [project.root / "one", project.root / "two"]
    assert (project.found("one/main.axon"), project.found("two/main.axon")) == ([], NO_NAME)


def test_an_untitled_buffer_imports_from_any_open_folder(project):
    project.write({"one/x.axon": "", "two/lib.axon": CITED})
    assert summary(open_text(MAIN, None, Workspace([project.root / "one", project.root / "two"]))[1]) == []
    assert summary(open_text(MAIN)[1]) == NO_MODULE


def test_a_module_reached_under_two_names_does_not_clash_with_itself(project):
    project.write({"main.axon": MAIN, "lib.axon": CITED})
    (project.root / "link").symlink_to(project.root)
    assert project.found("link/main.axon") == project.found() == []


def test_a_link_that_is_pointed_elsewhere_is_followed(project):
    project.write({"main.axon": MAIN, "v1/lib.axon": CITED, "v2/lib.axon": ""})
    (project.root / "lib.axon").symlink_to("v1/lib.axon")
    assert project.found() == []
    (project.root / "lib.axon").unlink()
    (project.root / "lib.axon").symlink_to("v2/lib.axon")
    assert project.found() == NO_NAME


def test_a_closed_file_is_kept_only_if_it_is_in_a_folder_and_its_modules_only_while_needed(project, tmp_path):
    write_files(tmp_path, {"outside/main.axon": MAIN, "outside/lib.axon": CITED, "project/kept.axon": ""})
    workspace, kept = project.workspace, project.root / "kept.axon"
    for path in (tmp_path / "outside/main.axon", project.root / "never_saved.axon", None, kept):
        workspace.close(workspace.refresh(workspace.open(path, MAIN if path != kept else "")))
    assert [file.path.name for file in workspace.files_read()] == ["lib.axon", "kept.axon"]
    workspace.keep_only([kept])
    assert [file.path for file in workspace.files_read()] == [kept]
