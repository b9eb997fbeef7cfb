"""Where a text has long numbers, so that prose is passed over, and how a value may be broken across lines."""

import re
from collections.abc import Iterator
from itertools import chain

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span

BREAK = r"(?: *+\n[ \t>]*+)"
DASH = rf"(?:-{BREAK}?|{BREAK}-)"

_CLOSE_DIGITS = re.compile(r"\d(?>(?:\D{0,5}+\d){3,})")
_YEAR = re.compile(r"(?:19|20)\d\d")
_LETTERS_BEFORE = 16
_LETTERS_AFTER = 32


def near_digits(pattern: re.Pattern[str], document: Document) -> Iterator[re.Match[str]]:
    return chain.from_iterable(pattern.finditer(document.text, *stretch) for stretch in document.derived(_stretches))


def digits_of(value: str) -> str:
    return value if value.isdecimal() else "".join(filter(str.isdecimal, value))


def _stretches(document: Document) -> list[Span]:
    text, stretches = document.text, list[Span]()
    for digits in _CLOSE_DIGITS.finditer(text):
        start, end = digits.span()
        if not (_YEAR.fullmatch(digits[0]) and text[start - 1 : start] == " "):
            start = max(0, start - _LETTERS_BEFORE)
            if stretches and start <= stretches[-1][1]:
                start = stretches.pop()[0]
            stretches.append((start, end + _LETTERS_AFTER))
    return stretches
