import pytest

from tests.marked import summary

CITED = "anchor Cited { require: source_citation }\n"
STABLE = "anchor Stable { require: deterministic }\n"
USE = "flow F() { }\nrun F() constrained_by [Cited]\n"
LEVELS = {
    4: "know { }",
    3: "believe { }",
    2: "doubt { }",
    1: "speculate { }",
    0: "",
}


@pytest.mark.parametrize(
    "main",
    [
        "import policies.safety.{Cited}\n" + USE,
        "import policies.safety {Cited, Stable}\n" + USE,
        USE + "import policies.safety.{Cited}",
        "know { import policies.safety.{Cited} }\n" + USE,
        "flow G() { know { import policies.safety.{Cited} } step S { } }\n" + USE,
        "import policies.safety.{Cited, Cited}\nimport policies.safety.{Cited}\n" + USE,
    ],
)
def test_an_import_serves_the_whole_file(project, main):
    assert project.write({"main.axon": main, "policies/safety.axon": CITED + STABLE}).found() == []


@pytest.mark.parametrize("statement", ["import lib", "import lib.Cited", "import @acme.lib.{Cited}"])
def test_an_import_without_braces_or_with_a_scope_binds_nothing(project, statement):
    project.write({"main.axon": f"{statement}\n{USE}", "lib.axon": CITED})
    assert [code for _, code, _ in project.found()] == ["invalid-import", "undefined-name"]


@pytest.mark.parametrize(
    "rest",
    ["lib.{}", "lib.{A,}", "lib.{A as B}", "lib.*", "@acme/a", "lib.{A} @pinned", "lib.{A} with apx { }", "anchor.{A}"],
)
def test_forms_that_do_not_parse(project, rest):
    project.write({"main.axon": f"import {rest}\n", "lib.axon": "type A { }"})
    assert [code for _, code, _ in project.found()].count("syntax") == 1


@pytest.mark.parametrize("module", [CITED, f"know {{ {CITED} }}", f"flow G() {{ know {{ {CITED} }} step S {{ }} }}"])
def test_declarations_in_epistemic_blocks_are_exported(project, module):
    assert project.write({"main.axon": "import lib.{Cited}\n" + USE, "lib.axon": module}).found() == []


@pytest.mark.parametrize("module", ["let Cited = 1", "import base.{Cited}", f"flow G() {{ {CITED} }}"])
def test_lets_imported_names_and_nested_anchors_are_not(project, module):
    project.write({"main.axon": "import lib.{Cited}", "lib.axon": module, "base.axon": CITED})
    assert project.found() == [("error", "undefined-name", "Cited")]


def test_a_file_sees_only_the_names_that_it_lists(project):
    project.write({"main.axon": "import lib.{Stable}\n" + USE, "lib.axon": CITED + STABLE})
    assert project.messages() == ["There is no anchor named `Cited`. Import it from `lib`."]


def test_an_imported_name_has_its_kind(project):
    project.write({"main.axon": "import lib.{Cited}\n" + USE, "lib.axon": "persona Cited { }"})
    assert project.messages() == ["`Cited` is a persona, not an anchor."]


def test_a_missing_module_is_one_error_with_the_path_tried(project):
    project.write({"main.axon": "import policies.safty.{Cited}\n" + USE, "policies/safety.axon": CITED})
    assert project.found() == [("error", "undefined-name", "policies.safty")]
    assert "`policies/safty.axon`" in project.messages()[0]
    assert "Did you mean `policies.safety`?" in project.messages()[0]


