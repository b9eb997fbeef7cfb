"""A user's TOML file: its values, and where each key and value is written.

tomllib decides what is valid. No library gives positions, or reads a file that is half typed, so the keys are
followed here.
"""

import re
import tomllib
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

Key = tuple[str | int, ...]
"""The way to a value from the top, as in `("case", 2, "anchors", 0)`."""

_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?)"""
_DOTTED = rf"{_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+"
_HEADER = rf"^[ \t]*+(?P<header>(?P<opener>\[\[?)[ \t]*+(?P<table>{_DOTTED})[ \t]*+\]\]?)(?=[ \t]*+(?:#|$))"
_BELOW_HEADER = (
    r"""(?P<long>"{3}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|'{3}(?:[^']|'(?!''))*+'{0,5})"""
    rf"|(?P<word>{_DOTTED})(?P<equals>[ \t]*+=)?"
    r"|(?P<mark>[\[\]{},])|#[^\n]*+"
)
_ANY_TOKEN = re.compile(f"{_HEADER}|{_BELOW_HEADER}", re.MULTILINE)
_INNER_TOKEN = re.compile(_BELOW_HEADER)
_KEY_PART = re.compile(_PART)
_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_DEEPEST_KEY = 16


class Place(NamedTuple):
    """Offsets in the text, and the line of the first, from 0."""

    start: int = 0
    end: int = 0
    line: int = 0


class Mistake(NamedTuple):
    message: str
    place: Place = Place()


class Written(NamedTuple):
    """A table's header, the key of a pair, or a value."""

    key: Key
    start: int
    end: int
    role: str
    """`header`, `key` or `value`."""


class String(NamedTuple):
    key: Key
    value: str
    start: int
    end: int
    quotes: int
    """How many stand on each side, within its span."""


@dataclass
class _Bracket:
    mark: str
    key: Key
    index: int = 0


class TomlText:
    def __init__(self, text: str) -> None:
        # A space keeps every offset, where taking the byte order mark away would not.
        self._text = " " + text[1:] if text.startswith("\ufeff") else text
        self.values: dict[str, Any] = {}
        self.mistake: Mistake | None = None
        """Why the text is not TOML. It then has no values, but its keys and strings can still be found."""
        try:
            self.values = tomllib.loads(self._text)
        except RecursionError:
            self.mistake = Mistake("The TOML is nested too deeply.")
        except ValueError as error:
            self.mistake = self._located(str(error))

    def place_of_key(self, key: Key) -> Place:
        """Where a key is first written or, if it is not, the nearest key that would hold it."""
        while key and key not in self._keys:
            key = key[:-1]
        return self._place(*self._keys[key]) if key else Place()

    def place_of_value(self, key: Key) -> Place:
        """A list, a table or a text of several lines is stood for by its key."""
        found = self._scalars.get(key)
        if found is None or "\n" in self._text[found.start : found.end]:
            return self.place_of_key(key)
        return self._place(found.start, found.end)

    def has_header(self, key: Key) -> bool:
        return any(each.role == "header" and each.key == key for each in self._written)

    def strings(self, *names: str) -> Iterator[String]:
        """In order, those whose innermost key is one of `names`."""
        for key, start, end, role in self._written:
            name = next((part for part in reversed(key) if isinstance(part, str)), None)
            if role == "value" and name in names and self._text[start] in "\"'":
                quotes = 3 if self._text.startswith(self._text[start] * 3, start) else 1
                yield String(key, _decoded(self._text[start:end]), start, end, quotes)

    @cached_property
    def _written(self) -> list[Written]:
        return list(_Scanner(is_valid=self.mistake is None).scan(self._text.replace("\r", "\n")))

    @cached_property
    def _keys(self) -> dict[Key, tuple[int, int]]:
        found: dict[Key, tuple[int, int]] = {}
        for key, start, end, _ in self._written:
            while key and key not in found:
                found[key], key = (start, end), key[:-1]
        return found

    @cached_property
    def _scalars(self) -> dict[Key, Written]:
        values = (each for each in reversed(self._written) if each.role == "value")
        return {each.key: each for each in values if self._text[each.start] not in "[{"}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_end.end() for line_end in re.finditer("\n", self._text))]

    def _place(self, start: int, end: int) -> Place:
        return Place(start, end, bisect_right(self._line_starts, start) - 1)

    def _located(self, complaint: str) -> Mistake:
        """From where tomllib gave up to the end of that line; the whole line, if nothing is left of it."""
        where = _WHERE.search(complaint)
        message = f"Not valid TOML: {_WHERE.sub('', complaint)}."
        if where is None:
            return Mistake(message)
        start = self._line_starts[int(where[1]) - 1] + int(where[2]) - 1 if where[1] else self._left_open()
        line_start = self._text.rfind("\n", 0, start) + 1
        end = line_start + len(self._text[line_start:].partition("\n")[0].rstrip())
        return Mistake(message, self._place(start if start < end else line_start, end))

    def _left_open(self) -> int:
        """tomllib blames the end of the file for a string or a list that is never closed, however far above."""
        scanner = _Scanner(is_valid=False)
        written = list(scanner.scan(self._text.replace("\r", "\n")))
        last_line = self._text.rstrip().rfind("\n") + 1
        if not written or written[-1].end < last_line:
            return last_line
        unclosed = scanner.brackets[0].key if scanner.brackets else written[-1].key
        return next((each.start for each in reversed(written) if each.key == unclosed), last_line)


