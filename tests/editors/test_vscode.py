"""Runs the extension's own tests, which are in vscode-extension/test/."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from axon_lsp import __version__
from tests.editors.programs import ROOT, require_program

EXTENSION = ROOT / "vscode-extension"


def run(*command, **environment):
    done = subprocess.run(
        command,
        cwd=EXTENSION,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode:
        pytest.fail(done.stdout, pytrace=False)
    return done.stdout


@pytest.fixture(scope="module")
def npm():
    program = require_program("npm")
    if not (EXTENSION / "node_modules").exists():
        run(program, "ci", "--no-audit", "--no-fund")
    return program


def test_the_manifest_has_the_servers_version_and_only_machine_settings():
    manifest = json.loads((EXTENSION / "package.json").read_text("utf-8"))
    settings = manifest["contributes"]["configuration"]["properties"]
    assert manifest["version"] == __version__
    assert {setting["scope"] for setting in settings.values()} == {"machine"}
    assert manifest["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"] == list(settings)


def test_units(npm):
    assert "a Markdown fence" in run(npm, "test")


def test_the_journey_in_code_server(npm):
    programs = {
        "AXON_CODE_SERVER": str(require_program("code-server")),
        "AXON_CHROMIUM": str(require_program("chromium")),
        "AXON_SERVER": str(Path(sys.executable).with_name("axon-lsp")),
    }
    run(npm, "run", "package")
    assert "nothing from the open folder ran" in run(npm, "run", "test:editor", **programs)
