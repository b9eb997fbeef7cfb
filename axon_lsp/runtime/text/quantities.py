"""Reads numbers, in figures or in words, with their units: 1,500, 1 500, 0,5, 1 1/2, "seventy-five", "half a"."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from axon_lsp.runtime.text.units import UNITS, Unit
from axon_lsp.runtime.text.wordlists import word_table

_TABLE = word_table("quantities")
_SCALES: dict[str, int] = _TABLE["scales"]
_ORDINALS = {word: value for value, word in enumerate(_TABLE["ordinals"].split())}
_TENS = {word: 20 + 10 * value for value, word in enumerate(_TABLE["tens"].split())}
_SPELT = {word: value for value, word in enumerate(_TABLE["cardinals"].split())} | _TENS | _ORDINALS
_PARTS = {"half": 0.5, "quarter": 0.25} | {sign: unicodedata.numeric(sign) for sign in "½¼¾⅓⅔"}
_COMPOUND_UNITS = {tuple(words.split()): UNITS[name] for words, name in _TABLE["compound_units"].items()}
_BEFORE_A_UNIT = frozenset((*_TABLE["before_a_unit"].split(), ")", "+", "-"))
_CURRENCIES = frozenset(("$", "€", "£", "¥", "₹", "usd", "eur", "gbp", "chf"))
_SHORT_SCALES = _SCALES | {"k": 10**3, "bn": 10**9}
_MONEY_SCALES = _SHORT_SCALES | {"m": 10**6, "b": 10**9}
_OPENING_WORDS = frozenset((*_SPELT, *_SCALES, *_PARTS))
_GOES_ON = frozenset(("and", *_PARTS, *_MONEY_SCALES))
_OPENING_CHARACTERS = frozenset("0123456789.-")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3})+(?:\.\d+)?")
_GROUPED_BY_POINTS = re.compile(r"-?[1-9]\d{0,2}(?:(?:\.\d{3}){2,}|(?:[.,]\d{3})+(?=,))(?:,\d\d?)?")
_DECIMAL = re.compile(r"-?(?:\d*\.\d+|\d+(?:,\d\d?|(?<=^0),\d+)?)")
_FRACTION = re.compile(r"([1-9])/([2-9]|1[06])")
_EXACT_DIGITS = 15


@dataclass(slots=True)
class Quantity:
    first: int
    last: int
    """Its tokens are `first:last`, the unit's included."""
    value: float | str
    """A string for what is no plain number: a version, a date, a time of day, a long identifier."""
    unit: Unit | None = None
    is_ordinal: bool = False
    opens_range: bool = False
    """The next quantity is the other end, and lends this one its unit, as in "5 to 7 days"."""


def read_quantities(words: Sequence[str]) -> list[Quantity]:
    starts = [at for at, word in enumerate(words) if word[0] in _OPENING_CHARACTERS or word in _OPENING_WORDS]
    found: list[Quantity] = []
    # Blanks at the end spare every look ahead a check, and `padded[-1]` serves as the word before the first.
    padded = [*words, "", "", "", ""] if starts else []
    for start in starts:
        if (not found or start >= found[-1].last) and (quantity := _quantity(padded, start)):
            if found and quantity.first == found[-1].last + 1:
                _join_range(padded, found[-1], quantity)
            found.append(quantity)
    return found


def unit_among(words: Sequence[str]) -> Unit | None:
    """The first that a column's name or a key has: "Temperature (°F)", `refund_days`."""
    pairs = pairwise([*words, ""])
    return next(filter(None, (_COMPOUND_UNITS.get(pair) or UNITS.get(pair[0]) for pair in pairs)), None)


