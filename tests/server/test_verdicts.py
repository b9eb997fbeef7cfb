import json
import subprocess
import sys
import tomllib

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from tests.marked import write_files
from tests.server.editor import until

PROGRAM = """\
anchor Private { require: legal_basis_present reject: [pii_exposed] on_violation: raise Leak }
anchor Steady { require: deterministic }
flow Answer(q: String) { step S { ask: "x" } }
run Answer("q") constrained_by [Private, Steady]
"""
CASES = """\
# Kept by the support team.
[[case]]
name = "an address is stopped"
anchors = ["Private"]
output = "Write to dana.reyes@example.com."
accesses = []
expect = "raised"

[[case]]
name = "a plain answer"
run = "Answer"
output = "It has shipped."
samples = ["It has shipped."]
accesses = []
expect = "accepted"
"""
LEAK = {"anchors": ["Private"], "output": "😀 Write to dana.reyes@example.com.", "accesses": []}


async def titles(editor, uri):
    return [(lens.range.start.line, lens.command.title) for lens in await editor.lenses(uri)]


async def click(editor, lens):
    await editor.command(lens.command.command, *lens.command.arguments)
    return editor.client.messages[-1].message


def open_program(editor, folder, cases=CASES):
    write_files(folder, {"desk.axon": PROGRAM} | ({"desk.cases.toml": cases} if cases else {}))
    return editor.open(PROGRAM, folder / "desk.axon")


async def test_the_dry_run_reads_unsaved_text_and_agrees_with_the_command_line(editor, tmp_path):
    uri = open_program(editor, tmp_path)
    result = await editor.command("axon.dryRunAnchor", {"uri": uri, "case": LEAK})
    command = [sys.executable, "-m", "axon_lsp", "dry-run", "desk.axon", "--case", json.dumps(LEAK), "--format", "json"]
    printed = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).stdout)
    assert (result["outcome"], result["target"]) == ("raised", "Leak")
    assert result | {"audit": None} == printed | {"audit": None}
    editor.replace(uri, "reject: [pii_exposed]", "")
    assert (await editor.command("axon.dryRunAnchor", {"uri": uri, "case": LEAK}))["outcome"] == "accepted"


@pytest.mark.parametrize(
    ("argument", "named"),
    [
        ({"case": LEAK | {"confidence": "high"}}, "`confidence`"),
        ({"case": LEAK | {"jsonrpc": "2.0"}}, "`jsonrpc`"),
        ({"case": LEAK | {"output": None}}, "`output`"),
        ({"case": LEAK | {"anchors": ["Privat"]}}, "Did you mean `Private`?"),
        ({"case": "text"}, "`case`"),
        ({"case": LEAK, "uri": None}, "`uri`"),
        ({"case": LEAK, "uri": "file:///nowhere.axon"}, "`uri`"),
    ],
)
async def test_a_malformed_dry_run_is_refused_with_the_field(editor, argument, named):
    with pytest.raises(JsonRpcException) as refusal:
        await editor.command("axon.dryRunAnchor", {"uri": editor.open(PROGRAM)} | argument)
    assert refusal.value.code == -32602
    assert named in refusal.value.message


async def test_no_evidence_is_read_from_outside_the_folder(start_editor, tmp_path):
    write_files(tmp_path, {"private/notes.txt": "Refunds take 5 days.", "work/faq/a.txt": "Refunds take 5 days."})
    editor = await start_editor(folders=[tmp_path / "work"])
    uri = editor.open("anchor A { require: evidence_backed }", tmp_path / "work/a.axon")
    case = {"anchors": ["A"], "output": "Refunds take 5 days."}
    inside = await editor.command("axon.dryRunAnchor", {"uri": uri, "case": case | {"evidence": "faq"}})
    assert inside["outcome"] == "accepted"
    with pytest.raises(JsonRpcException, match="outside"):
        await editor.command("axon.dryRunAnchor", {"uri": uri, "case": case | {"evidence": "../private"}})


async def test_lenses_and_warnings_follow_the_unsaved_anchor(editor, tmp_path):
    uri = open_program(editor, tmp_path)
    assert await titles(editor, uri) == [(0, "Dry run: 2 pass"), (1, "Dry run: 1 passes"), (3, "Dry run: 1 passes")]
    editor.replace(uri, "reject: [pii_exposed]", "")
    assert (await titles(editor, uri))[0] == (0, "Dry run: 1 passes, 1 fails")
    await editor.wait_for_marks(uri, [("failing-case", "Private")])
    [warning] = await editor.diagnostics(uri)
    assert warning.message == "The saved case `an address is stopped` fails: expected raised, got accepted."
    place = warning.related_information[0].location
    assert (place.uri, place.range.start.line) == ((tmp_path / "desk.cases.toml").as_uri(), 1)
    assert await click(editor, (await editor.lenses(uri))[0]) == (
        "Private: 1 passes, 1 fails. `an address is stopped`: expected raised, got accepted."
    )
    editor.set_text(uri, PROGRAM)
    await editor.wait_for_marks(uri, [])


