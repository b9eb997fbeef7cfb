"""Reads a number, in figures or in words, with its unit and its bound."""

import math
import re
from dataclasses import dataclass, field
from typing import Literal

from axon_lsp.runtime.rules.support.vocabulary import QUANTITIES, UNITS, Unit, look_up

Bound = Literal["floor", "ceiling"]

_SCALES: dict[str, int] = QUANTITIES["scales"]
_ORDINALS = {word: value for value, word in enumerate(QUANTITIES["ordinals"].split())}
_TENS = {word: 20 + 10 * value for value, word in enumerate(QUANTITIES["tens"].split())}
_SPELT = {word: value for value, word in enumerate(QUANTITIES["cardinals"].split())} | _TENS | _ORDINALS
_BOUNDS: dict[str, Bound] = {
    **dict.fromkeys(QUANTITIES["floors"].split(), "floor"),
    **dict.fromkeys(QUANTITIES["ceilings"].split(), "ceiling"),
}
_BOUNDS_AFTER: dict[str, Bound] = {
    **dict.fromkeys(QUANTITIES["floors_after"].split(), "floor"),
    **dict.fromkeys(QUANTITIES["ceilings_after"].split(), "ceiling"),
}
_RATES = ("hourly", "daily", "weekly", "monthly", "yearly", "annual", "annually")
_UNITS_AFTER_A_NUMBER = {spelling: unit for spelling, unit in UNITS.items() if spelling not in _RATES}
_UNITS_AFTER_A_NUMBER |= {"am": UNITS["a.m"], "second": UNITS["seconds"], "ms": UNITS["msec"]}
_CURRENCIES = frozenset(["$", "€", "£", "¥", "₹", "usd", "eur", "gbp", "chf"])
_MONEY_SCALES = _SCALES | {"m": 10**6, "b": 10**9}
_FINAL_ZERO = re.compile(r"\d++\.\d{0,3}[1-9]0")
_EXACT_DIGITS = 15

NUMBER_WORDS = frozenset([*_SPELT, *_SCALES, "half"]) - {"k", "bn"}


@dataclass(slots=True)
class Quantity:
    value: float | str
    """A string for what is not a plain number: a version, a time of day, a long identifier."""
    unit: Unit | None = None
    bound: Bound | None = None
    figure: str = field(init=False)
    key: str = field(init=False)
    """The same for equal amounts, such as 0.5 g and 500 mg."""

    def __post_init__(self) -> None:
        self.figure = self.key = self.value if isinstance(self.value, str) else f"{self.value:.15g}"
        if self.unit and self.unit.size and not isinstance(self.value, str):
            self.key = f"{self.value * self.unit.size:.12g} {self.unit.measure}"

    def equals(self, other: "Quantity") -> bool:
        """A number with no unit equals that number with any."""
        if self.unit and other.unit and self.unit != other.unit:
            return bool(self.unit.size and other.unit.size) and self.key == other.key
        return self.figure == other.figure

    def is_comparable(self, other: "Quantity") -> bool:
        """Whether one could be written in the other's place."""
        if self.unit and other.unit:
            return self.unit.measure == other.unit.measure
        return not self.unit and not other.unit and self._is_year() == other._is_year()

    def _is_year(self) -> bool:
        return not isinstance(self.value, str) and 1000 <= self.value <= 2100 and self.value == math.floor(self.value)


def read_quantity(words: list[str], start: int) -> tuple[float | str, Unit | None, Bound | None, int]:
    """A `Quantity`'s fields, and the position after it. `words` is in lower case, and ends in blanks."""
    has_currency = words[start - 1] in _CURRENCIES
    value, end = _spelt(words, start) if words[start] in NUMBER_WORDS else (_figures(words[start]), start + 1)
    if "." in words[start] and _FINAL_ZERO.fullmatch(words[start]) and _names_a_release(words[start - 1], words[end]):
        return words[start], None, None, end
    scale = (_MONEY_SCALES if has_currency else _SCALES).get(words[end])
    end += scale is not None
    unit = None
    if has_currency:
        unit = UNITS[words[start - 1]]
    elif words[end] in _UNITS_AFTER_A_NUMBER and not (words[end] in _CURRENCIES and words[end + 1][:1].isdigit()):
        unit, end = _UNITS_AFTER_A_NUMBER[words[end]], end + 1
    elif words[end] in ("to", "and", "or") and (words[end + 1][:1].isdigit() or words[end + 1] in _SPELT):
        # In "5 to 7 million tonnes" the 5 has the same scale and unit.
        after = end + 2 + (words[end + 2] in _SCALES)
        scale = scale or (_SCALES.get(words[end + 2]) if not isinstance(value, str) and value < 1000 else None)
        unit = None if words[after] in ("am", "pm") else _UNITS_AFTER_A_NUMBER.get(words[after])
    if scale and not isinstance(value, str):
        value *= scale
    bound = _BOUNDS.get(words[start - 1 - has_currency])
    if not bound and words[end] in ("and", "or") and not words[end + 2][:1].isdigit():
        bound = _BOUNDS_AFTER.get(words[end + 1])
    return value, unit, bound, end


def is_ordinal(written: str) -> bool:
    return written.lower() in _ORDINALS or (written[:-2].isdigit() and written.endswith(("st", "nd", "rd", "th")))


def _names_a_release(before: str, after: str) -> bool:
    """In "Python 3.10" the last zero matters."""
    return after not in UNITS and (before == "version" or (before.isalpha() and look_up(before)[1] == "specific"))


def _figures(written: str) -> float | str:
    if written.isdigit() and len(written) <= _EXACT_DIGITS:
        return float(written)
    plain = written.replace(",", "").rstrip("stndrh").removesuffix(":00")
    if ":" in plain or plain.count(".") > 1 or len(plain) > _EXACT_DIGITS:
        return plain
    return float(plain)


def _spelt(words: list[str], start: int) -> tuple[float, int]:
    if words[start] == "half":
        return 0.5, start + 1
    total = group = 0
    end = start
    while end - start < _EXACT_DIGITS:
        word, previous = words[end], words[end - 1] if end > start else ""
        if word in _SCALES and word in NUMBER_WORDS and previous not in _ORDINALS:
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] > 100:
                total, group = total + group, 0
        elif word in _SPELT and (not previous or _may_follow(previous, word)):
            group += _SPELT[word]
        elif words[end : end + 3] == ["and", "a", "half"]:
            return total + group + 0.5, end + 3
        elif not (word == "and" and previous == "hundred" and words[end + 1] in _SPELT):
            break
        end += 1
    return total + group, end


def _may_follow(previous: str, word: str) -> bool:
    return word != "second" and (previous in _SCALES or previous == "and" or (previous in _TENS and _SPELT[word] < 10))
