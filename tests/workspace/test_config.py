"""`axon-lsp.toml` and ignore comments."""

import re
from pathlib import Path

import pytest

from axon_lsp.workspace.config import load_config
from tests.marked import apply_edits, found

PERCENT = "anchor A { require: confidence_floor confidence_floor: 85 }"
FOUND = [("error", "out-of-range", "85")]


@pytest.mark.parametrize("level", ["error", "warning", "information", "hint", "off"])
def test_severity_by_code(project, level):
    project.write({"main.axon": PERCENT, "axon-lsp.toml": f'[severity]\nout-of-range = "{level}"'})
    assert project.found() == ([] if level == "off" else [(level, "out-of-range", "85")])


def test_the_nearest_file_alone_governs_and_changes_count_at_once(project):
    assert project.write({"a/b/main.axon": PERCENT}).found("a/b/main.axon") == FOUND
    assert project.write({"axon-lsp.toml": '[severity]\nout-of-range = "off"'}).found("a/b/main.axon") == []
    assert project.write({"a/axon-lsp.toml": ""}).found("a/b/main.axon") == FOUND
    (project.root / "a/axon-lsp.toml").unlink()
    assert project.found("a/b/main.axon") == []


def test_registered_values_and_patterns_join_the_catalogs(project):
    project.write({"main.axon": "anchor A { require: brief reject: [shouting, rival] on_violation: page }"})
    assert [place for _, _, place in project.found()] == ["brief", "shouting", "rival", "page"]
    settings = """
        [catalog]
        require = ["brief"]
        reject = ["shouting"]
        on_violation = ["page"]
        [patterns]
        rival = ["Globex"]
        [allow]
        rival = ["Globex Street"]
    """
    assert project.write({"axon-lsp.toml": settings}).found() == []


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ('module_root = "."', "`module_root` is not a setting. Did you mean `modules_root`?"),
        ('modules_root = "nowhere"', "`modules_root` must be the path of a folder that exists"),
        ("modules_root = 3", "`modules_root` must be the path"),
        ('exclude = "vendor"', "`exclude` must be a list of strings"),
        ('exclude = ["!"]', "`exclude` holds a pattern that is not valid"),
        ('exclude = ["[z-a]"]', "`exclude` holds a pattern that is not valid"),
        ('severity = "off"', "`severity` must be a table"),
        ('[severity]\nout_of_range = "off"', "`severity.out_of_range` is not a code. Did you mean `out-of-range`?"),
        ('[severity]\nsyntax = "warn"', "`severity.syntax` must be `error`, `warning`"),
        ("[severity]\nsyntax = [1]", "`severity.syntax` must be"),
        ('[severity]\nexclude = ["x"]', "Move it above the first `[table]` line."),
        ('[patterns]\nexclude = ["vendor/"]', "Move it above the first `[table]` line."),
        ('[catalog]\nrejects = ["x"]', "`catalog.rejects` is not a catalog. Did you mean `reject`?"),
        ('[catalog]\nenforce = ["at_noon"]', "`catalog.enforce` is not a catalog."),
        ('[catalog]\nreject = ["two words"]', "`catalog.reject` has `two words`"),
        ("[patterns]\nrival = []", "`patterns.rival` needs"),
        ('[patterns]\n"two words" = ["x"]', "`patterns.two words` needs a name"),
        ('[patterns]\ndeterministic = ["x"]', "has the name of a grounding rule"),
        ('[allow]\npii_exposd = ["x"]', "Did you mean `pii_exposed`?"),
        ('[allow]\npii_exposed = [""]', "none of them blank"),
        ("format = 2", "needs a newer axon-lsp"),
        ("exclude = [", "Not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_mistake_is_reported_with_its_key(project, settings, said):
    [problem] = load_config(project.write({"axon-lsp.toml": settings}).root / "axon-lsp.toml").problems
    assert said in problem.message


@pytest.mark.parametrize(
    "marked",
    [
        '# module_root\n«module_root» = "."\nexclude = [\n  "a",\n  «"[z-a]"»,\n]',
        '[severity]\nout-of-range = "hint"\nsyntax = «"warn"»\n«sintax» = "off"',
        '«[sevrity]»\nsyntax = "off"\n[catalog]\nreject = ["fine", «"two words"»]\n[allow]\npii_exposed = ["a", «3»]',
        '«catalog.rejects» = ["x"]\nallow = { «pii_exposd» = ["x"] }',
        "format = 1\r\nexclude = «vendor»\r\n",
    ],
)
def test_each_mistake_is_placed_on_its_key_or_value(tmp_path, marked):
    text = marked.replace("«", "").replace("»", "")
    places = [problem.place for problem in load_config(tmp_path / "axon-lsp.toml", text).problems]
    assert apply_edits(text, [(start, end, f"«{text[start:end]}»") for start, end, _ in places]) == marked


def test_unsaved_settings_count(project):
    project.write({"main.axon": PERCENT})
    project.workspace.unsaved[project.root / "axon-lsp.toml"] = '[severity]\nout-of-range = "off"'
    assert project.found() == []
    project.workspace.unsaved.clear()
    assert project.found() == FOUND


def test_a_mistake_leaves_the_other_settings_in_force_and_cannot_be_silenced(project):
    settings = 'typo = 1\n[severity]\nout-of-range = "hint"\ninvalid-config = "off"'
    project.write({"main.axon": PERCENT, "axon-lsp.toml": settings})
    assert [problem.place.line for problem in project.file("main.axon").config.problems] == [0, 3]
    assert project.found() == [("hint", "out-of-range", "85")]


def test_a_file_saved_on_windows_reads_the_same(project):
    settings = '\ufeff[severity]\r\nout-of-range = "off"\r\n'.encode()
    assert project.write({"main.axon": PERCENT, "axon-lsp.toml": settings}).found() == []


@pytest.mark.parametrize(
    "text",
    [
        PERCENT + " // axon-lsp: ignore[out-of-range]",
        PERCENT + " // axon-lsp: ignore[syntax, out-of-range] a legacy value\r\ntype T { }",
        PERCENT + " /* axon-lsp: ignore[out-of-range] */",
        "  // axon-lsp: ignore[out-of-range]\n" + PERCENT,
    ],
)
def test_an_ignore_comment_silences_its_line_or_standing_alone_the_next(text):
    assert found(text) == []


@pytest.mark.parametrize(
    "text",
    [
        PERCENT + " // axon-lsp: ignore[syntax]",
        PERCENT + " // axon-lsp: ignore",
        PERCENT + "\n// axon-lsp: ignore[out-of-range]",
        "type T { } // axon-lsp: ignore[out-of-range]\n" + PERCENT,
        PERCENT.replace("}", 'description: "// axon-lsp: ignore[out-of-range]" }'),
    ],
)
def test_and_nothing_else(text):
    assert found(text) == FOUND


def test_the_examples_on_the_configuration_page_work(project):
    page = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    assert project.write({"axon-lsp.toml": blocks["toml"], "main.axon": blocks["axon"]}).found() == []
    assert project.write({"main.axon": blocks["axon"].replace("axon-lsp:", "")}).found() != []
