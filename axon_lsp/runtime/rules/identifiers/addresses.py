"""Street addresses: a house number with a street, in the orders that different countries write them."""

import re
from collections.abc import Iterator
from functools import cache

import regex

from axon_lsp.runtime.rules.identifiers.dates import MONTH
from axon_lsp.runtime.rules.identifiers.labels import Identifier, label_at, label_kinds
from axon_lsp.runtime.rules.identifiers.reading import Reading, Span
from axon_lsp.runtime.rules.wordlists import wordlist
from axon_lsp.runtime.rules.words import WordShape, words_of

ADDRESS = "a street address"

_REACH = 90
_MARGIN = 12
_POSTCODE_HINT = re.compile(r"\d(?:\d{4}\b|(?<=[A-Z] \d)\d{3}\b|(?<=, \d)\d{3} [A-Z]|[A-Z][A-Z\d]\b)")
# It opens with its first character, which `re` scans for fastest.
_HOUSE = re.compile(
    r"[\dO](?:(?<=\d)(?<![\w$€£#/+-].)(?<!\d[.,:].)\d{0,4}+[A-Za-z]?(?:[-/]\d{1,4}+)?(?![\w%]|[.,:/-]\d)"
    r"|(?<=\bO)ne(?= [^\W\d_a-zß-ÿ]))"
)
# Not possessive, since some patterns are matched backwards.
_REST_OF_WORD = r"(?:\p{L}|['-](?=\p{L})){0,30}(?!\p{L})"
_WORD = rf"\p{{L}}{_REST_OF_WORD}"
_PROPER = rf"\p{{Lu}}{_REST_OF_WORD}"
_PARTICLE = r"(?:d[aeiou]s?|de[il]|dell[ae]|l[ae]s?|el|van|von|der)"
_NAME = rf"(?:{_PARTICLE} ){{0,2}}(?:[dl]')?{_PROPER}\.?(?: (?:{_PARTICLE} ){{0,2}}{_PROPER}\.?){{0,4}}"
_UNIT = r"(?i:(?:apt|apartment|suite|ste|unit|flat|floor)\b\.? ?#?|#)(?:\d{1,5}[A-Za-z]?|[A-Z]\d{0,3})\b"
_POSTCODE = (
    r"(?:[A-Z]{2,3},? \d{4,5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|(?:[A-Z]{2},? )?[A-Z]\d[A-Z] ?\d[A-Z]\d)\b"
)
_GAP = r"[,\s>]{1,5}+"
_TOWN = rf"{_PROPER}\.?(?: {_PROPER}){{0,2}}"
_TAIL = regex.compile(
    rf"(?: [NS][EW]\b)?(?P<unit>\.?{_GAP}{_UNIT})?"
    rf"(?P<town>\.?(?:{_GAP}{_TOWN}){{1,2}}?{_GAP}(?:{_POSTCODE}|(?<=\p{{L}} )\d{{5}}\b)"
    rf"|,\s\d{{4,5}}(?: [A-Z]{{2}})? {_PROPER})?"
)
_UNIT_BEFORE = regex.compile(rf"(?r)\b{_UNIT},? ")
_WORDS_AFTER = regex.compile(rf"(?:,? (?P<word>{_WORD}|\d{{1,3}}(?i:st|nd|rd|th))\.?){{1,6}}")
_NAME_AFTER = regex.compile(rf" {_NAME}(?: \d{{1,5}}\b)?(?<!\.)")
_NAME_BEFORE = regex.compile(rf"(?r)(?<!\p{{L}}){_NAME} ")
_WORDS_BEFORE = regex.compile(rf"(?r)(?<!\p{{L}})(?:(?P<word>{_WORD})\.?,? ){{1,6}}")
_SECOND_NUMBER = regex.compile(rf"(?: \d{{1,5}})?(?: {_WORD}\.?){{1,5}} \d{{1,5}}\b")
_BOX_BEFORE = regex.compile(r"(?ri)\b(?:p\.? ?o\.? ?box|post office box|postfach|(?:psc|unit|cmr) \d{1,5},? box) #?")
_MILITARY_BEFORE = regex.compile(r"(?ri)\b[adf]po,? a[aep] ")
_INDEX_BEFORE = regex.compile(r"(?ri)\b(?:top|chapter|page|figure|table|section|step) ")
_SURE_PREFIXES = ("rue", "calle", "rua", "avenida")
_NOT_A_STREET = regex.compile(rf"(?i:{MONTH}|[ap]m)")


