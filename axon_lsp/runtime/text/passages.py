"""Splits an original text into what a reader would read: prose as it is, and JSON value by value."""

import json
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

_JSON_TOKEN = re.compile(
    r'(?P<string>"(?>(?:[^"\\]++|\\.)*)")(?P<colon>\s*+:)?|(?P<open>[\[{])|(?P<close>[\]}])|-?\d[\d.eE+-]*+|true|false',
    re.DOTALL,
)
_FENCE = re.compile(r"^\ufeff?[ \t]*+(?:`{3,}+|~{3,}+)(?P<language>[^`\n]*+)$", re.MULTILINE)
_JSON_LANGUAGES = ("", "json", "jsonc", "json5")
_BLANK = "\ufeff \t\r\n"


class Passage(NamedTuple):
    start: int
    end: int
    kind: Literal["prose", "string", "scalar", "hidden"] = "prose"
    """`string` and `scalar` are JSON values. `hidden` is what markup does not show, such as a link's target."""
    keys: tuple[str, ...] = ()
    """The nearest JSON keys that it stands under, outermost first. The items of a list share the list's key."""
    records: tuple[int, ...] = ()
    """The nearest JSON objects that it is in, outermost first, each known by its offset."""

    @property
    def key(self) -> str | None:
        return self.keys[-1] if self.keys else None


def find_passages(text: str) -> list[Passage]:
    """The whole text; or, if it is or fences JSON, each value and the prose around the fences."""
    if parse_json(text) is not None:
        return list(_values(text, 0, len(text)))
    found: list[Passage] = []
    position = 0
    for fence_start, start, end, fence_end in json_fences(text):
        found += [Passage(position, fence_start), *_values(text, start, end)]
        position = fence_end
    return [*found, Passage(position, len(text))]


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


def _values(text: str, start: int, end: int) -> Iterator[Passage]:
    keys: tuple[str, ...] = ()
    records: tuple[int, ...] = ()
    outer: list[tuple[tuple[str, ...], tuple[int, ...]]] = []
    for token in _JSON_TOKEN.finditer(text, start, end):
        if token["open"]:
            outer.append((keys, records))
            records = (*records[-2:], token.start()) if token[0] == "{" else records
        elif token["close"]:
            keys, records = outer.pop()
        elif token["colon"]:
            keys = (*outer[-1][0][-2:], json.loads(token["string"], strict=False))
        elif token["string"]:
            yield Passage(token.start() + 1, token.end() - 1, "string", keys, records)
        else:
            yield Passage(*token.span(), "scalar", keys, records)