def _quantity(words: list[str], start: int) -> Quantity | None:
    word = words[start]
    value: float | str
    if word.isdecimal() and len(word) <= _EXACT_DIGITS:
        value, end = float(word), start + 1
    elif word in _OPENING_WORDS:
        value, end = _spelt(words, start)
    elif word.strip(".-"):
        value, end = _figures(word), start + 1
    else:
        return None
    if words[end - 1] in _ORDINALS or (word[0] in _OPENING_CHARACTERS and word[-1].isalpha()):
        return Quantity(start, end, value, is_ordinal=True)
    has_currency = words[start - 1] in _CURRENCIES
    if not isinstance(value, str) and (words[end] in _GOES_ON or "/" in words[end]):
        if words[end : end + 3] == ["and", "a", "half"]:
            value, end = value + 0.5, end + 3
        elif word.isdigit() and (_FRACTION.fullmatch(words[end]) or (len(words[end]) == 1 and words[end] in _PARTS)):
            value, end = value + float(_PARTS.get(words[end]) or _figures(words[end])), end + 1
        if scale := (_MONEY_SCALES if has_currency else _SHORT_SCALES).get(words[end]):
            value, end = value * scale, end + 1
    if has_currency:
        return Quantity(start - 1, end, value, UNITS[words[start - 1]])
    at = end + (words[end] in _BEFORE_A_UNIT)
    if unit := _COMPOUND_UNITS.get((words[at], words[at + 1])):
        return Quantity(start, at + 2, value, unit)
    if words[at] in UNITS and not (words[at] in _CURRENCIES and words[at + 1][:1].isdigit()):
        return Quantity(start, at + 1, value, UNITS[words[at]])
    return Quantity(start, end, value)


def _join_range(words: list[str], low: Quantity, high: Quantity) -> None:
    link = words[low.last]
    if link not in ("to", "-", "or", "through") and not (link == "and" and words[low.first - 1] == "between"):
        return
    if isinstance(low.value, str) or isinstance(high.value, str) or low.is_ordinal != high.is_ordinal:
        return
    scale = next((_SCALES[word] for word in words[high.first + 1 : high.last] if word in _SCALES), 1)
    if scale > 100 and low.unit in (None, high.unit) and low.value * scale <= high.value:
        low.value *= scale
    if low.unit is None and (low.value < high.value or link != "-"):
        low.unit = high.unit
    elif high.unit is None and low.value < high.value and words[low.first] in _CURRENCIES:
        high.unit = low.unit
    low.opens_range = low.unit == high.unit


def _figures(written: str) -> float | str:
    written = written.rstrip("stndrh")
    if len(written) > _EXACT_DIGITS:
        return written.replace(",", "")
    if written.isdigit():
        return float(written) if written.isdecimal() else written
    if _GROUPED.fullmatch(written):
        return float(written.replace(",", ""))
    if _DECIMAL.fullmatch(written):
        return float(written.replace(",", "."))
    if _GROUPED_BY_POINTS.fullmatch(written):
        return float(re.sub(r"[.,](?=\d{3})", "", written).replace(",", "."))
    fraction = _FRACTION.fullmatch(written)
    return int(fraction[1]) / int(fraction[2]) if fraction and int(fraction[1]) < int(fraction[2]) else written


def _spelt(words: list[str], start: int) -> tuple[float, int]:
    end = start + (words[start] == "one" and words[start + 1] in _PARTS)
    if words[end] in _PARTS:
        part, end = _PARTS[words[end]], end + 1
        after = end + (words[end] == "of")
        return part, after + 1 if words[after] in ("a", "an") else end
    total = group = 0
    while end - start < _EXACT_DIGITS:
        word, previous = words[end], words[end - 1] if end > start else ""
        if word in _SCALES and previous not in _ORDINALS:
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] > 100:
                total, group = total + group, 0
        elif word in _SPELT and (not previous or _may_follow(previous, word)):
            group += _SPELT[word]
        elif not (word == "and" and previous in ("hundred", "thousand") and words[end + 1] in _SPELT):
            break
        end += 1
    return total + group, end


def _may_follow(previous: str, word: str) -> bool:
    return word != "second" and (previous in _SCALES or previous == "and" or (previous in _TENS and _SPELT[word] < 10))