def addresses(reading: Reading) -> Iterator[Identifier]:
    position = 0
    for house in _houses(reading.text):
        if house[0] >= position and (street := _street(reading, *house)):
            start, end = street
            if unit := _UNIT_BEFORE.match(reading.text, max(0, start - 20), start):
                start = unit.start()
            position = _tail(reading.text, end).end()
            yield Identifier(start, position, ADDRESS)


def _houses(text: str) -> Iterator[Span]:
    """The numbers that are near enough to a cue."""
    reached = 0
    for cue in _cues(text):
        # The margin lets a number that ends within reach be seen whole.
        for house in _HOUSE.finditer(text, max(reached, cue - _REACH - _MARGIN), cue + _REACH + _MARGIN):
            if cue - _REACH < house.end() <= cue + _REACH:
                reached = house.end()
                yield house.span()


def _cues(text: str) -> list[int]:
    """Every address has one of these words, or a postcode, near its number. Most numbers have none."""
    words = words_of(text)
    cues = words.starts(_street_word.among(words))
    cues += (
        start for start, word in words.find(_phrased_labels().keys()) if _phrased_labels()[word].match(text, start)
    )
    return sorted(cues + [code.start() for code in _POSTCODE_HINT.finditer(text)])


@WordShape
def _street_word(word: str) -> bool:
    return word in _cue_words() or word.endswith(_street_endings())


@cache
def _cue_words() -> frozenset[str]:
    labels = (label.split()[0] for label, kind in label_kinds().items() if kind == "address" and " " not in label)
    units = ("apt", "apartment", "suite", "ste", "unit", "flat", "floor", "box", "postfach", "apo", "dpo", "fpo")
    streets = wordlist("street_types") | wordlist("street_types_ambiguous") | wordlist("street_prefixes")
    return streets.union(labels, units)


@cache
def _phrased_labels() -> dict[str, re.Pattern[str]]:
    """By first word: "shipped to" is a cue, and "shipped" alone is none."""
    phrases = [label.split() for label, kind in label_kinds().items() if kind == "address" and " " in label]
    pattern = re.compile("|".join(r"[\W_]*+".join(phrase) for phrase in phrases), re.IGNORECASE)
    return dict.fromkeys((phrase[0] for phrase in phrases), pattern)


def _street(reading: Reading, start: int, end: int) -> Span | None:
    text = reading.text
    reach = max(0, start - _REACH)
    if box := _BOX_BEFORE.match(text, max(0, start - 22), start) or _MILITARY_BEFORE.match(
        text, max(0, start - 10), start
    ):
        return box.start(), end
    if _INDEX_BEFORE.match(text, reach, start):
        return None
    if street_end := _typed_street_after(reading, start, end):
        return start, street_end
    if (street_start := _typed_street_before(text, reach, start)) is not None:
        return street_start, end
    # With no word for "street", the label before it or the flat or postcode after it must show what it is.
    for name in (_NAME_AFTER.match(text, end), _SECOND_NUMBER.match(text, end)):
        if (
            name
            and not any(map(_is_ordinary, name[0].split()))
            and _is_framed(reading, start, name.end(), is_proper=not name[0].islower())
        ):
            return start, name.end()
    name = _NAME_BEFORE.match(text, reach, start)
    if name and not any(map(_is_ordinary, name[0].split())) and _is_framed(reading, name.start(), end, is_proper=True):
        return name.start(), end
    return None


