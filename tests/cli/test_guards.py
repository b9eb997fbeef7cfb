import json
import re

import pytest

from axon_lsp.cli.main import main
from tests.marked import write_files

POLICY = """\
import base.{Stable}
anchor Cited { require: source_citation }
anchor Spare { require: evidence_backed }
flow Shared() { }
"""
MAIN = """\
anchor Own { require: deterministic }
import policy.{Cited, Shared}
persona Clerk { }
flow Answer() { }
flow Idle() { }
run Answer() as Clerk constrained_by [Spare] constrained_by [Own, Cited]
know { run Shared() }
axpoint Ask { method: POST path: "/ask" execute: Answer public: true }
"""
FILES = {"main.axon": MAIN, "policy.axon": POLICY, "base.axon": "anchor Stable { require: deterministic }"}
FLOW = "flow F() { }\n"


@pytest.fixture
def guards(tmp_path, monkeypatch, capsys):
    def run(files, *options):
        write_files(tmp_path, files)
        return main(["guards", *options]), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_a_run_has_what_it_binds_and_an_endpoint_every_anchor_of_the_program(guards):
    status, out, _ = guards(FILES, "--format", "json")
    assert status == 0
    assert [(row["path"], row["line"], row["flow"], row["anchors"]) for row in json.loads(out)] == [
        ("main.axon", 6, "Answer", ["Own", "Cited"]),
        ("main.axon", 7, "Shared", []),
        ("main.axon", 8, "Answer", ["Stable", "Cited", "Spare", "Own"]),
    ]


def test_the_text_also_names_the_flows_that_nothing_starts(guards):
    assert guards(FILES, "--require")[:2] == (
        1,
        "main.axon:5: flow Idle: no `run` or endpoint starts it\n"
        "main.axon:6: run Answer as Clerk: Own, Cited\n"
        "main.axon:7: run Shared: no anchor\n"
        "main.axon:8: endpoint Ask serves Answer: Stable, Cited, Spare, Own\n"
        "2 runs and 1 endpoint: 1 unguarded.\n"
        "`axon run` applies only the anchors that a `run` binds. AXON's server applies every anchor in the program.\n",
    )


@pytest.mark.parametrize(
    ("text", "status", "said"),
    [
        ("anchor A { require: deterministic }\nrun F() constrained_by [A]", 0, "run F: A\n"),
        ("", 0, "No `run` or endpoint in 1 file."),
        ("run F()", 1, "run F: no anchor"),
        ("flow G() { run F() }", 1, "run F: no anchor"),
        ('axonendpoint E { method: GET path: "/" execute: F }', 1, "endpoint E serves F: no anchor"),
        ("run F() constrained_by [Gone]", 1, "Gone (no such anchor)"),
        ("anchor A { require: determinstic }\nrun F() constrained_by [A]", 1, "A (has an error)"),
        ("rnu F()", 2, "syntax error on line 2"),
        ("import gone.{A}\nrun F() constrained_by [A]", 2, "There is no module `gone`"),
    ],
)
def test_require_passes_only_what_is_surely_guarded(guards, text, status, said):
    given, out, err = guards({"a.axon": FLOW + text}, "--require")
    assert (given, said in out + err) == (status, True)


def test_nothing_to_read_is_status_2(guards):
    assert (guards({})[0], guards({}, "gone.axon")[0]) == (2, 2)


def test_the_diagram_shares_anchors_and_keeps_a_name_as_text(guards):
    name = 'a"]\n click x <b>`%%{init}%% direction TB _x_.axon'
    program = "import policy.{Cited}\n" + FLOW + 'run F() constrained_by [Cited, "<i>\\""]'
    files = {name: program, "z.axon": program, "policy.axon": "anchor Cited { require: source_citation }"}
    _, out, _ = guards(files, "--format", "mermaid")
    labels = re.findall(r'\["(.*)"\]', out)
    assert all(re.fullmatch(r"(?:[A-Za-z0-9 ,./-]|#\d+;)+", label) and "direction TB" not in label for label in labels)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), labels[0]) == name
    assert (labels.count("Cited"), out.count("-->|1| anchor1")) == (1, 2)
