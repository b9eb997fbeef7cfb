"""Dates that name a day. A month or a year alone identifies nobody."""

import re
from collections.abc import Iterator

from axon_lsp.runtime.patterns.identifiers.reading import Span

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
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
    for match in _DATE.finditer(text):
        # "Type 2 may return" holds no date.
        if not match[0].endswith(" may"):
            yield match.span()


def is_numeric_date(value: str) -> bool:
    return _NUMERIC_DATE.fullmatch(value) is not None
