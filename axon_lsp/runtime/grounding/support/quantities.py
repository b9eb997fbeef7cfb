"""Reads a number, in figures or in words, with its unit and its bound."""

import math
from dataclasses import dataclass
from typing import Literal

from axon_lsp.runtime.grounding.support.vocabulary import QUANTITIES, UNITS, Unit

_SCALES: dict[str, int] = QUANTITIES["scales"]
_ORDINALS = {word: value for value, word in enumerate(QUANTITIES["ordinals"].split())}
_TENS = {word: 20 + 10 * value for value, word in enumerate(QUANTITIES["tens"].split())}
_SPELT = {word: value for value, word in enumerate(QUANTITIES["cardinals"].split())} | _TENS | _ORDINALS
_BOUNDS: dict[str, Literal["floor", "ceiling"]] = {
    **dict.fromkeys(QUANTITIES["floors"].split(), "floor"),
    **dict.fromkeys(QUANTITIES["ceilings"].split(), "ceiling"),
}
_UNITS_AFTER_A_NUMBER = UNITS | {"am": UNITS["a.m"], "second": UNITS["seconds"], "ms": UNITS["msec"]}
_CURRENCIES = frozenset(["$", "€", "£", "¥", "₹", "usd", "eur", "gbp", "chf"])
_MONEY_SCALES = _SCALES | {"m": 10**6, "b": 10**9}
_EXACT_DIGITS = 15

NUMBER_WORDS = frozenset([*_SPELT, *_SCALES, "half"]) - {"k", "bn"}


@dataclass(slots=True)
class Quantity:
    value: float | str
    """A string for what is not a plain number: a version, a time of day, a long identifier."""
    unit: Unit | None = None
    bound: Literal["floor", "ceiling"] | None = None

    @property
    def key(self) -> str:
        """The same for equal amounts, such as 0.5 g and 500 mg."""
        if isinstance(self.value, str):
            return self.value
        if self.unit and self.unit.size:
            return f"{self.value * self.unit.size:.12g} {self.unit.measure}"
        return self.figure

    @property
    def figure(self) -> str:
        return self.value if isinstance(self.value, str) else f"{self.value:.15g}"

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


def read_quantity(words: list[str], start: int) -> tuple[Quantity, int]:
    """The quantity at `words[start]`, and the position after it. `words` is in lower case, and ends in blanks."""
    has_currency = words[start - 1] in _CURRENCIES
    value, end = _spelt(words, start) if words[start] in NUMBER_WORDS else (_figures(words[start]), start + 1)
    scales = _MONEY_SCALES if has_currency else _SCALES
    if words[end] in scales and not isinstance(value, str):
        value, end = value * scales[words[end]], end + 1
    quantity = Quantity(value, bound=_BOUNDS.get(words[start - 1 - has_currency]))
    if has_currency:
        quantity.unit = UNITS[words[start - 1]]
    elif words[end] in _UNITS_AFTER_A_NUMBER and not (words[end] in _CURRENCIES and words[end + 1][:1].isdigit()):
        if words[end] not in ("daily", "weekly", "monthly", "annual", "annually", "yearly"):
            quantity.unit, end = _UNITS_AFTER_A_NUMBER[words[end]], end + 1
    elif words[end] in ("to", "and", "or") and (words[end + 1][:1].isdigit() or words[end + 1] in _SPELT):
        _share_with_range_end(quantity, words[end + 2], words[end + 3])
    return quantity, end


def _share_with_range_end(quantity: Quantity, after: str, next_after: str) -> None:
    """In "5 to 7 days" the 5 is days too."""
    if after in _SCALES and not isinstance(quantity.value, str) and quantity.value < 1000:
        quantity.value *= _SCALES[after]
        after = next_after
    if after not in ("am", "pm"):
        quantity.unit = _UNITS_AFTER_A_NUMBER.get(after)


def _figures(written: str) -> float | str:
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
