"""Splits an output into the passages that a reader would read: prose as it is, and JSON string by string."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_JSON_TOKEN = re.compile(rf"(?P<string>{_STRING})(?P<colon>\s*+:)?|(?P<open>[\[{{])|(?P<close>[\]}}])", re.DOTALL)
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_FENCE = re.compile(r"^\ufeff?[ \t]*+(?:`{3,}+|~{3,}+)(?P<language>[^`\n]*+)$", re.MULTILINE)
_JSON_LANGUAGES = ("", "json", "jsonc", "json5")
_NAMING_KEY = re.compile(r"(?i)(?:plan|tier|product|item|drug|medication|company|service)(?:_?name)?|name")
_LONGEST_NAME = 60
_BLANK = "\ufeff \t\r\n"


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    key: str | None = None
    """The JSON key that the string stands under; the items of a list share the list's key."""
    offset: int = 0
    escapes: tuple[tuple[int, int], ...] = ()
    """After each JSON escape: the position in `text`, and how many characters longer the original is by then."""
    is_json: bool = False
    record: str | None = None
    """The name that an earlier field gave to the JSON object that the string is in."""

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the original."""
        return self._original(start), self._original(end)

    def _original(self, position: int) -> int:
        passed = bisect_right(self.escapes, position, key=lambda escape: escape[0])
        return self.offset + position + (self.escapes[passed - 1][1] if passed else 0)


@lru_cache(maxsize=4)
def passages(text: str) -> tuple[Passage, ...]:
    """The whole text; or, if it is or fences JSON, each string value and the prose around the fences."""
    if parse_json(text) is not None:
        return tuple(_strings(text, 0, len(text)))
    found: list[Passage] = []
    position = 0
    for fence_start, start, end, fence_end in json_fences(text):
        found.extend(_prose(text, position, fence_start))
        found.extend(_strings(text, start, end))
        position = fence_end
    return (*found, *_prose(text, position, len(text))) if position else (Passage(text),)


def parse_json(text: str) -> object:
    """The object, list or string that is all of `text`, or else `None`."""
    body = text.strip(_BLANK)
    if not body.startswith(("{", "[", '"')):
        return None
    try:
        # Models leave raw line breaks in strings, and `int` refuses very long numbers.
        return json.loads(body, strict=False, parse_int=float)
    except (ValueError, RecursionError):
        return None


def json_fences(text: str) -> Iterator[tuple[int, int, int, int]]:
    """For each fence of valid JSON: where it opens, where its content starts and ends, and where it closes."""
    if "```" not in text and "~~~" not in text:
        return
    fences = _FENCE.finditer(text)
    for opener in fences:
        end, fence_end = closer.span() if (closer := next(fences, None)) else (len(text), len(text))
        if opener["language"].strip().lower() in _JSON_LANGUAGES and parse_json(text[opener.end() : end]) is not None:
            yield opener.start(), opener.end(), end, fence_end


def _prose(text: str, start: int, end: int) -> Iterator[Passage]:
    if text[start:end].strip(_BLANK):
        yield Passage(text[start:end], offset=start)


def _strings(text: str, start: int, end: int) -> Iterator[Passage]:
    keys: list[str | None] = [None]
    records: list[str | None] = [None]
    for token in _JSON_TOKEN.finditer(text, start, end):
        if token["open"]:
            keys.append(keys[-1])
            records.append(records[-1])
        elif token["close"]:
            keys.pop()
            records.pop()
        elif token["colon"]:
            keys[-1] = _decode(token["string"])
        else:
            raw = token["string"]
            value = _decode(raw)
            is_a_name = len(value) <= _LONGEST_NAME and _NAMING_KEY.fullmatch(keys[-1] or "")
            record = None if is_a_name else records[-1]
            yield Passage(value, keys[-1], token.start() + 1, _escapes(raw[1:-1]), is_json=True, record=record)
            records[-1] = value if is_a_name else record


def _decode(literal: str) -> str:
    return json.loads(literal, strict=False) if "\\" in literal else literal[1:-1]


def _escapes(raw: str) -> tuple[tuple[int, int], ...]:
    escapes = []
    surplus = 0
    for escape in _ESCAPE.finditer(raw):
        surplus += len(escape[0]) - 1
        escapes.append((escape.end() - surplus, surplus))
    return tuple(escapes)
