import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from axon_lsp.analysis.registry import codes
from axon_lsp.cli import every_core
from axon_lsp.cli.main import main
from tests.marked import write_files

GOOD = "anchor Cited { require: source_citation }\n"
PERCENT = "anchor Triage { require: confidence_floor confidence_floor: 85 }\n"
MESSAGE = "`confidence_floor` runs from 0.0 to 1.0, but this is `85`. If you meant 85%, write `0.85`."


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for name in ("FORCE_COLOR", "AXON_MODULES_ROOT"):
        monkeypatch.delenv(name, raising=False)

    def check(files, *options):
        write_files(tmp_path, files)
        return main(["check", *options]), *capsys.readouterr()

    return check


def places(out):
    return [(Path(row["path"]).as_posix(), row["code"]) for row in json.loads(out)]


def test_text_shows_the_line_with_the_token_underlined(check):
    shown = f"""\
        a.axon:1:61: error[out-of-range]: {MESSAGE}
          | anchor Triage {{ require: confidence_floor confidence_floor: 85 }}
          |                                                             ^^

        Checked 2 files: 1 error.
        """
    assert check({"a.axon": PERCENT, "b.axon": GOOD}) == (1, dedent(shown), "")


@pytest.mark.parametrize(("lead", "columns"), [("\t", 4), ("/* 日本 */", 10), ("/* \x1b */", 10)])
def test_carets_stay_under_the_token(check, lead, columns):
    _, out, _ = check({"a.axon": f"{lead}anchor A {{ require: nope }}".encode()})
    assert out.splitlines()[2] == "  | " + " " * (columns + 20) + "^^^^"
    assert "\x1b" not in out


def test_a_long_line_is_windowed(check):
    padding = f"/* {'word ' * 5000}*/"
    _, line, carets, *_ = check({"a.axon": padding + PERCENT.strip() + padding})[1].splitlines()
    assert (line[:7], line[-3:], line[carets.index("^") :][:2]) == ("  | ...", "...", "85")
    assert len(line) <= 100


def test_colour_when_it_is_wanted(check, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;31merror[out-of-range]\x1b[0m" in check({"a.axon": PERCENT})[1]


def test_json_counts_characters_from_one(check):
    status, out, err = check({"a.axon": f"\r\n/*😀*/{PERCENT}".encode()}, "--format", "json")
    row = {"path": "a.axon", "code": "out-of-range", "severity": "error", "message": MESSAGE}
    assert json.loads(out) == [{**row, "line": 2, "column": 66, "end_line": 2, "end_column": 68}]
    assert (status, err) == (1, "Checked 1 file: 1 error.\n")


def test_sarif(check):
    log = json.loads(check({"my dir/é#.axon": f"/*😀*/{PERCENT}"}, "--format", "sarif")[1])
    [run] = log["runs"]
    [result] = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert (rule["id"], result["ruleId"], result["level"]) == ("out-of-range", "out-of-range", "error")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20dir/%C3%A9%23.axon", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 1, "startColumn": 66, "endLine": 1, "endColumn": 68},
    }


def test_sarif_makes_no_link_of_an_authors_text(check):
    out = check({"a.axon": 'persona P { tone: "[a](b){0}" }'}, "--format", "sarif")[1]
    assert r"\[a\](b){{0}}" in json.loads(out)["runs"][0]["results"][0]["message"]["text"]


def test_sarif_doubles_every_brace(check):
    [run] = json.loads(check({"a.axon": "anchor A {"}, "--format", "sarif")[1])["runs"]
    assert run["results"][0]["message"]["text"] == "This `{{` is never closed. Add the `}}` that ends it."
    texts = [text for rule in run["tool"]["driver"]["rules"] for text in rule["help"].values()]
    assert any("{{" in text for text in texts)
    assert not any({"{", "}"} & set(text.replace("{{", "").replace("}}", "")) for text in texts)


def test_github_annotations_are_utf_8_and_hold_no_control_character(tmp_path):
    write_files(tmp_path, {"règle規\x1b[31m.axon": PERCENT})
    command = [sys.executable, "-m", "axon_lsp", "check", "--format", "github"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    out = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=False).stdout
    assert out.decode().startswith("::error file=règle規\\x1b[31m.axon,line=1,")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("notes.md", f"# Policy; v2\n\n```axon\n{GOOD * 5}```\n"),
        ("a.py", "import os\n\nprint(os.getcwd(), 'a')\n"),
        ("e", ""),
    ],
)
def test_a_file_that_is_not_axon_is_said_to_be_none_and_left_alone(check, name, text):
    status, out, err = check({name: text, "a.axon": GOOD}, "--fix", name, "a.axon")
    assert (status, out, Path(name).read_text()) == (2, "Checked 1 file: no findings.\n", text)
    assert err.startswith(f"error: {name} is not AXON") and err.count("\n") == 1


def test_a_program_under_another_suffix_is_checked(check):
    assert places(check({"a.txt": PERCENT}, "--format", "json", "a.txt")[1]) == [("a.txt", "out-of-range")]


def test_github_annotations_are_escaped_and_relative(check, tmp_path):
    out = check({"a,b:\n::c.axon": PERCENT}, "--format", "github", str(tmp_path))[1]
    properties = "file=a%2Cb%3A%0A%3A%3Ac.axon,line=1,col=61,endLine=1,endColumn=63,title=out-of-range"
    assert out == f"::error {properties}::{MESSAGE.replace('%', '%25')}\n"


