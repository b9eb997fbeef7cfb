"""Saved cases follow an anchor into the files that import it, and follow their evidence."""

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from tests.marked import write_files
from tests.server.editor import until

PRIVACY = "anchor Private { require: legal_basis_present reject: [pii_exposed] }\n"
DESK = """\
import privacy.{Private}
anchor Steady { require: deterministic }
flow Reply() { }
run Reply() constrained_by [Private]
"""


def case(name, stack, expect="raised"):
    leak = 'output = "Write to dana.reyes@example.com."\naccesses = []'
    return f'[[case]]\nname = "{name}"\n{stack}\n{leak}\nexpect = "{expect}"\n'


FILES = {
    "privacy.axon": PRIVACY,
    "privacy.cases.toml": case("own", 'anchors = ["Private"]'),
    "desk.axon": DESK,
    "desk.cases.toml": case("not about it", 'anchors = ["Steady"]') + case("by run", 'run = "Reply"'),
    "team/shop.axon": DESK,
    "team/shop.cases.toml": case("by name", 'anchors = ["Private"]'),
    "namesake.axon": PRIVACY,
    "namesake.cases.toml": case("a stranger", 'anchors = ["Private"]'),
}


@pytest.mark.parametrize("client", ["visual-studio-code", "neovim"])
async def test_a_shared_anchor_shows_and_runs_the_cases_of_every_importer(start_editor, tmp_path, client):
    write_files(tmp_path, FILES)
    editor = await start_editor(client, folders=[tmp_path])
    uri = editor.open(PRIVACY, tmp_path / "privacy.axon")
    assert await editor.lens_titles(uri) == ["Dry run: 3 pass"]
    editor.replace(uri, "reject: [pii_exposed]", "")
    assert await editor.lens_titles(uri) == ["Dry run: 3 fail"]
    await editor.wait_for_marks(uri, [("failing-case", "Private")] * 3)
    said = "The saved case `by run` in `desk.cases.toml` fails: expected raised, got accepted."
    assert said in [found.message for found in await editor.diagnostics(uri)]
    ran = await editor.command("axon.internal.runCases", {"uri": uri})
    assert sorted((row["uri"].rpartition("/")[2], row["name"], row["status"]) for row in ran["cases"]) == [
        ("desk.cases.toml", "by run", "failed"),
        ("privacy.cases.toml", "own", "failed"),
        ("shop.cases.toml", "by name", "failed"),
    ]
    editor.open("[[case", tmp_path / "team/shop.cases.toml")
    assert await editor.lens_titles(uri) == ["Dry run: 2 fail, 1 case file has an error"]


@pytest.mark.parametrize("is_watched", [True, False])
async def test_changed_evidence_refreshes_the_tally_unasked(start_editor, tmp_path, is_watched):
    def can_refresh(capabilities):
        capabilities.workspace.code_lens = lsp.CodeLensWorkspaceClientCapabilities(refresh_support=True)

    program = "anchor Backed { require: evidence_backed }"
    cases = '[[case]]\nanchors = ["Backed"]\noutput = "Refunds take 5 days."\nevidence = "faq"\nexpect = "accepted"'
    write_files(tmp_path, {"a.axon": program, "a.cases.toml": cases, "faq/uk/refunds.md": "Refunds take 5 days."})
    editor = await start_editor("visual-studio-code", folders=[tmp_path], adjust=can_refresh)
    uri = editor.open(program, tmp_path / "a.axon")
    await until(lambda: editor.requests(lsp.WORKSPACE_CODE_LENS_REFRESH))
    assert await editor.lens_titles(uri) == ["Dry run: 1 passes"]
    editor.asked.clear()
    write_files(tmp_path, {"faq/uk/refunds.md": "Refunds take 30 days."})
    if is_watched:
        editor.announce(tmp_path / "faq/uk/refunds.md")
    await editor.wait_for_marks(uri, [("failing-case", "Backed")])
    await until(lambda: editor.requests(lsp.WORKSPACE_CODE_LENS_REFRESH))
    assert await editor.lens_titles(uri) == ["Dry run: 1 fails"]


async def test_a_client_that_applies_no_edits_has_its_case_saved_on_disk_unless_that_would_lose_text(
    start_editor, tmp_path
):
    write_files(tmp_path, FILES)
    editor = await start_editor(adjust=lambda capabilities: setattr(capabilities.workspace, "apply_edit", False))
    path = tmp_path / "privacy.cases.toml"
    editor.open(path.read_text(), path)
    new = {"anchors": ["Private"], "output": "Hello.", "accesses": []}
    argument = {"uri": (tmp_path / "privacy.axon").as_uri(), "case": new}
    assert (await editor.command("axon.internal.saveCase", argument))["onDisk"]
    with pytest.raises(JsonRpcException, match="has unsaved changes"):
        await editor.command("axon.internal.saveCase", argument)
    assert (path.read_text().count("[[case]]"), editor.requests(lsp.WORKSPACE_APPLY_EDIT)) == (2, [])
