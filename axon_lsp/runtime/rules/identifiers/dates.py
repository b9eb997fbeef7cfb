"""Dates that name a day. A month or a year alone identifies nobody."""

import re
from itertools import takewhile
from typing import NamedTuple

from axon_lsp.runtime.text.context import words_after, words_before
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.wordlists import class_of_each

_NAMES = "january february march april may june july august september sept october november december".split()
MONTHS = frozenset(form for name in _NAMES for form in (name, name[:3]))

_MONTH = f"(?:{'|'.join(sorted(MONTHS, reverse=True))})"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_YEAR = r"(?:1[5-9]|20)\d\d"
_NUMERIC = rf"{_YEAR}[-/.](?:1[0-2]|0?[1-9])[-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}|{_DAY}/{_DAY}/\d\d"
NUMERIC_DATE = re.compile(_NUMERIC)
_JOINED_FIGURES = re.compile(r"[-/.](?<=\d.)(?:(?<=/)\d|\d\d?[-/.]\d)")
_DATE = re.compile(
    rf"(?=[\djfmasond])(?<![^\W_])(?<!\d[/.-])(?:(?:{_NUMERIC})(?![-/.]?\d)|(?<=\bon )\d\d?/\d\d(?![/\d])"
    rf"|{_MONTH}\.?\s(?:the )?{_DAY}(?:st|nd|rd|th)?\b(?: ?,?\s(?:{_YEAR}|'\d\d))?"
    # "Type 2 may return" holds no date.
    rf"|{_DAY}(?:st|nd|rd|th)?(?: of |[\s-])(?!(?-i:may) \D){_MONTH}\b(?:,?[\s-]{_YEAR})?)",
    re.IGNORECASE,
)
_BEFORE_ANY_LIFE = re.compile(r"1[5-8]\d\d|190\d|191[0-4]")
_OCCASIONS = class_of_each("privacy/people", "dates")
_FARTHEST_OCCASION = {"birth": 7, "care": 12, "public": 7}


class Date(NamedTuple):
    start: int
    end: int
    occasion: str
    """`birth`, `care` or `public`, if the words before it say so."""


def dates(document: Document) -> list[Date]:
    if MONTHS.isdisjoint(document.vocabulary) and not _JOINED_FIGURES.search(document.text):
        return []
    found, reached = [], 0
    for match in _DATE.finditer(document.text):
        # The words before an earlier date are that one's.
        nearest_first = words_before(document, match.start(), min(80, match.start() - reached))[::-1]
        # In "born in 1986 and joined on", the birth has its date.
        nearest_first = list(takewhile(lambda word: not (word.isdigit() and len(word) == 4), nearest_first))
        cues = ((_OCCASIONS[word], distance) for distance, word in enumerate(nearest_first) if word in _OCCASIONS)
        occasion = next((cue for cue, distance in cues if distance < _FARTHEST_OCCASION[cue]), "")
        after = words_after(document, match.end())
        is_a_birthday = after[:1] == ["is"] and not {"birth", "birthday"}.isdisjoint(after)
        if not _BEFORE_ANY_LIFE.search(match[0]):
            found.append(Date(*match.span(), "birth" if is_a_birthday else occasion))
        reached = match.end()
    return found