def test_warnings_pass_and_the_runtime_adds_its_own(check):
    anchor = 'anchor A { require: deterministic reject: [pii_exposed] unknown_response: "Mail kim@example.com" }'
    status, out, _ = check({"a.axon": anchor}, "--format", "json")
    assert (status, places(out)) == (0, [("a.axon", "rejected-unknown-response")])


def test_it_goes_on_past_files_that_cannot_be_read(check, tmp_path):
    (tmp_path / "b.axon").symlink_to("nowhere")
    status, out, _ = check({"a.axon": b"\xff", "c.axon": PERCENT}, "--format", "json")
    assert (status, [code for _, code in places(out)]) == (1, ["unreadable-file", "unreadable-file", "out-of-range"])


def test_a_missing_path_fails_the_run_after_the_others_are_checked(check):
    status, out, err = check({"a.axon": GOOD}, "gone.axon", "a.axon")
    assert (status, out, err) == (2, "Checked 1 file: no findings.\n", "error: gone.axon: No such file or directory.\n")


def test_nothing_to_check(check):
    status, out, err = check({"notes.txt": ""})
    assert (status, out, "no .axon file" in err) == (2, "", True)


def test_a_faulty_configuration_is_reported_once(check):
    status, _, err = check({"a.axon": GOOD, "b/c.axon": GOOD, "axon-lsp.toml": "exclud = []"})
    assert (status, err.count("axon-lsp.toml:1: `exclud` is not a setting")) == (2, 1)


def test_force_exclude_passes_over_named_files_without_failing(check):
    files = {"vendor/a.axon": PERCENT, "axon-lsp.toml": 'exclude = ["vendor/"]'}
    assert (check(files, "vendor/a.axon")[0], check(files, "--force-exclude", "vendor/a.axon")[0]) == (1, 0)


def test_an_error_in_an_imported_module_fails_the_importer_and_shows_once(check):
    user = "import p.lib.{Cited}\nflow F() { }\nrun F() constrained_by [Cited]"
    files = {"a.axon": user, "b.axon": user, "p/lib.axon": GOOD + PERCENT}
    for paths in (["a.axon", "b.axon"], ["."]):
        status, out, _ = check(files, "--format", "json", *paths)
        assert (status, places(out)) == (1, [("p/lib.axon", "out-of-range")])
    assert check({"axon-lsp.toml": 'exclude = ["p/"]'})[0] == 0


def test_fix_applies_only_the_safe_fixes_and_keeps_the_files_form(check):
    written = "\ufeff# note\r\nanchor A { require: source_citaton; confidence_floor: .5 }\r\n"
    status, out, err = check({"a.axon": written.encode(), "b.axon": GOOD}, "--fix", "--format", "json")
    fixed = "\ufeff// note\r\nanchor A { require: source_citaton confidence_floor: 0.5 }\r\n"
    assert Path("a.axon").read_bytes() == fixed.encode()
    assert [code for _, code in places(out)] == ["byte-order-mark", "unknown-catalog-value"]
    assert (status, err) == (1, "Checked 2 files, fixed 1: 1 error, 1 warning.\n")


def test_a_fix_that_cannot_be_written_fails_the_run(check, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    status, _, err = check({"a.axon": "# note\n"}, "--fix")
    assert (status, Path("a.axon").read_text(), "read-only" in err) == (2, "# note\n", True)


def _process_ids(batch):
    return [os.getpid()] * len(batch)


def test_only_many_files_start_other_processes(monkeypatch):
    monkeypatch.setattr(every_core, "cores", lambda: 2)
    assert set(every_core.in_batches(_process_ids, [Path("a")] * 20)) == {os.getpid()}
    assert os.getpid() not in set(every_core.in_batches(_process_ids, [Path("a")] * 1000))


def test_many_files_are_reported_in_order_without_pygls_or_the_rules(tmp_path):
    names = [f"{number:03}.axon" for number in range(500)]
    write_files(tmp_path, dict.fromkeys(names, PERCENT))
    command = [sys.executable, "-X", "importtime", "-m", "axon_lsp", "check", "--format", "json"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert [name for name, _ in places(shown.stdout)] == names
    assert [name for name in ("pygls", "lsprotocol", "runtime.registry") if name in shown.stderr] == []


def test_explain_lists_every_code_and_shows_each_page(capsys):
    assert main(["explain"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(codes())
    for name in codes():
        assert main(["explain", name]) == 0
        page = capsys.readouterr().out
        assert page.startswith(f"{name} (")
        assert "```" not in page


@pytest.mark.parametrize(
    ("asked", "advice"),
    [("out_of_rnge", "Did you mean `out-of-range`?"), ("nested", "`nested-anchor`"), ("E42", "lists the codes")],
)
def test_explain_helps_with_a_near_miss(capsys, asked, advice):
    assert (main(["explain", asked]), advice in capsys.readouterr().err) == (2, True)


def test_each_pre_commit_hook_is_a_command_that_runs(check):
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    entries = [line.split()[2:] for line in hooks.splitlines() if line.startswith("  entry: axon-lsp ")]
    check({"vendor/a.axon": PERCENT, "axon-lsp.toml": 'exclude = ["vendor/"]'})
    assert {entry[0]: main([*entry, "vendor/a.axon"]) for entry in entries} == {"check": 0, "format": 0}
