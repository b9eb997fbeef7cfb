import pytest

MAIN = "import policy.{Cited, Stable, Reply}\n"
POLICY = """\
anchor Cited { require: source_citation }
anchor Stable { require: deterministic }
flow Reply() { }
"""


@pytest.mark.parametrize(
    ("good", "bad"),
    [("source_citation", "source_citaton"), ("require: source_citation", ""), ("require: source", "require source")],
)
def test_only_the_anchor_that_has_the_error_is_marked_and_only_while_it_has(project, good, bad):
    project.write({"main.axon": MAIN, "policy.axon": POLICY.replace(good, bad)})
    assert errors(project) == [("broken-import", "Cited")]
    assert errors(project.write({"policy.axon": POLICY})) == []


def test_the_message_gives_the_error(project):
    project.write({"main.axon": MAIN, "policy.axon": POLICY.replace("deterministic", "determinstic")})
    [message] = [message for message in project.messages() if "has an error" in message]
    assert message.startswith("The anchor `Stable` has an error in `policy`: `determinstic` is not ")


@pytest.mark.parametrize(
    "files",
    [
        {"lib/policy.axon": "// axon-lsp: ignore[unknown-catalog-value]\nanchor A { require: brief }"},
        {"lib/policy.axon": "anchor A { require: brief }", "lib/axon-lsp.toml": '[catalog]\nrequire = ["brief"]'},
        {"lib/policy.axon": "anchor A { require: deterministic on_violation: fallback Gone }"},
    ],
)
def test_what_is_no_error_in_the_module_is_none_in_its_importer(project, files):
    assert errors(project.write({"main.axon": "import lib.policy.{A}", **files})) == []


def test_modules_that_import_each_other_are_each_marked_once(project):
    project.write({"main.axon": "import b.{B}\nanchor A { }", "b.axon": "import main.{A}\nanchor B { }"})
    for name, imported in (("main.axon", "B"), ("b.axon", "A")):
        assert errors(project, name).count(("broken-import", imported)) == 1


def errors(project, name="main.axon"):
    return [(code, place) for severity, code, place in project.found(name) if severity == "error"]
