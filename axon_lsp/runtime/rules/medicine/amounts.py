"""Amounts as prescriptions and prose write them, in units that can be compared."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from axon_lsp.runtime.rules.identifiers.reading import Reading
from axon_lsp.runtime.rules.medicine.numerals import FLAGS, NUMBER, OPENING_WORDS, number
from axon_lsp.runtime.rules.wordlists import wordlist
from axon_lsp.runtime.rules.words import words_of

RANGE = rf"(?P<quantity>(?P<low>{NUMBER})(?:(?: ?[-—~] ?| to | or | and )(?P<high>{NUMBER}))?)"
_FIRST_FIGURE = re.compile(
    r"[0-9½¼¾.](?:(?<!\.)|(?=\d))(?:(?<![^\W_].)|(?<=\d[xX].)|(?<=\d [xX].))(?<![$€£#].)(?<!\w_.)(?<!\d[.,].)"
)
_QUANTITY = re.compile(
    rf"{RANGE}[*_]{{0,2}}(?: (?:extra[- ]strength|regular|more|extra|level|chewable|eye|whole) |[ -])?"
    r"(?P<unit>i\.u\.|international units?|[a-zµ]{1,16}+)",
    FLAGS,
)
_PER_BODY = re.compile(
    r"(?: ?/ ?| per | for (?:each|every) )(?:(?P<kg>k(?:g|ilo(?:gram)?))|(?P<m2>m\^?[2²]|square met(?:er|re))"
    r"|(?P<lb>lb|pound))(?!\w)",
    FLAGS,
)
# The unit stands in a key or a column's name, as in "dose_mg" or "Dose (mg/kg)".
_UNIT_IN_A_NAME = re.compile(
    r"(?:[_(]|, |\bin |(?-i:(?<=[a-z])(?=M)))([a-zµ]{1,12})(?:[/_](kg|day))?\)?[\"* ]*$", FLAGS
)
_FIELD = re.compile(rf"[:=][ \"*]{{0,4}}{RANGE}(?=[\"*]{{0,2}} ?(?:,(?!\d)|[}}\n]|\Z))", FLAGS)
_UNIT_FIELD = re.compile(
    r"[\"*]{0,2},?\s{0,20}+[-* \"]{0,5}\w{0,10}?units?[\"*]{0,2}:[ \"*]{0,4}([a-zµ]{1,12}(?:/kg)?)\b", FLAGS
)
# "A" counts as one after a verb of taking, or before "of": "a tablet" alone is as often just the form.
_JUST_ONE = re.compile(
    r"(?:(?<=take )|(?<=give )|(?<=give h(?:im|er) )|(?<=swallow )|(?<!as )(?=\w+ \w+ of ))"
    r"(?<!half )(?<!half of )(?<!quarter of )(?<!and )a "
    r"(?P<unit>tablet|capsule|pill|puff|(?:milli)?gram|capful|t(?:ea|able)spoon(?:ful)?)\b"
    r"(?! (?:organi[sz]er|box|case|cutter|splitter|bottle|to (?!help|ease|relieve|stop)))",
    FLAGS,
)
_CELL = re.compile(rf"[ *]*+{RANGE}[ *]*+", FLAGS)
_COUNT_BEFORE = re.compile(
    rf"\b(?:take|taking|give|pop|swallow|chew) (?:up to )?{RANGE} (?:extra[- ]strength |baby )?\Z", FLAGS
)
_STRENGTH_AFTER = re.compile(
    rf" (?:to |at )?(?=\d){RANGE}(?= (?:once|twice|daily|nightly|every|at (?:night|bedtime)|po|[btq]id|bd|od|tds|prn"
    r"|\w+ times)\b)",
    FLAGS,
)


class Amount(NamedTuple):
    start: int
    end: int
    low: float
    high: float
    unit: str
    """The base unit from `dose_units.txt`, with `/kg`, `/lb` or `/m2` if the amount is for each of those."""
    written_unit: str


def amounts(reading: Reading) -> Iterator[Amount]:
    text = reading.text
    yield from _with_units(text)
    for start in words_of(text).starts({"a"}):
        if one := _JUST_ONE.match(text, start):
            size, unit = _units()[one["unit"].lower()]
            yield Amount(*one.span(), size, size, unit, one["unit"].lower())
    for field in _FIELD.finditer(text):
        given = _UNIT_FIELD.match(text, field.end())
        yield from _with_unit_in(f"({given[1]})" if given else reading.before(field.start(), 24), field)
    for (start, end, column), following in zip(reading.cells, [*reading.cells[1:], None], strict=False):
        if cell := _CELL.fullmatch(text, start, end):
            has_unit = following and following[2].strip(" *").lower() in ("unit", "units")
            unit_name = f"({text[following[0] : following[1]].strip()})" if following and has_unit else column
            yield from _with_unit_in(unit_name, cell)


def unitless_amounts(text: str, drug_start: int, drug_end: int) -> Iterator[Amount]:
    """Those of "take two aspirin" and "metformin 500 twice daily"."""
    if count := _COUNT_BEFORE.search(text, max(0, drug_start - 40), drug_start):
        yield _amount(count, count.end("quantity"), "tablet")
    if strength := _STRENGTH_AFTER.match(text, drug_end):
        yield _amount(strength, strength.end(), "mg")


def _with_units(text: str) -> Iterator[Amount]:
    starts = [figure.start() for figure in _FIRST_FIGURE.finditer(text)] + words_of(text).starts(OPENING_WORDS)
    reached = 0
    for start in sorted(starts):
        quantity = _QUANTITY.match(text, start) if start >= reached else None
        if quantity and _has_a_unit(quantity) and not _joins_two_things(text, quantity):
            per = _PER_BODY.match(text, quantity.end())
            reached = (per or quantity).end()
            yield _amount(quantity, reached, quantity["unit"], per.lastgroup if per else None)


def _with_unit_in(name: str, quantity: re.Match[str]) -> Iterator[Amount]:
    if (unit := _UNIT_IN_A_NAME.search(name)) and unit[1].lower() in _units():
        yield _amount(quantity, quantity.end("quantity"), unit[1], "kg" if unit[2] == "kg" else None)


def _has_a_unit(quantity: re.Match[str]) -> bool:
    is_a_network = quantity[0] in ("3G", "4G", "5G", "6G")
    return quantity["unit"].lower() in _units() and not is_a_network


def _joins_two_things(text: str, quantity: re.Match[str]) -> bool:
    """Tells "on day 1 and 20 mg" and "Week 1 - 20 mg" from a range."""
    if not quantity["high"]:
        return False
    lead = text[max(0, quantity.start() - 8) : quantity.start()].lower()
    link = text[quantity.end("low") : quantity.start("high")].lower()
    if link == " and ":
        return lead != "between "
    return link in (" - ", " — ") and lead.endswith(("week ", "step ", "age ", "day "))


def _amount(quantity: re.Match[str], end: int, written_unit: str, per: str | None = None) -> Amount:
    written_unit = written_unit.lower()
    factor, unit = _units()[written_unit]
    # Rounding makes 0.05 mg equal to 50 mcg.
    low, high = sorted(round(number(quantity[bound] or quantity["low"]) * factor, 9) for bound in ("low", "high"))
    return Amount(quantity.start("quantity"), end, low, high, f"{unit}/{per}" if per else unit, written_unit)


@cache
def _units() -> dict[str, tuple[float, str]]:
    units = {}
    for entry in wordlist("dose_units"):
        size, _, spellings = entry.partition(": ")
        factor, base = size.split()
        units.update(dict.fromkeys(spellings.split(", "), (float(factor), base)))
    return units
