"""Reads the confidence that an output reports for itself."""

import re
from decimal import Decimal

from axon_lsp.runtime.rules.old_text.passages import json_fences, parse_json

_VALUE = (
    r"(?:~|≈|about |approx\. |approximately )?(?P<number>\d{1,3}(?:[.,]\d{1,20})?|\.\d{1,20})[*_` ]*+"
    r"(?:(?P<percent>%|percent|per cent)|(?:/|out of) ?(?P<scale>100|10|5|1(?:\.0)?))?"
)
_GRADE = r"(?:very )?(?:high|medium|moderate|low)"
_RATING = re.compile(
    rf"(?:{_GRADE}[*_ ]*+[(,–—-] ?)?(?:{_VALUE})[*_`) ]*+(?:[(,–—-] ?{_GRADE}(?: confidence)?\)?)?|{_GRADE}", re.I
)
_LINE = re.compile(
    r"(?:^|(?<=[.!?\]] ))[ \t>#*_`(\[+-]{0,12}+(?:(?:overall|my|final) )?confidence(?:[ _](?:score|level))?"
    r"[*_` ]*+[:=][*_`\s]*+(?P<rating>[^\n]++)\Z",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_LINE = 120


def self_reported_confidence(text: str) -> float | None:
    """From 0 to 1: a JSON output's top-level `confidence`, or else a closing `Confidence:` line."""
    documents = [text] + [text[start:end] for _, start, end, _ in json_fences(text)]
    stated = [
        value
        for document in map(parse_json, documents)
        if isinstance(document, dict)
        for key, value in document.items()
        if key.lower() == "confidence"
    ]
    if stated:
        # Of several reports the lowest counts, so that a quoted example cannot lift the answer's own.
        values = [_json_value(value) for value in stated]
        return None if None in values else min(value for value in values if value is not None)
    line = _closing_line(text)
    return _fraction(line[1]) if line else None


def confidence_line_start(text: str) -> int:
    """Where the closing `Confidence:` line starts, or `len(text)` without one."""
    line = _closing_line(text)
    return line[0] if line else len(text)


def _closing_line(text: str) -> tuple[int, re.Match[str]] | None:
    text = text.rstrip().replace("\ufeff", " ")
    line = _LINE.search(text, max(0, len(text) - _LONGEST_LINE))
    rating = _RATING.fullmatch(line["rating"].rstrip("*_`]. ")) if line else None
    return (line.start(), rating) if line and rating else None


def _json_value(value: object) -> float | None:
    if isinstance(value, float):
        return value if 0 <= value <= 1 else None
    rating = _RATING.fullmatch(value.strip()) if isinstance(value, str) else None
    return _fraction(rating) if rating else None


def _fraction(rating: re.Match[str]) -> float | None:
    """A bare number above 1 has no known scale: 8 may be out of 10 or of 100."""
    if not rating["number"] or _is_the_foot_of_a_scale(rating):
        return None
    value = Decimal(rating["number"].replace(",", ".")) / Decimal(100 if rating["percent"] else rating["scale"] or 1)
    return float(value) if value <= 1 else None


def _is_the_foot_of_a_scale(rating: re.Match[str]) -> bool:
    """As in "1 (very low)", which is not certainty."""
    return rating["number"] == "1" and not (rating["percent"] or rating["scale"]) and "low" in rating[0].lower()
