"""Numbers as doses are written: 1,000, 0,5, 1 1/2, ½, "seventy-five" and "half a"."""

import re
import unicodedata
from functools import lru_cache

# Without ASCII, ignoring case would let through letters such as "ſ", which no table here holds.
FLAGS = re.IGNORECASE | re.ASCII

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TEENS = ("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WHOLE = dict(zip(_ONES + _TEENS + _TENS, (*range(1, 20), *range(20, 100, 10)), strict=True))
_PARTS = {"half": 0.5, "quarter": 0.25}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 1_000_000}
OPENING_WORDS = frozenset({*_WHOLE, *_PARTS, "a"})

_WORD = rf"(?:{'|'.join(_WHOLE)})\b"
# "Seventy-five" is one number, but "two-three" and "one and two" are ranges.
_NEXT_WORD = (
    rf"(?<=ty)[ -]{_WORD}|(?:(?<=hundred)|(?<=thousand)) (?:and )?{_WORD}|[ -](?:hundred|thousand|million)| and a half"
)
_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3}| 000){1,3}"
_FIGURES = (
    rf"(?:\d{{1,3}} )?\d/[2-4]\b|(?:\d{{1,3}} ?)?[½¼¾]|{_THOUSANDS}(?:\.\d{{1,4}})?|\d{{1,9}}(?:[.,]\d{{1,6}})?"
    r"|\.\d{1,6}"
)
NUMBER = (
    rf"(?:(?:{_FIGURES})(?: million|k\b)?|(?:one-|a )?(?:half|quarter)(?: of)?(?: an?\b)?"
    rf"|(?>(?:{_WORD}|a(?= hundred| thousand))(?:{_NEXT_WORD}){{0,4}}))"
)
_GROUPED = re.compile(rf"^{_THOUSANDS}(?!\d)")


@lru_cache(maxsize=1024)
def number(written: str) -> float:
    """The value of a match of `NUMBER`."""
    written = written.lower()
    if written[0].isalpha():
        return _spelled(written)
    scale = _SCALES["million"] if written.endswith("million") else 1000 if written.endswith("k") else 1
    written = _GROUPED.sub(lambda grouped: re.sub("[, ]", "", grouped[0]), written)
    return scale * sum(map(_figure, re.findall(r"[½¼¾]|[\d.,/]+", written)))


def _figure(written: str) -> float:
    numerator, _, denominator = written.replace(",", ".").partition("/")
    return unicodedata.numeric(written) if len(written) == 1 else float(numerator) / float(denominator or 1)


def _spelled(written: str) -> float:
    total = 0.0
    for word in re.findall("[a-z]+", re.sub("^one-(?=half|quarter)", "", written)):
        if word in _SCALES:
            multiplied = total % 1000 if word == "hundred" else total
            total += (multiplied or 1) * _SCALES[word] - multiplied
        else:
            total += _PARTS.get(word) or _WHOLE.get(word, 0)
    return total
