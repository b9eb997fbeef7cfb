"""The word lists of `words/`: `NAME.txt` has entries parted by commas or lines, and `#` comments."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("words")


@cache
def wordlist(name: str) -> frozenset[str]:
    """The entries, in lower case."""
    return frozenset(_entries((_FOLDER / f"{name}.txt").read_text(encoding="utf-8")))


@cache
def word_table(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_classes(name: str, section: str) -> dict[str, frozenset[str]]:
    """A section of `NAME.toml` whose values are written like word lists."""
    return {key: frozenset(_entries(listed)) for key, listed in word_table(name)[section].items()}


def class_of_each(name: str, section: str) -> dict[str, str]:
    """`word_classes` turned round: for each entry, its key."""
    return {entry: key for key, listed in word_classes(name, section).items() for entry in listed}


def _entries(listed: str) -> list[str]:
    lines = (line.partition("#")[0] for line in listed.lower().splitlines())
    return [entry.strip() for line in lines for entry in line.split(",") if entry.strip()]
