"""Finds the real editors. `make editors` installs them under `.tools/`."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def require_program(name):
    """Its path. Without it the test is skipped, except in CI, where a skip would hide that nothing was tested."""
    found = shutil.which(name, path=ROOT / ".tools" / name / "bin") or shutil.which(name)
    if found is None:
        give_up = pytest.fail if os.environ.get("AXON_REQUIRE_EDITORS") == "1" else pytest.skip
        give_up(f"{name} is not installed; see `make editors`")
    return Path(found)
