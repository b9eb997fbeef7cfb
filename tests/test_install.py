"""The wheel works away from the checkout, with its grammar and word lists."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built by way of the source archive, so a file that either leaves out is missed."""
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT], check=True)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Runs a program of a new environment that has the wheel, and borrows only its dependencies from this one."""
    folder = tmp_path_factory.mktemp("elsewhere")
    home = folder / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    paths = {key: Path(path) for key, path in sysconfig.get_paths("venv", {"base": home, "platbase": home}).items()}
    python = shutil.which("python", path=paths["scripts"])
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", wheel]
    subprocess.run(install, check=True)
    # A folder that a .pth file names has its own .pth files left unread, and one of those leads to the checkout.
    (paths["purelib"] / "dependencies.pth").write_text(
        f"{sysconfig.get_path('purelib')}\n{sysconfig.get_path('platlib')}\n"
    )
    shutil.copytree(ROOT / "examples", folder / "examples")
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}

    def run(program, *arguments):
        command = [shutil.which(program, path=paths["scripts"]), *arguments]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    assert Path(run("python", "-c", "import axon_lsp; print(axon_lsp.__file__)").stdout).is_relative_to(home)
    return run


def test_the_wheel_holds_the_grammar_and_nothing_but_the_package(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {f"axon_lsp/grammar/{path.name}" for path in (ROOT / "grammar").glob("*.*")} <= names
    assert {name.partition("/")[0] for name in names} == {"axon_lsp"}


def test_it_checks_the_examples(installed):
    shown = installed("axon-lsp", "check", "examples", "--format", "json")
    assert (shown.returncode, shown.stdout) == (0, "[]\n"), shown.stderr


def test_it_dry_runs_an_example(installed):
    case = ["--evidence", "examples/evidence/drug_labels", "--text", "Take 875 mg of amoxicillin every 8 hours."]
    shown = installed(
        "axon-lsp", "dry-run", "examples/clinic.axon", "--anchor", "MedicalSafety", *case, "--format=json"
    )
    result = json.loads(shown.stdout)
    assert (shown.returncode, result["outcome"], result["target"]) == (1, "fallback", "ReferToPharmacist")


def test_every_rule_finds_its_word_lists(installed):
    shown = installed("python", "-m", "axon_lsp", "test", "examples")
    assert shown.returncode == 0, shown.stdout + shown.stderr