class _Scanner:
    """In a text that is not valid, a header or a key ends the lists that have lost their `]`."""

    def __init__(self, *, is_valid: bool) -> None:
        self.brackets: list[_Bracket] = []
        self._is_valid = is_valid
        self._table: Key = ()
        self._key: Key = ()
        self._last_index: dict[Key, int] = {}

    def scan(self, text: str) -> Iterator[Written]:
        position = 0
        # Alone on a line within a list, `["a"]` looks like a header.
        while token := (_INNER_TOKEN if self.brackets and self._is_valid else _ANY_TOKEN).search(text, position):
            position = token.end()
            if token.lastgroup == "header":
                self._enter_table(_parts(token["table"]), is_array=token["opener"] == "[[")
                yield Written(self._table, *token.span("header"), "header")
            elif token["equals"]:
                if self.brackets and self.brackets[-1].mark == "[":
                    self.brackets.clear()
                holder = self.brackets[-1].key if self.brackets else self._table
                self._key = (*holder, *_parts(token["word"]))[:_DEEPEST_KEY]
                yield Written(self._key, *token.span("word"), "key")
            elif token["mark"] == ",":
                if self.brackets:
                    self.brackets[-1].index += 1
            elif token["mark"] in ("]", "}"):
                self._key = ()
                del self.brackets[-1:]
            elif token.lastgroup:
                key = self._key_of_value()
                yield Written(key, *token.span(), "value")
                if token["mark"]:
                    self.brackets.append(_Bracket(token["mark"], key))

    def _key_of_value(self) -> Key:
        if self.brackets and self.brackets[-1].mark == "[":
            return (*self.brackets[-1].key, self.brackets[-1].index)[:_DEEPEST_KEY]
        return self._key

    def _enter_table(self, parts: tuple[str, ...], *, is_array: bool) -> None:
        key: Key = ()
        for depth, part in enumerate(parts[:_DEEPEST_KEY], 1):
            key += (part,)
            if is_array and depth == len(parts):
                self._last_index[key] = self._last_index.get(key, -1) + 1
            if key in self._last_index:
                key += (self._last_index[key],)
        self._table, self._key, self.brackets = key, (), []


def _parts(dotted: str) -> tuple[str, ...]:
    return tuple(_decoded(part) if part[0] in "\"'" else part for part in _KEY_PART.findall(dotted))


def _decoded(string: str) -> str:
    """Empty if the string is malformed."""
    with suppress(tomllib.TOMLDecodeError):
        return str(tomllib.loads(f"value = {string}")["value"])
    return ""
