"""Takes a case, a group and a label out of a log's line, as a team keeps it."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from axon_lsp.language.prose import quoted
from axon_lsp.runtime.inputs import fields
from axon_lsp.runtime.inputs.case import STEP_KEYS
from axon_lsp.runtime.values.refusal import Refusal

NO_GROUP = "(none)"
_CHUNK_KEYS = ("id", "source", "text")
_TARGETS = ("name", *STEP_KEYS, "steps", *(f"evidence.{key}" for key in _CHUNK_KEYS))
_LABELS = dict.fromkeys(("true", "1", "good", "yes", "pass"), True) | dict.fromkeys(
    ("false", "0", "bad", "no", "fail"), False
)
_LIKE_A_PATH = re.compile(r"[\w./\\:~-]*(?:[/\\][\w.-]*|\.(?:md|markdown|txt|text|jsonl))", re.ASCII)
_MOST_KEYS_SHOWN = 8
_FIRST_MILLISECONDS = 1e11
"""A Unix time above this counts milliseconds: in seconds it would lie past the year 5000."""


def read_map(pairs: Iterable[str]) -> dict[str, str]:
    """From options such as `output=response.text`."""
    places = {}
    for pair in pairs:
        target, _, place = (part.strip() for part in pair.partition("="))
        if not place:
            raise Refusal(f"--map takes FIELD=KEY, such as output=response.text, but got {quoted(pair)}.")
        if target not in _TARGETS:
            raise Refusal(f"--map: {quoted(target)} is not a field of a case. {fields.advice(target, _TARGETS)}")
        places[target] = place
    return places


def at(value: object, place: str) -> Any:
    """`place` is as in `choices[0].message.content`; `None` if it leads nowhere. A key may itself hold dots."""
    rest = re.sub(r"\[(-?\d+)\]", r".\1", place)
    while True:
        if isinstance(value, Mapping) and rest in value:
            return value[rest]
        key, _, rest = rest.partition(".")
        if isinstance(value, list) and re.fullmatch(r"-?\d{1,9}", key) and -len(value) <= int(key) < len(value):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, Mapping) else None
        if value is None or not rest:
            return value


@dataclass(frozen=True)
class LogFields:
    places: Mapping[str, str] = field(default_factory=dict)
    """By the field of a case, where a line has it, if not under that name."""
    defaults: Mapping[str, object] = field(default_factory=dict)
    by: str | None = None
    label: str | None = None

    def case(self, line: object, folder: Path) -> dict[str, Any]:
        """The stack is never taken from a line, whose `run` may well be the id of one."""
        if not isinstance(line, Mapping):
            raise fields.wrong_type("", "an object", line)
        case = {key: at(line, self.places.get(key, key)) for key in (*STEP_KEYS, "steps")}
        # Logs also use these two words for counts, and `steps` for an agent's trace.
        if case["output"] is not None or not isinstance(case["steps"], list):
            case["steps"] = None
        if not isinstance(case["retries"], list):
            case["retries"] = None
        if case["output"] is None and case["steps"] is None and ("output" in self.places or case["input"] is None):
            raise self.lacks_output(line)
        # An export from a table has every value as a string.
        if isinstance(case["confidence"], str) and re.fullmatch(r"\d*\.?\d+", case["confidence"].strip()):
            case["confidence"] = float(case["confidence"])
        case["evidence"] = self._evidence(case["evidence"], folder)
        names = [at(line, self.places["name"])] if "name" in self.places else [line.get("name"), line.get("id")]
        case["name"] = next((str(name) for name in names if isinstance(name, str | int)), None)
        return {**self.defaults, **{key: value for key, value in case.items() if value is not None}}

    def lacks_output(self, line: Mapping[str, object]) -> Refusal:
        keys = ", ".join(map(quoted, list(line)[:_MOST_KEYS_SHOWN])) + ", ..." * (len(line) > _MOST_KEYS_SHOWN)
        return Refusal(
            f"There is nothing at {quoted(self.places.get('output', 'output'))}. The line has {keys or 'no keys'}. "
            "Say where the answer is with --map output=KEY."
        )

    def _evidence(self, given: object, folder: Path) -> object:
        if isinstance(given, str):
            # As in a case, it may be a path.
            if _LIKE_A_PATH.fullmatch(given) or (given.strip() and os.path.exists(folder / given)):  # noqa: PTH110
                return given
            given = [given] if given.strip() else []
        return [self._chunk(each, number) for number, each in enumerate(given, 1)] if isinstance(given, list) else given

    def _chunk(self, given: object, number: int) -> object:
        if not isinstance(given, Mapping):
            return {"id": str(number), "text": given} if isinstance(given, str) else given
        chunk = {key: at(given, self.places.get(f"evidence.{key}", key)) for key in _CHUNK_KEYS}
        if chunk["text"] is None:
            raise Refusal("A chunk of `evidence` has no text. Say where it is with --map evidence.text=KEY.")
        return chunk if chunk["id"] is not None or chunk["source"] else chunk | {"id": str(number)}

    def unmapped(self, line: object) -> frozenset[str]:
        return frozenset(place for key, place in self.places.items() if "." not in key and at(line, place) is None)

    def group(self, line: object) -> str | None:
        if self.by is None:
            return None
        value = at(line, self.by)
        if value is None and self.by.endswith(":day"):
            value = _day(at(line, self.by.removesuffix(":day")))
        return NO_GROUP if value is None else value if isinstance(value, str) else json.dumps(value, sort_keys=True)

    def is_good(self, line: object) -> bool | None:
        """`None` for a line with no mark that is plainly good or bad."""
        mark = at(line, self.label) if self.label else None
        return _LABELS.get(str(mark).strip().lower().removesuffix(".0"))


def _day(time: object) -> str | None:
    try:
        if isinstance(time, int | float):
            return datetime.fromtimestamp(time / 1000 if time > _FIRST_MILLISECONDS else time, UTC).date().isoformat()
        return datetime.fromisoformat(str(time)).date().isoformat()
    except (ValueError, OverflowError, OSError):
        return None
