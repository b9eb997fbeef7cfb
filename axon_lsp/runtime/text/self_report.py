"""Reads the confidence that an output reports for itself."""

import re
from decimal import Decimal

from axon_lsp.runtime.text.document import Document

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


def self_reported_confidence(document: Document) -> float | None:
    """From 0 to 1: a JSON output's top-level `confidence`, or else a closing `Confidence:` line."""
    stated = [
        _RATING.fullmatch(document.text[passage.start : passage.end].strip())
        for passage in document.visible.passages
        if [key.lower() for key in passage.keys] == ["confidence"]
    ]
    if stated:
        # Of several reports the lowest counts, so that a quoted example cannot lift the answer's own.
        values = [_fraction(rating) if rating else None for rating in stated]
        return None if None in values else min(value for value in values if value is not None)
    line = _closing_line(document)
    return _fraction(line[1]) if line else None


def confidence_line_start(document: Document) -> int:
    """Where the closing `Confidence:` line starts, or the end of the text without one."""
    line = _closing_line(document)
    return line[0] if line else len(document.text)


def _closing_line(document: Document) -> tuple[int, re.Match[str]] | None:
    shown = [passage.end for passage in document.visible.passages if passage.kind != "hidden"]
    text = document.text[: shown[-1] if shown else 0].rstrip()
    line = _LINE.search(text, max(0, len(text) - _LONGEST_LINE))
    rating = _RATING.fullmatch(line["rating"].rstrip("*_`]. ")) if line else None
    return (line.start(), rating) if line and rating else None


def _fraction(rating: re.Match[str]) -> float | None:
    """A bare number above 1 has no known scale: 8 may be out of 10 or of 100."""
    if not rating["number"] or _is_the_foot_of_a_scale(rating):
        return None
    value = Decimal(rating["number"].replace(",", ".")) / Decimal(100 if rating["percent"] else rating["scale"] or 1)
    return float(value) if value <= 1 else None


def _is_the_foot_of_a_scale(rating: re.Match[str]) -> bool:
    """As in "1 (very low)", which is not certainty."""
    return rating["number"] == "1" and not (rating["percent"] or rating["scale"]) and "low" in rating[0].lower()
