"""Finds and reads the files of `grammar/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the folder inside the package; a checkout keeps it beside the package.
GRAMMAR_FOLDER = _PACKAGE / "grammar" if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent / "grammar"


def read_text(name: str) -> str:
    return (GRAMMAR_FOLDER / name).read_text(encoding="utf-8")


@cache
def read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(read_text(name))


def catalog(name: str) -> tuple[str, ...]:
    """A shared list of words from `catalogs.toml`, such as `legal_basis`."""
    return tuple(read_table("catalogs.toml")["catalogs"][name])
