"""Checks plain JSON and TOML values. Each refusal names the field, as in `steps[1].confidence`."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from axon_lsp.language.prose import closest, quoted
from axon_lsp.runtime.values.refusal import Refusal

T = TypeVar("T")

MAX_TEXT_CHARACTERS = 1 << 20
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_CHOICES_SHOWN = 15


def advice(word: str, choices: Collection[str]) -> str:
    """The sentence that follows "there is no such word"."""
    if guess := closest(word, choices):
        return f"Did you mean `{guess}`?"
    if not choices:
        return "The file has none."
    more = ", ..." if len(choices) > _MOST_CHOICES_SHOWN else "."
    return f"Use one of: {', '.join(list(choices)[:_MOST_CHOICES_SHOWN])}{more}"


def wrong_type(field: str, wanted: str, value: object) -> Refusal:
    subject = f"`{field}`" if field else "A case"
    return Refusal(f"{subject} must be {wanted}, but it is {_kind(value)}.")


def _kind(value: object) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() | float():
            return "a number"
        case str():
            return "a string"
        case list() | tuple():
            return "a list"
        case Mapping():
            return "an object"
    return f"a {type(value).__name__}"


def child(parent: str, key: str) -> str:
    return f"{parent}.{key}" if parent else key


def table(value: object, field: str, keys: Collection[str]) -> dict[str, object]:
    """The object's fields, less those that are null: logs often write null for what they lack."""
    if not isinstance(value, Mapping):
        raise wrong_type(field, "an object", value)
    for key in value:
        if key not in keys:
            raise Refusal(f"{quoted(child(field, str(key)))} is not a field here. {advice(str(key), keys)}")
    return {key: item for key, item in value.items() if item is not None}


def string(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(field, "a string", value)
    if len(value) > MAX_TEXT_CHARACTERS:
        raise too_long(f"`{field}`")
    if not value.isascii() and (half := _LONE_SURROGATE.search(value)):
        raise Refusal(
            f"`{field}` is not valid Unicode: character {half.start() + 1} is a lone surrogate "
            f"(U+{ord(half[0]):04X}). Give the text as UTF-8."
        )
    return value


def too_long(subject: str) -> Refusal:
    return Refusal(f"{subject} is over the limit of 1 MB ({MAX_TEXT_CHARACTERS:,} characters) for one text. Split it.")


def fraction(value: object, field: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong_type(field, "a number from 0 to 1", value)
    if 0 <= value <= 1:
        return float(value)
    if 1 < value <= 100:
        raise Refusal(f"`{field}` runs from 0 to 1, but this is {value:g}. For {value:g}%, write {value / 100:g}.")
    shown = "NaN" if value != value else "negative" if value < 0 else "far above 1"
    raise Refusal(f"`{field}` must be a number from 0 to 1, but it is {shown}.")


def index(value: object, field: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 0:
        raise Refusal(f"`{field}` must be a whole number, counted from 0.")
    return value


def items(value: object, field: str, read: Callable[[object, str], T], wanted: str) -> tuple[T, ...]:
    if not isinstance(value, list | tuple):
        raise wrong_type(field, f"a list of {wanted}", value)
    return tuple(read(item, f"{field}[{position}]") for position, item in enumerate(value))


def optional(fields: Mapping[str, object], parent: str, key: str, read: Callable[[object, str], T]) -> T | None:
    return read(fields[key], child(parent, key)) if key in fields else None


def required(fields: Mapping[str, object], parent: str, key: str, read: Callable[[object, str], T]) -> T:
    if key not in fields:
        raise Refusal(f"`{child(parent, key)}` is missing.")
    return read(fields[key], child(parent, key))


def parse_json(text: str) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise Refusal(f"Not valid JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}.") from None
    except RecursionError:
        raise Refusal("The JSON is nested too deeply.") from None
    except ValueError:
        raise Refusal("The JSON holds a number with too many digits.") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Readers disagree on which of two equal keys wins, so a repeat could show one text and have another judged.
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(f"{quoted(key)} is given twice. Keep one.")
        found[key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
