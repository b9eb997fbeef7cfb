"""Everything that the project shows as an example runs as shown, through real `.axon` files."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import validate

from axon_lsp.cli.main import main
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.data import read_text
from axon_lsp.runtime import Finding, Refusal, load

ROOT = Path(__file__).parents[2]
EXAMPLES = sorted((ROOT / "examples").glob("*.axon"))
ENTRIES = {
    f"{section}.{name}": entry
    for section in ("keyword", "field", *CATALOG_FIELDS)
    for name, entry in entries(section).items()
}


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
def test_each_catalog_example_passes_and_fails_as_it_says(tmp_path, entry):
    (tmp_path / "p.axon").write_text(f"anchor Example {{ {entry.fields} }}", encoding="utf-8")
    program = load(tmp_path / "p.axon")
    assert program.dry_run({"anchors": ["Example"], **entry.passes}).outcome == "accepted"
    assert program.dry_run({"anchors": ["Example"], **entry.fails}).outcome == entry.outcome


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_each_example_has_cases_that_cover_it_and_fit_the_schema(example):
    assert main(["test", str(example), "--require-coverage"]) == 0
    cases = tomllib.loads(example.with_suffix(".cases.toml").read_text(encoding="utf-8"))
    validate(cases, json.loads(read_text("cases.schema.json")))


def test_the_example_of_a_teams_own_rules_passes_with_its_host_file_alone():
    folder = ROOT / "examples/own_rules"
    assert main(["test", str(folder), "--host", str(folder / "rules.py"), "--require-coverage"]) == 0
    assert main(["test", str(folder)]) != 0
    assert main(["check", str(folder)]) == 0


def test_the_examples_have_no_diagnostics(capsys):
    assert main(["check", str(ROOT / "examples"), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out) == []


def test_the_example_host_runs(tmp_path):
    shown = subprocess.run([sys.executable, ROOT / "examples/host.py"], cwd=tmp_path, capture_output=True, text=True)
    assert shown.stdout.splitlines()[1::2] == [
        "  The usual adult dose of amoxicillin is 500 mg every 8 hours.",
        "  A pharmacist will call you back today.",
        "  I can't confirm that from our leaflets. Please ask your pharmacist.",
        "  PrivacyBreachError: The anchor `NoPatientData` failed on phi_leaked.",
    ]


def test_the_host_api_pages_code_runs():
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/host-api.md").read_text(encoding="utf-8"), re.DOTALL)
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_a_value_registered_in_the_configuration_needs_the_hosts_code(tmp_path):
    (tmp_path / "axon-lsp.toml").write_text('[catalog]\nreject = ["shouting"]')
    (tmp_path / "p.axon").write_text("anchor Calm { require: legal_basis_present reject: [shouting] }")
    with pytest.raises(Refusal, match="no code behind it"):
        load(tmp_path / "p.axon").stack(anchors=["Calm"])
    program = load(tmp_path / "p.axon", patterns={"shouting": lambda emission: [Finding(0, 2, "Too loud.")]})
    assert program.stack(anchors=["Calm"]).judge("HI", accesses=[]).outcome == "raised"
