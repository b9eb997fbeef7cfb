"""The word lists of `words/`: `NAME.txt` has entries parted by commas or lines, and `#` comments."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("words")


@cache
def wordlist(name: str) -> frozenset[str]:
    """The entries, in lower case."""
    lines = (_FOLDER / f"{name}.txt").read_text(encoding="utf-8").lower().splitlines()
    return frozenset(filter(None, (entry.strip() for line in lines for entry in line.partition("#")[0].split(","))))


@cache
def word_table(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
