"""Where a case file names anchors, flows and personas.

No TOML library gives positions, or reads a file that is half typed, so this follows the keys itself.
"""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_DOTTED = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_TOKEN = re.compile(
    rf"""(?P<long>"{{3}}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{{0,5}}|'{{3}}(?:[^']|'(?!''))*+'{{0,5}})"""
    rf"|^[ \t]*+\[\[?[ \t]*+(?P<header>{_DOTTED})[ \t]*+\]\]?(?=[ \t]*+(?:#|$))"
    rf"|(?P<word>{_DOTTED})(?P<equals>[ \t]*+=)?"
    r"|(?P<bracket>[\[\]{}])|#[^\n]*+",
    re.MULTILINE,
)
_KIND_BY_KEY = {
    ("case", "anchors"): "anchor",
    ("case", "expect", "anchor"): "anchor",
    ("case", "run"): "flow",
    ("case", "persona"): "persona",
}
_TARGET = ("case", "expect", "target")
_OUTCOME = ("case", "expect", "outcome")
KINDS_IN_CASES = frozenset(_KIND_BY_KEY.values())


class _String(NamedTuple):
    case: int
    key: tuple[str, ...]
    value: str
    start: int
    end: int
    """Of what stands between its quotes."""


def names_in_cases(text: str, name: str, kind: str, *, is_fallback: bool) -> list[tuple[int, int]]:
    """The spans that name a declaration. A `target` may also be an error or a handler: its `outcome` tells which or,
    in a case that has none, whether any anchor falls back to the flow."""
    strings = list(_strings(text))
    falls_back = {string.case: string.value == "fallback" for string in strings if string.key == _OUTCOME}

    def kind_of(string: _String) -> str | None:
        if string.key == _TARGET:
            return "flow" if falls_back.get(string.case, is_fallback) else None
        return _KIND_BY_KEY[string.key] if string.key != _OUTCOME else None

    return [(string.start, string.end) for string in strings if string.value == name and kind_of(string) == kind]


def _strings(text: str) -> Iterator[_String]:
    """Those under a key that can hold a name or an outcome."""
    case = 0
    table: tuple[str, ...] = ()
    key: tuple[str, ...] = ()
    brackets: list[tuple[str, tuple[str, ...]]] = []
    for token in _TOKEN.finditer(text.replace("\r", "\n")):
        if token["header"]:
            table, key, brackets = _key(token["header"]), (), []
            case += table == ("case",)
        elif token["equals"]:
            # A key cannot stand in an array, so that array has lost its `]`.
            if brackets and brackets[-1][0] == "[":
                brackets.clear()
            key = (*(brackets[-1][1] if brackets else table), *_key(token["word"]))[: len(_TARGET) + 1]
        elif token["bracket"] in ("[", "{"):
            brackets.append((token[0], key))
            case += token[0] == "{" and key == ("case",)
        elif token["bracket"]:
            key = brackets.pop()[1] if brackets else ()
        elif token[0][0] in "\"'" and (key in _KIND_BY_KEY or key in (_TARGET, _OUTCOME)):
            quotes = 3 if token["long"] else 1
            yield _String(case, key, _value(token[0]), token.start() + quotes, token.end() - quotes)


def _key(dotted: str) -> tuple[str, ...]:
    return tuple(_value(part) if part[0] in "\"'" else part for part in re.findall(_PART, dotted))


def _value(string: str) -> str:
    """Empty if the string is malformed."""
    try:
        value: str = tomllib.loads(f"value = {string}")["value"]
    except tomllib.TOMLDecodeError:
        return ""
    return value
