"""Reads the input of a guarded call from its arguments."""

from collections import deque
from collections.abc import Iterator, Mapping, MappingView, Sequence, Set
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from enum import Enum
from ipaddress import IPv4Address, IPv6Address
from numbers import Number
from pathlib import PurePath
from types import SimpleNamespace
from uuid import UUID

_SPELT_BY_STR = (Number, date, time, timedelta, UUID, PurePath, IPv4Address, IPv6Address)


class Unreadable(Exception):
    """An argument may hold text that cannot be got at. `str()` says what it is."""


def input_of(args: Sequence[object], kwargs: Mapping[str, object]) -> str:
    """All that the arguments hold, joined by blank lines. A key stays beside its value, since it says what that is."""
    # Prose speaks for itself, while a bare value may be a secret only by its name.
    named = [(None if isinstance(value, str) and " " in value else name, value) for name, value in kwargs.items()]
    seen: dict[int, object] = {}
    try:
        return "\n\n".join(
            text for label, value in [*((None, each) for each in args), *named] for text in _texts(value, label, seen)
        )
    except RecursionError:
        raise Unreadable("a value that is nested too deeply") from None


def _texts(value: object, label: str | None, seen: dict[int, object]) -> Iterator[str]:
    if value is None or isinstance(value, bool):
        yield from filter(None, [label])
    elif (text := _as_text(value)) is not None:
        yield text if label is None else f"{label}: {text}"
    elif id(value) not in seen:
        # The value is held, so that no later one can take its id.
        seen[id(value)] = value
        if isinstance(value, Sequence | Set | deque | MappingView) and not hasattr(value, "_asdict"):
            yield from filter(None, [label] * (not value))
            for item in value:  # type: ignore[union-attr]
                yield from _texts(item, label, seen)
            return
        yield from filter(None, [label])
        for key, item in _members(value).items():
            name = _as_text(key)
            if name is None:
                yield from _texts(key, None, seen)
            yield from _texts(item, name, seen)


def _as_text(value: object) -> str | None:
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, bytes | bytearray | memoryview):
        try:
            text = bytes(value).decode("utf-8")
        except UnicodeDecodeError:
            text = "\0"
        # UTF-16 decodes without error, and then no pattern would match.
        if "\0" in text:
            raise Unreadable("bytes that are not UTF-8 text")
        return text
    return str(value) if isinstance(value, (str, *_SPELT_BY_STR)) else None


def _members(value: object) -> Mapping[object, object]:
    if isinstance(value, Mapping):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        declared = {field.name: getattr(value, field.name, None) for field in fields(value)}
        return {**declared, **getattr(value, "__dict__", {})}
    kind = type(value)
    if hasattr(kind, "__attrs_attrs__"):
        return {field.name: getattr(value, field.name, None) for field in kind.__attrs_attrs__}
    if hasattr(kind, "_asdict"):
        return dict(kind._asdict(value))
    # A pydantic model's own dump leaves out excluded fields, which the callable can still read.
    if isinstance(value, SimpleNamespace) or hasattr(kind, "__pydantic_fields_set__") or hasattr(kind, "__fields__"):
        extras = (getattr(value, name, None) or {} for name in ("__pydantic_extra__", "__pydantic_private__"))
        return {key: item for members in (vars(value), *extras) for key, item in members.items()}
    if callable(dump := getattr(value, "model_dump", None)) and isinstance(dumped := dump(), Mapping):
        return dumped
    raise Unreadable(f"a `{kind.__name__}`")
