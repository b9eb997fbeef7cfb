"""Street addresses: a house number with a street, in the orders that different countries write them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import regex

from axon_lsp.runtime.rules.identifiers.dates import MONTHS
from axon_lsp.runtime.rules.identifiers.labels import COUNTED, Identifier, label_at
from axon_lsp.runtime.rules.identifiers.names import FUNCTION_WORDS
from axon_lsp.runtime.text.context import words_before
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.wordlists import word_classes

_STREETS = word_classes("privacy/values", "streets")
_ORDINARY = FUNCTION_WORDS | COUNTED | MONTHS | {"am", "pm"}
_CUES = frozenset().union(*_STREETS.values(), word_classes("privacy/values", "labels")["street_address"])
_CUE_LOOKUP = Lookup(_CUES | {"box", "postfach", "apo", "dpo", "fpo"}, endings=_STREETS["endings"])
_REACH = 90
_MARGIN = 15

# Nothing here is possessive, since some patterns are matched backwards.
_LETTERS = r"(?:\p{L}|['-](?=\p{L})){0,30}(?!\p{L})"
_WORD = rf"(?<!\p{{L}})(?:(?!(?i:\L<ordinary>)\b)\p{{L}}{_LETTERS}|(?-i:[A-Z])\b|\d{{1,3}}(?i:st|nd|rd|th))"
_PROPER = rf"(?=[\p{{Lu}}\d]){_WORD}"
_PARTICLES = r"(?:(?:d[aeiou]s?|de[il]|dell[ae]|l[ae]s?|el|van|von|der) ){0,2}(?:[dl]')?"
_DOT = r"(?:(?<=\b\p{L}{1,2})\.)?"
_NAME = rf"{_PARTICLES}{_PROPER}(?:{_DOT} {_PARTICLES}{_PROPER}){{0,4}}"
_PREFIX = r"\b(?!via )(?i:\L<prefixes>)\.?"
_COMPOUND = r"(?<!\p{L})[\p{L}-]{3,30}(?i:\L<endings>)(?<=\p{L}{7})\b"
_FLAT = r"(?:\b(?i:\L<flats>)\b\.? ?#?|#)(?:\d{1,5}[A-Za-z]?|[A-Z]\d{0,3})\b"
_POSTCODE = (
    r"(?:[A-Z]{2,3},?\s+\d{4,5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|(?:[A-Z]{2},? )?[A-Z]\d[A-Z] ?\d[A-Z]\d)\b"
)
_GAP = r"[,\s>]{1,5}"
_TOWN = rf"\p{{Lu}}{_LETTERS}\.?(?: \p{{Lu}}{_LETTERS}){{0,2}}"
_FORMS = {
    "house": r"(?=[\dO])(?<![\w$€£#/+-]|\d[.,:]|\b(?i:top|chapter|page|figure|table|section|step) )"
    r"(?:\d{1,5}[A-Za-z]?(?:[-/]\d{1,4})?(?![\w%]|[.,:/-]\d)|One(?= \p{Lu}))",
    # "12 Elm Street", "12 rue Oberkampf", "12 Tawastintie"
    "after": rf"\s(?:The |(?:{_WORD}{_DOT}\s){{1,4}}?)(?i:\L<types>)\b(?: (?i:\L<types>)\b)?"
    r"(?! (?:Journal|Fighter|View|Map|Food|Art))"
    rf"|,? (?:{_PREFIX} {_NAME}|(?:rue|calle|rua|avenida) {_PARTICLES}{_WORD})(?: \d{{1,5}}\b)?"
    rf"| {_COMPOUND}(?: \d{{1,5}}\b)?",
    # "P.O. Box 12", "Hauptstraße 12", "Berliner Allee 12", "Calle Mayor 12"
    "before": r"(?r)\b(?i:p\.? ?o\.? ?box|post office box|postfach|(?:psc|unit|cmr) \d{1,5},? box|[adf]po,? a[aep]) #?"
    rf"|(?:{_COMPOUND}\.?|{_PROPER} (?i:\L<endings>|u)\.?|{_PREFIX} {_NAME},?) ",
    "ambiguous_after": rf" (?:{_PROPER}{_DOT} ){{1,4}}(?=\p{{Lu}})(?i:\L<ambiguous_types>)\b",
    "name_after": rf"(?: {_WORD}\.?){{1,5}} \d{{1,5}}\b| {_NAME}| {_WORD} (?i:\L<ambiguous_types>)\b",
    "name_before": rf"(?r){_NAME} ",
    "flat_before": rf"(?r){_FLAT},? ",
    "tail": rf"(?: [NS][EW]\b)?(?P<flat>\.?{_GAP}{_FLAT})?(?P<town>\.?(?:{_GAP}{_TOWN}){{1,2}}?{_GAP}"
    rf"(?:{_POSTCODE}|(?<=\p{{L}} )\d{{5}}\b)|,\s\d{{4,5}}(?: [A-Z]{{2}})? \p{{Lu}}{_LETTERS})?",
}
_POSTCODE_HINT = re.compile(
    r"[0-9](?:(?<=[A-Za-z]{2} \d)\d{4}\b|(?<=[A-Z]{2} \d)\d{3}\b|(?<=, \d)\d{3,4} [A-Z]|[A-Z][A-Z\d]\b)"
)
_PLACING = frozenset(("at", "to", "on", "is", "from", "of", ":", "|", ","))


def addresses(document: Document) -> Iterator[Identifier]:
    text, reached = document.text, 0
    # Every address has one of these words, or a postcode, near its number. Most numbers have none.
    cues = [(each.start, each.end) for each in _CUE_LOOKUP.in_document(document.derived(Statements))]
    for start, end in sorted(cues + [hint.span() for hint in _POSTCODE_HINT.finditer(text)]):
        # The margin lets a number that starts within reach be seen whole.
        for house in _form("house").finditer(text, max(reached, start - _REACH), end + _REACH):
            if reached <= house.start() < end + _REACH - _MARGIN:
                reached = house.end()
                if street := _street(document, *house.span()):
                    flat = _before("flat_before", text, street[0])
                    reached = _tail(text, street[1]).end()
                    yield Identifier(flat.start() if flat else street[0], reached, "street_address")


def _street(document: Document, start: int, end: int) -> Span | None:
    text = document.text
    # A number alone in its cell has no street beside it, and a table has many.
    if text.startswith(" |", end) and text.endswith("| ", 0, start):
        return None
    if street := _form("after").match(text, end):
        return start, street.end()
    if street := _before("before", text, start):
        return street.start(), end
    # "At 9 Maple Court" is an address, unlike "the 2019 Supreme Court" and "2 Hard Drive bays".
    if street := _form("ambiguous_after").match(text, end):
        lead = words_before(document, start, 12)[-1:]
        is_placed = not lead or lead[0] in _PLACING or lead[0].isdigit() or text[start - 1] == "\n"
        is_a_year = end - start == 4 and text.startswith(("19", "20"), start)
        if (is_placed and not is_a_year) or _is_framed(document, start, street.end()):
            return start, street.end()
    if (street := _form("name_after").match(text, end)) and _is_framed(document, start, street.end()):
        return start, street.end()
    if (street := _before("name_before", text, start)) and _is_framed(document, street.start(), end):
        return street.start(), end
    return None


def _is_framed(document: Document, start: int, end: int) -> bool:
    """With no sure word for "street", the label before it or the flat or postcode after it must show what it is."""
    tail = _tail(document.text, end)
    return bool(tail["town"]) or "#" not in (tail["flat"] or "#") or label_at(document, start).names("street_address")


def _before(form: str, text: str, offset: int) -> regex.Match[str] | None:
    return _form(form).match(text, max(0, offset - _REACH), offset)


def _tail(text: str, offset: int) -> regex.Match[str]:
    tail = _form("tail").match(text, offset)
    assert tail, "every part of the tail is optional"
    return tail


@cache
def _form(name: str) -> regex.Pattern[str]:
    lists: dict[str, Any] = {"ordinary": _ORDINARY, **_STREETS}
    return regex.compile(_FORMS[name], ignore_unused=True, **lists)
