import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from axon_lsp.cli.main import main
from axon_lsp.runtime.cases import append_case

POLICY = "anchor Stable { require: deterministic on_violation: raise Drift }\n"
SAME = {"name": "same", "anchors": ["Stable"], "output": "a", "samples": ["a"], "expect": "accepted"}
DRIFTS = {**SAME, "name": "Drifts", "samples": ["b"], "expect": "raised"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *options: (main(["test", *options]), *capsys.readouterr())


def save(*cases, name="p", policy=POLICY):
    text = ""
    for case in cases:
        text = append_case(text, case)
    Path(f"{name}.axon").write_text(policy)
    Path(f"{name}.cases.toml").write_text(text)


@pytest.mark.parametrize("paths", [[], ["p.axon"], ["p.cases.toml"], [".", "p.axon"]])
def test_each_case_runs_once_however_it_is_named(run, paths):
    save(SAME, DRIFTS)
    status, out, _ = run(*paths, "--require-coverage")
    assert (status, out.splitlines()[-1]) == (0, "2 passed")


def test_a_failure_shows_expected_against_actual(run):
    save({**DRIFTS, "expect": "accepted"})
    status, out, _ = run()
    assert (status, out.splitlines()[1:4]) == (
        1,
        [
            "  FAIL  Drifts (p.cases.toml:3)",
            "        expected: accepted",
            "        actual:   raised Drift by Stable (deterministic)",
        ],
    )


def test_a_gap_fails_only_when_coverage_is_required(run):
    save(SAME, policy=POLICY + "anchor Unused { require: deterministic confidence_floor: 0.5 }")
    status, out, _ = run()
    assert (status, out.count("gap: no case fails it"), out.count("gap: no case reaches it")) == (0, 1, 2)
    assert run("--require-coverage", "--junit", "r.xml")[0] == 1
    assert ElementTree.parse("r.xml").getroot().get("failures") == "3"


def test_an_imported_anchor_is_covered_by_the_cases_of_every_file(run):
    save(SAME, name="lib")
    save(DRIFTS, name="main", policy="import lib.{Stable}\n")
    assert run("--require-coverage")[0] == 0


def test_the_filter_picks_by_name(run):
    save({**SAME, "expect": "raised"}, DRIFTS)
    assert run("-k", "drift")[1].splitlines()[-1] == "1 passed"
    assert run("--filter", "nothing")[0] == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No cases in"),
        (b"# nothing yet", "has no cases"),
        (b"[[case]]\nanchors = ['Stable']\noutput = 'a'", "no `expect`"),
        (b"[[case]]\nanchors = ['Gone']\noutput = 'a'\nexpect = 'raised'", "no anchor named"),
        (b"[[case]]\nname = ", "Not valid TOML"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_what_cannot_run_is_status_2(run, content, message):
    Path("p.axon").write_text(POLICY)
    if content:
        Path("p.cases.toml").write_bytes(content)
    status, out, err = run()
    assert (status, message in out + err) == (2, True)


def test_junit_has_every_case_and_survives_any_text(run):
    save(SAME, {**DRIFTS, "name": "<b>\x1b&", "output": "\x00]]>", "expect": "accepted"})
    save(SAME, name="orphan")
    Path("orphan.axon").unlink()
    assert run("--junit", "out/r.xml")[0] == 2
    root = ElementTree.parse("out/r.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [(case.get("name"), [child.tag for child in case]) for case in root.iter("testcase")] == [
        ("orphan.cases.toml", ["error"]),
        ("same", []),
        ("<b>\\x1b&", ["failure"]),
    ]


def test_junit_does_not_overwrite_a_source_file(run):
    save(SAME)
    assert (run("--junit", "p.axon")[0], Path("p.axon").read_text()) == (2, POLICY)


@pytest.mark.parametrize("paths", [[], ["p.axon", "bare.axon"]])
def test_required_coverage_counts_a_program_with_no_case_file_even_if_its_anchor_is_a_copy(run, paths):
    save(SAME, DRIFTS)
    Path("bare.axon").write_text(POLICY)
    status, out, _ = run(*paths, "--require-coverage")
    assert (status, out.splitlines()[-1]) == (1, "2 passed, 1 coverage gap")
    assert "Coverage of bare.axon, which has no case file\n  Stable  deterministic    0 pass   0 fail  gap" in out


def test_a_module_with_no_case_file_is_covered_by_its_importers_and_one_with_no_anchor_needs_none(run):
    save(SAME, DRIFTS, name="main", policy="import lib.{Stable}\n")
    Path("lib.axon").write_text(POLICY)
    Path("types.axon").write_text("type T { }")
    assert run("--require-coverage")[0] == 0
    Path("lib.axon").write_text(POLICY + "anchor NotImported { require: deterministic }")
    assert run("--require-coverage")[0] == 1


def test_with_no_case_at_all_required_coverage_shows_the_gaps(run):
    Path("p.axon").write_text(POLICY)
    status, out, _ = run("--require-coverage")
    assert (status, out.splitlines()[-1]) == (1, "1 coverage gap")
    Path("p.axon").write_text("type T { }")
    assert run("--require-coverage")[0] == 2


@pytest.mark.parametrize("paths", [[], ["p.axon"], ["p.cases.toml"]])
def test_a_pipe_named_like_a_case_file_is_not_waited_for(run, paths):
    Path("p.axon").write_text(POLICY)
    os.mkfifo("p.cases.toml")
    status, out, _ = run(*paths)
    assert (status, "not a regular file" in out) == (2, True)


ON_A_FULL_DISK = """
import resource, sys
from axon_lsp.cli.main import main

resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
sys.exit(main(["test", "--junit", "r.xml"]))
"""


def test_a_report_that_does_not_fit_leaves_the_last_one_whole(run):
    save(SAME)
    run("--junit", "r.xml")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    done = subprocess.run([sys.executable, "-B", "-c", ON_A_FULL_DISK], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (2, "error: r.xml: File too large.\n")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
