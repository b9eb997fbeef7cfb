import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import axon_lsp.runtime
from axon_lsp.language.anchors import entries
from axon_lsp.runtime.inputs.case import CANDIDATE_KEYS
from axon_lsp.runtime.policy.stack import ResolvedStack, field_read_by
from axon_lsp.runtime.rules.registry import built_in_pattern, built_in_rule
from tests.runtime.programs import anchor


@pytest.mark.parametrize(
    ("key", "package", "function", "look_up"),
    [("require", "rules.require", "judge", built_in_rule), ("reject", "rules.reject", "find", built_in_pattern)],
)
def test_the_catalog_and_the_modules_are_the_same_set(key, package, function, look_up):
    folder = Path(axon_lsp.runtime.__file__).parent / package.replace(".", "/")
    modules = {path.stem: import_module(f"axon_lsp.runtime.{package}.{path.stem}") for path in folder.glob("[a-z]*.py")}
    implemented = {name: getattr(module, function) for name, module in modules.items() if hasattr(module, function)}
    assert implemented == {name: look_up(name) for name in entries(key)}


def test_every_rule_names_its_field_and_every_moment_fires():
    assert set(map(field_read_by, entries("require"))) <= set(CANDIDATE_KEYS)
    for moment in entries("enforce"):
        stack = ResolvedStack((anchor(enforce=moment),))
        assert stack.firing("input") or stack.firing("output")


def test_importing_the_runtime_loads_no_heavy_library():
    script = "import sys; from axon_lsp.runtime import *; import axon_lsp.runtime.cases; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "axon_lsp.runtime.host.program" in loaded
    heavy = {
        "wordfreq",
        "phonenumbers",
        "stdnum",
        "Stemmer",
        "pygls",
        "lsprotocol",
        "parsimonious",
        "filelock",
        "tomlkit",
    }
    assert heavy.isdisjoint(loaded)


def test_the_public_names_are_all_documented():
    page = (Path(__file__).parents[2] / "docs/host-api.md").read_text(encoding="utf-8")
    assert [name for name in axon_lsp.runtime.__all__ if f"`{name}" not in page] == []
