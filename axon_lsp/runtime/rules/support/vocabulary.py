"""Looks a word up in the lists of `words/`."""

import threading
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import Stemmer

Kind = Literal["ignored", "function", "break", "negation", "general", "specific", "name", "number", "unit"]

_FOLDER = Path(__file__).with_name("words")
_STEMMER = Stemmer.Stemmer("english", 0)
# A stemmer keeps state between calls, and a host may judge on several threads.
_STEMMER_LOCK = threading.Lock()


class Unit(NamedTuple):
    name: str
    measure: str
    size: float


def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))


def _heads(lines: Iterable[str]) -> dict[str, str]:
    """For each word of each line, the line's first word."""
    return {word: line.split()[0] for line in lines for word in line.split()}


_GRAMMAR, _MEANINGS, QUANTITIES = _table("grammar"), _table("meanings"), _table("quantities")
_SYNONYMS = {_stem(word): _stem(head) for word, head in _heads(_MEANINGS["synonyms"]).items()}
_CALENDAR = _heads(_GRAMMAR["months"] + _GRAMMAR["weekdays"])
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(_GRAMMAR["ignored"].split(), "ignored"),
    **dict.fromkeys([*_GRAMMAR["function"].split(), *"<>≤≥"], "function"),
    **dict.fromkeys([*_GRAMMAR["conjunctions"].split(), *",;:()|—.!?"], "break"),
    **dict.fromkeys(_GRAMMAR["negations"].split(), "negation"),
}

CALENDAR = frozenset(_CALENDAR.values())
MONTHS = [line.split()[0] for line in _GRAMMAR["months"]]
PRONOUNS = frozenset(_GRAMMAR["pronouns"].split())
REWRITES = {tuple(phrase.split()): reading.split() for phrase, reading in _GRAMMAR["rewrites"].items()}
UNITS = {
    spelling: Unit(spellings.split()[0], measure, size)
    for measure, units in QUANTITIES["units"].items()
    for spellings, size in units.items()
    for spelling in spellings.split()
}


def _key(word: str) -> str:
    stem = _stem(word)
    return _SYNONYMS.get(stem, stem)


def _exclusions() -> dict[str, frozenset[str]]:
    groups = [[_key(word) for word in line.split()] for line in _MEANINGS["opposites"]]
    groups += [MONTHS, [line.split()[0] for line in _GRAMMAR["weekdays"]]]
    groups += [[spellings.split()[0] for spellings in units] for units in QUANTITIES["units"].values()]
    excluded: dict[str, frozenset[str]] = {}
    for group in groups:
        for key in group:
            excluded[key] = excluded.get(key, frozenset()).union(group) - {key}
    return excluded


def _general_keys() -> frozenset[str]:
    lines = (_FOLDER / "general.txt").read_text(encoding="utf-8").splitlines()
    lines += _MEANINGS["synonyms"] + _MEANINGS["opposites"]
    return frozenset(_key(word) for line in lines if not line.startswith("#") for word in line.split())


EXCLUDES = _exclusions()
"""By key: the keys that cannot be true in its place."""
CATEGORIES = frozenset(map(_key, _MEANINGS["categories"].split()))
HEARSAY = frozenset(map(_key, _MEANINGS["hearsay"].split()))
LIGHT = frozenset(map(_key, _MEANINGS["light"].split()))
STANDINGS = {_key(word): head for word, head in _heads(_MEANINGS["standings"]).items()}
MUST_BE_STATED = frozenset(map(_key, _MEANINGS["must_be_stated"].split()))
REWRITTEN = frozenset(_key(word) for phrase, reading in REWRITES.items() if len(phrase) > 1 for word in reading)
"""The keys that a phrase can give though none of its words does, as "passed away" gives "died"."""
_GENERAL = _general_keys()


def look_up(word: str) -> tuple[str, Kind]:
    """For a lower-case word: the key that its other forms and its synonyms share, and its kind."""
    if word in _KINDS:
        return word, _KINDS[word]
    if word in UNITS:
        return UNITS[word].name, "unit"
    if day_or_month := _CALENDAR.get(word.removesuffix("s") if word.endswith("days") else word):
        return day_or_month, "name"
    if not word.isalpha():
        return word, "name"
    key = _key(word)
    return key, "general" if key in _GENERAL or word.endswith(("ed", "ally", "ously", "ively")) else "specific"


@lru_cache(maxsize=1 << 10)
def without_negative_prefix(word: str) -> str | None:
    """ "safe" for "unsafe", and `None` for "under" or "union"."""
    root = word.removeprefix("un") if word.startswith("un") else word.removeprefix("non")
    if len(root) < 4 or word in _KINDS or word.startswith(("under", "uni", "unless")) or _key(word) in _GENERAL:
        return None
    return root if _key(root) in _GENERAL or root.endswith(("ed", "able", "ic")) else None
