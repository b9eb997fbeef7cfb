"""Dates that name a day. A month or a year alone identifies nobody."""

import re
from collections.abc import Iterator

from axon_lsp.runtime.rules.identifiers.reading import Span
from axon_lsp.runtime.rules.words import words_of

_MONTH_NAMES = "january february march april may june july august september sept october november december"
_MONTHS = tuple(form for name in _MONTH_NAMES.split() for form in (name, name[:3]))
MONTH = f"(?:{'|'.join(sorted(set(_MONTHS), key=lambda form: (-len(form), form)))})"
_JOINED_FIGURES = re.compile(r"[-/.](?<=\d.)(?:(?<=/)\d|\d\d?[-/.]\d)")
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?:19|20)\d\d"
_NUMERIC = rf"{_YEAR}[-/.](?:1[0-2]|0?[1-9])[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}|{_DAY}/{_DAY}/\d\d"
_NUMERIC_DATE = re.compile(_NUMERIC)
_DATE = re.compile(
    rf"\b(?=[\djfmasond])(?<![/.-])(?:(?:{_NUMERIC})(?![-/.]?\d)|(?<=\bon )\d\d?/\d\d(?![/\d])"
    rf"|{MONTH}\.? (?:the )?{_DAY}(?:st|nd|rd|th)?\b(?:,? (?:{_YEAR}|'\d\d))?"
    rf"|{_DAY}(?:st|nd|rd|th)?(?: of |[ -]){MONTH}\b(?:,?[ -]{_YEAR})?)",
    re.IGNORECASE,
)


def dates(text: str) -> Iterator[Span]:
    if words_of(text).distinct.isdisjoint(_MONTHS) and not _JOINED_FIGURES.search(text):
        return
    for match in _DATE.finditer(text):
        # "Type 2 may return" holds no date.
        if not match[0].endswith(" may"):
            yield match.span()


def is_numeric_date(value: str) -> bool:
    return _NUMERIC_DATE.fullmatch(value) is not None