async def test_an_error_in_the_anchor_is_not_repeated_for_each_of_its_cases(editor, tmp_path):
    uri = open_program(editor, tmp_path)
    editor.replace(uri, "pii_exposed", "pii_exposd")
    assert (await titles(editor, uri))[0] == (0, "Dry run: 2 cannot run")
    assert await editor.marks(uri) == [("unknown-catalog-value", "pii_exposd")]


async def test_a_broken_case_file_is_reported_and_never_added_to(editor, tmp_path):
    uri = open_program(editor, tmp_path, "[[case]]\nname = oops\n")
    assert (await titles(editor, uri))[0] == (0, "Dry run: 1 case file has an error")
    assert (await click(editor, (await editor.lenses(uri))[0])).startswith("desk.cases.toml, line 2: Not valid TOML")
    with pytest.raises(JsonRpcException, match="not saved"):
        await editor.command("axon.internal.saveCase", {"uri": uri, "case": LEAK})
    assert (tmp_path / "desk.cases.toml").read_text() == "[[case]]\nname = oops\n"


async def test_with_no_plugin_a_lens_creates_a_case_that_passes_and_opens_it(start_editor, tmp_path):
    editor = await start_editor()
    uri = open_program(editor, tmp_path, None)
    for position in (1, 2):
        lens = (await editor.lenses(uri))[position]
        assert lens.command.title == "Dry run: create a case"
        await click(editor, lens)
    assert [title for _, title in await titles(editor, uri)] == [
        f"Dry run: {n}" for n in ("1 passes", "2 pass", "1 passes")
    ]
    shown = await until(lambda: editor.requests(lsp.WINDOW_SHOW_DOCUMENT))
    assert shown[0].uri == (tmp_path / "desk.cases.toml").as_uri()


async def test_a_plugin_gets_its_own_command_on_the_lens(start_editor, tmp_path):
    editor = await start_editor(options={"dryRunCommand": "axon.openDryRun"})
    first, second, *_ = await editor.lenses(uri := open_program(editor, tmp_path))
    assert (first.command.title, first.command.command, second.command.title) == (
        "Dry run",
        "axon.openDryRun",
        "2 pass",
    )
    assert list(first.command.arguments) == [{"uri": uri, "selection": {"anchors": ["Private"]}}]


async def test_saving_a_case_keeps_the_file_and_records_todays_verdict(editor, tmp_path):
    uri = open_program(editor, tmp_path)
    saved = await editor.command("axon.internal.saveCase", {"uri": uri, "case": {"name": "new"} | LEAK})
    text = (tmp_path / "desk.cases.toml").read_text()
    assert text.startswith(CASES)
    assert text.splitlines()[saved["line"]] == "[[case]]"
    expected = {"outcome": "raised", "target": "Leak", "anchor": "Private", "rule": "pii_exposed"}
    assert tomllib.loads(text)["case"][2]["expect"] == expected


async def test_an_open_case_file_counts_as_typed_and_is_added_to_in_the_editor(editor, tmp_path):
    uri = open_program(editor, tmp_path)
    cases = editor.open(CASES, tmp_path / "desk.cases.toml")
    editor.replace(cases, 'expect = "raised"', 'expect = "accepted"')
    await editor.command("axon.internal.saveCase", {"uri": uri, "case": LEAK})
    assert (tmp_path / "desk.cases.toml").read_text() == CASES
    ran = await editor.command("axon.internal.runCases", {"uri": uri, "indexes": [0, 2]})
    assert [(case["name"], case["status"]) for case in ran["cases"]] == [
        ("an address is stopped", "failed"),
        ("case 3", "passed"),
    ]
    listed = await editor.command("axon.internal.listCases", {"uri": uri})
    assert [case["group"] for case in listed["cases"]] == ["Private", "run Answer", "Private"]


async def test_the_preview_says_what_a_stack_needs_before_there_is_any_text(editor):
    preview = await editor.command("axon.internal.preview", {"uri": editor.open(PROGRAM), "case": {"run": "Answer"}})
    assert (preview["stack"], preview["needs"]) == (["Private", "Steady"], ["output", "samples", "accesses"])
    assert "no text" in preview["refusal"]


async def test_each_of_several_runs_of_a_flow_can_be_selected(editor):
    runs = "".join(f'run Answer("q") as {name} constrained_by [Steady]\n' for name in "AAB")
    uri = editor.open(PROGRAM + "persona A {}\npersona B {}\n" + runs)
    found = await editor.command("axon.internal.targets", {"uri": uri})
    chosen = [target["selection"] for target in found if target["kind"] == "run"]
    assert chosen == [*({"run": "Answer", "run_index": n} for n in range(3)), {"run": "Answer", "persona": "B"}]


async def test_an_unknown_response_that_its_own_anchor_rejects_is_marked_after_a_pause(editor):
    response = '"Write to dana.reyes@example.com."'
    uri = editor.open(f"anchor A {{ require: evidence_backed reject: [pii_exposed] unknown_response: {response} }}")
    await editor.wait_for_marks(uri, [("rejected-unknown-response", response)])
    editor.replace(uri, "dana.reyes@example.com", "us")
    assert await editor.marks(uri) == []