def test_there_is_no_standard_library(project):
    project.write({"main.axon": "import axon.anchors.{NoHallucination}"})
    assert project.found() == [("error", "undefined-name", "axon.anchors")]
    assert project.write({"axon/anchors.axon": "anchor NoHallucination { require: deterministic }"}).found() == []


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"lib.axon": b"// caf\xe9"}, "not UTF-8"),
        ({"lib.axon/inside.txt": ""}, "not a regular file"),
        ({"lib.axon": "import gone.{X}\n" + CITED}, "`lib` imports `gone`"),
    ],
)
def test_a_module_that_cannot_be_loaded_is_marked_on_the_import(project, files, said):
    [message] = project.write({"main.axon": "import lib.{Cited}\n" + USE, **files}).messages()
    assert said in message


@pytest.mark.parametrize(
    "files",
    [
        {"main.axon": "import a.{Cited}\n" + CITED, "a.axon": CITED},
        {"main.axon": "import a.{Cited}\npersona Stable { }", "a.axon": CITED + STABLE},
        {"main.axon": "import a.{Cited}\nimport b.{Cited}", "a.axon": CITED, "b.axon": CITED},
        {"main.axon": "import a.{Cited}", "a.axon": "import b.{T}\n" + CITED + STABLE, "b.axon": "type T { }" + STABLE},
    ],
    ids=["no shadowing", "neither imported", "from two modules", "deep in the program"],
)
def test_linked_modules_share_one_namespace(project, files):
    assert [(severity, code) for severity, code, _ in project.write(files).found()] == [("error", "duplicate-name")]


def test_a_diamond_is_no_clash(project):
    project.write(
        {
            "main.axon": "import a.{A}\nimport b.{B}\nimport base.{Cited}",
            "a.axon": "import base.{Cited}\ntype A { }",
            "b.axon": "import base.{Cited}\ntype B { }",
            "base.axon": CITED,
        }
    )
    assert project.found() == []


def test_unrelated_programs_in_one_folder_never_clash(project):
    program = "import lib.{Cited}\n" + USE
    project.write({"main.axon": program, "other.axon": program, "third.axon": CITED + USE, "lib.axon": CITED})
    assert [summary(project.workspace.refresh(file)) for file in project.workspace.scan()] == [[]] * 4


@pytest.mark.parametrize(
    "files",
    [
        {"main.axon": "import main.{A}\ntype A { }"},
        {"main.axon": "import b.{B}\ntype A { }", "b.axon": "import main.{A}\ntype B { }"},
        {"main.axon": "import b.{B}", "b.axon": "import c.{C}\ntype B { }", "c.axon": "import b.{B}\ntype C { }"},
    ],
    ids=["itself", "through another", "further on"],
)
def test_a_cycle_is_one_error(project, files):
    assert [(severity, code) for severity, code, _ in project.write(files).found()] == [("error", "import-cycle")]


@pytest.mark.parametrize(
    ("ours", "theirs", "plain", "allowed"),
    [
        (4, 4, None, None),
        (1, 4, None, None),
        (4, 3, "warning", None),
        (3, 1, "warning", None),
        (4, 1, "error", "warning"),
        (4, 0, None, None),
        (0, 1, None, None),
    ],
)
def test_importing_a_weaker_module(project, ours, theirs, plain, allowed):
    for annotation, severity in (("", plain), ("@allow_downgrade", allowed)):
        project.write(
            {"main.axon": f"import lib.{{T}} {annotation}\n{LEVELS[ours]}", "lib.axon": "type T { }" + LEVELS[theirs]}
        )
        assert project.found() == ([(severity, "weaker-import", "lib")] if severity else [])


def test_a_files_first_anchor_can_put_a_warning_on_its_imports(project):
    project.write({"main.axon": "import lib.{Gate}\n", "lib.axon": "shield Gate { scan: [pii_leak] }"})
    assert project.found() == []
    assert project.write({"main.axon": "import lib.{Gate}\n" + CITED}).found() == [("warning", "weaker-import", "lib")]


def test_too_many_modules(project):
    project.write({f"m{n}.axon": f"import m{n + 1}.{{T{n + 1}}}\ntype T{n} {{ }}" for n in range(520)})
    [message] = project.messages("m0.axon")
    assert "at most 512 modules" in message