def _typed_street_after(reading: Reading, start: int, end: int) -> int | None:
    """Matches "12 Elm Street" and "12 rue Oberkampf"."""
    run = _WORDS_AFTER.match(reading.text, end)
    if not run:
        return None
    words, ends = run.captures("word"), run.ends("word")
    if words[0].lower() in wordlist("street_prefixes"):
        name = _NAME_AFTER.match(reading.text, ends[0] + (reading.text[ends[0] : ends[0] + 1] == "."))
        if name and (words[0].lower() != "via" or words[0].istitle()):
            return name.end()
        if words[0].lower() in _SURE_PREFIXES and len(words) > 1:
            names = (index for index in range(1, len(words)) if not regex.fullmatch(_PARTICLE, words[index]))
            return ends[next(names, 1)]
    if reading.text[end] == "," and not label_at(reading, start).names("address"):
        return None
    found = None
    for index, word in enumerate(words):
        lowered, is_proper = word.lower(), not any(name[0].islower() for name in words[: index + 1])
        if (index and reading.text[ends[index - 1]] != " " and len(words[index - 1]) > 2) or (found and word.islower()):
            break
        if (index and lowered in wordlist("street_types")) or _is_compound_street(lowered):
            continues_as_a_name = regex.match(
                r" (?:Journal|Fighter|View|Map|Food|Art)", reading.text[ends[index] : ends[index] + 9]
            )
            found = None if continues_as_a_name else ends[index]
        elif index and lowered in wordlist("street_types_ambiguous"):
            if _is_framed(reading, start, ends[index], is_proper=True) or (
                is_proper and _follows_a_preposition(reading, start, ends[index])
            ):
                found = ends[index]
        elif _is_ordinary(word) and not (len(word) == 1 and word.isupper()) and (index, word) != (0, "The"):
            break
    return found


def _typed_street_before(text: str, reach: int, start: int) -> int | None:
    """Matches "Hauptstraße 12", "Berliner Allee 12" and "Calle Mayor 12"."""
    run = _WORDS_BEFORE.match(text, reach, start)
    if not run:
        return None
    nearest_first = list(zip(run.captures("word"), run.starts("word"), strict=True))
    last, last_start = nearest_first[0]
    if text[start - 2] != "," and _is_compound_street(last.lower()):
        return last_start
    if last.lower() in wordlist("street_endings") and len(nearest_first) > 1 and nearest_first[1][0][0].isupper():
        return nearest_first[1][1]
    for word, word_start in nearest_first[1:]:
        if word.lower() in wordlist("street_prefixes") and (word.lower() != "via" or word.istitle()):
            name = text[word_start + len(word) : start].strip("., ")
            if regex.fullmatch(_NAME, name) and not any(map(_NOT_A_STREET.fullmatch, name.split())):
                return word_start
    return None


def _is_framed(reading: Reading, start: int, end: int, *, is_proper: bool) -> bool:
    tail = _tail(reading.text, end)
    if tail["town"] or (tail["unit"] and "#" not in tail["unit"]):
        return True
    return is_proper and label_at(reading, start).names("address")


def _follows_a_preposition(reading: Reading, start: int, end: int) -> bool:
    """Tells "at 9 Maple Court" from "the 2019 Supreme Court" and "2 Hard Drive bays"."""
    lead = reading.before(start, 12).rstrip(" *_").lower()
    is_placed = (
        lead.endswith((" at", " to", " on", " is", " from", " of", ":", '"', "|", ",", "\n"))
        or not lead
        or lead[-1].isdigit()
    )
    return (is_placed and not regex.match(r"(?:19|20)\d\d ", reading.text[start:end])) or bool(
        regex.match(r", \p{Lu}", reading.text[end : end + 3])
    )


def _tail(text: str, offset: int) -> regex.Match[str]:
    tail = _TAIL.match(text, offset)
    assert tail, "every part of the tail is optional"
    return tail


def _is_ordinary(word: str) -> bool:
    lowered = word.lower().rstrip(".")
    return (
        lowered in wordlist("function_words")
        or lowered in wordlist("counted_words")
        or bool(_NOT_A_STREET.fullmatch(lowered))
    )


def _is_compound_street(word: str) -> bool:
    return len(word) > 6 and word.endswith(_street_endings()) and word not in wordlist("street_endings")


@cache
def _street_endings() -> tuple[str, ...]:
    return tuple(wordlist("street_endings"))
