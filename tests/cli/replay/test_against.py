import subprocess
import tomllib
from pathlib import Path

import pytest

from axon_lsp.cli.main import main
from tests.marked import write_files

FILES = {
    "lib/rules.axon": "anchor Clean { require: legal_basis_present reject: [rival] confidence_floor: 0.5 }",
    "app/p.axon": 'import lib.rules.{Clean}\nflow Ask(q: String) { }\nrun Ask("q") constrained_by [Clean]',
    "axon-lsp.toml": '[patterns]\nrival = ["Globex"]',
}
LINES = [{"output": "Hi"}, {"output": "Try Globex."}, {"output": "Try Initech."}, {"output": "Hi", "confidence": 0.6}]


def git(*words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *identity, *words], check=True, capture_output=True, text=True).stdout


def change(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


@pytest.fixture
def changed(replay, tmp_path):
    write_files(tmp_path, FILES)
    replay.write(*LINES)
    git("init")
    git("add", ".")
    git("commit", "-m", "First")
    assert replay.run("--against", "HEAD", file="app/p.axon")[0] == 0
    change("lib/rules.axon", "0.5", "0.7")
    change("axon-lsp.toml", "Globex", "Initech")
    return replay


@pytest.mark.parametrize("root_from_the_environment", [False, True])
def test_imports_and_settings_come_from_the_revision(changed, monkeypatch, root_from_the_environment):
    if root_from_the_environment:
        monkeypatch.setenv("AXON_MODULES_ROOT", ".")
    before = git("status", "--porcelain"), git("diff")
    flips = changed.report("--against", "HEAD", file="app/p.axon")["flips"]
    assert [(flip["line"], flip["before"], flip["after"], flip["why"]) for flip in flips] == [
        (2, "raised", "accepted", "no longer fails Clean.rival"),
        (3, "accepted", "raised", "now fails Clean.rival"),
        (4, "accepted", "raised", "now fails Clean.confidence_floor"),
    ]
    status, out, _ = changed.run("--against", "HEAD", file="app/p.axon")
    assert (status, "3 verdicts flip against HEAD" in out) == (1, True)
    assert (git("status", "--porcelain"), git("diff")) == before


@pytest.mark.parametrize("revision", ["nowhere", "--output=x"])
def test_an_unknown_revision_is_named(changed, revision):
    status, _, err = changed.run(f"--against={revision}", file="app/p.axon")
    assert (status, "git knows no revision" in err) == (2, True)


def test_what_the_revision_lacks_is_said_to_be_lacking_there(changed):
    Path("app/new.axon").write_text(FILES["app/p.axon"])
    assert "At HEAD: there is no app/new.axon." in changed.run("--against", "HEAD", file="app/new.axon")[2]
    change("app/p.axon", "flow", "anchor New { require: deterministic }\nflow")
    assert (
        "At HEAD: There is no anchor"
        in changed.run("--against", "HEAD", file="app/p.axon", stack=("--anchor", "New"))[2]
    )


def test_the_flips_become_cases_that_pass_and_are_saved_once(changed):
    for said in ("Saved 3 cases", "3 more it had already"):
        assert said in changed.run("--against", "HEAD", "--save-cases", file="app/p.axon")[2]
    cases = tomllib.loads(Path("app/p.cases.toml").read_text())["case"]
    assert [case["name"] for case in cases] == [f"line {number} of log.jsonl" for number in (2, 3, 4)]
    assert main(["test", "app/p.axon"]) == 0


def test_chosen_lines_are_added_to_what_the_file_holds_or_none_is(replay):
    Path("faq.md").write_text("Refunds take 5 days.")
    Path("p.cases.toml").write_text("# mine")
    replay.write(
        {"output": "Hi", "evidence": "faq.md"}, {"output": "Hi", "confidence": 0}, {"output": "SSN 536-90-4399"}
    )
    status, _, err = replay.run("--save-cases", "1,9")
    assert (status, "line 9" in err, Path("p.cases.toml").read_text()) == (2, True, "# mine")
    assert "Personal data was saved as it is, from line 3." in replay.run("--save-cases", "1-3")[2]
    Path("faq.md").unlink()
    assert (Path("p.cases.toml").read_text().startswith("# mine\n"), main(["test", "p.axon"])) == (True, 0)


def test_a_handler_that_now_lets_the_text_through_is_a_flip(changed):
    change("p.axon", "escalate", "warn")
    changed.write({"output": "Hi", "confidence": 0})
    [flip] = changed.report("--against", "HEAD")["flips"]
    assert (flip["before"], flip["after"], flip["why"]) == ("handled", "handled", "Sure now gives warn, not escalate")
