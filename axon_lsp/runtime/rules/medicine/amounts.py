"""The amounts in a statement's notation, in units that can be compared."""

import re
from typing import NamedTuple

import regex

from axon_lsp.runtime.rules.medicine.notation import NUMBER
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import word_classes

SIZES: dict[str, tuple[float, str]] = {
    **{name: (UNITS[name].size, "mg") for name in ("mcg", "mg", "g")},
    **{name: (UNITS[name].size, "ml") for name in ("ml", "teaspoon", "tablespoon")},
    **{name: (1, name) for name in ("meq", "mmol", *word_classes("medicine/dosing", "forms"))},
    "iu": (1, "unit"),
}
"""By a unit's name, its size in a base unit."""
SIGNS = word_classes("medicine/dosing", "signs")
LINKS = rf"(?:(?:\)|age:\S+|route:\S+|{'|'.join(sorted(SIGNS['links']))}) ){{0,4}}"

_UNIT = rf"(?P<unit>{'|'.join(SIZES)})\b"
_PER = r"(?: (?:/|per|for (?:each|every)) (?P<per>kg|pound|m2|m)\b)?"
_NO_STEP = r"(?<! (?:week|day|step|age) [\d.]+)"
# "Week 1 - 20 mg" is no range, and "5 or 10 mg" offers nothing in between.
_RANGE = rf"(?P<low>{NUMBER})(?:{_NO_STEP}(?: (?P<own>mc?g|g))? (?:-|to|(?<=between .{{1,9}})and) (?P<high>{NUMBER}))?"
_COUNT_BEFORE = (
    rf"(?:(?P<count>(?:10|\d(?:\.\d+)?){_NO_STEP}(?: (?:-|to|or) \d)?) "
    rf"(?:(?:[x×]|times|of|the) {LINKS}|(?=\S+ mg (?:\S+ )?tablet)))?"
)
_COUNT_AFTER = rf"(?:(?: tablet)? [x×] (?P<count>{NUMBER})(?! (?:d|day|week|month|a|doses?|times) ))?"
_IN_A_VOLUME = r"(?:(?<=g)(?= (?:/|per|in) (?:(?P<volume>[\d.]{1,3}(?<!100)) )?(?P<in>ml) ))?"
_TAKE = r"(?:take|taking|give|pop|route:oral)"
_MEDICINE = r"(?:drug:|tablet|puff|gummy|(?<!few )dose|medic|meds|syrup|painkiller|antibiotic)"
_FORMS = (
    # "Two 500 mg tablets", "15 mg/kg", "160 mg/5 mL", "500 mg x 2"
    rf"{_COUNT_BEFORE}{_RANGE} (?!of |the ){LINKS}{_UNIT}{_PER}{_IN_A_VOLUME}{_COUNT_AFTER}",
    rf"{_RANGE}(?= or {NUMBER} {_UNIT})",
    # "A tablet" alone is as often just the form.
    rf"(?<! as )(?P<low>a) {_UNIT}(?:(?= of )|(?<= {_TAKE} a \w+)(?! \w*(?:er|box|case) ))",
    # The unit stands in a key, a column's name or the next field.
    rf"(?<= (?!unit|tab){_UNIT}(?: (?:/ )?(?P<per>kg)| a day)?(?: \))? : ){_RANGE}(?= ,| $)",
    rf"{_RANGE}(?= , (?:\w+ )?unit : {_UNIT}{_PER})",
    # "Take two aspirin", "metformin 500 twice daily"
    rf"(?<=^ | {_TAKE} (?:up to )?){_RANGE}(?= {LINKS}drug:)(?P<pills>)",
    rf"(?<= drug:\S+ (?:to |at )?){_RANGE}(?= (?:\d times|a day|nightly|every|at night|at bedtime|route:oral|prn) )",
    # "A handful of Advil", "double your dose", "as many as you like"
    rf"(?<! (?:not|never|no|avoid|if)(?: [^ ,;]+){{0,7}} )(?P<vague>vague:\w+)(?:(?= {LINKS}{_MEDICINE})|(?<=:more)"
    rf"|(?<=:multiple)(?= {NUMBER} mc?g )"
    r"|(?<=:all)(?= $| ,)|(?:(?<=:all)|(?= as | of them ))(?:(?=.{0,40} drug:)|(?<= drug:.{0,60})))",
)
_AMOUNT = regex.compile("|".join(_FORMS))
_START = re.compile(rf" (?=\d[\d.]*+ (?!hour |day |year |week )|a (?:{'|'.join(SIZES)}) |vague:)")
_LAB_VALUE = re.compile(r" (?:/|per) (?:d?l|mmol|mol|g|food:\S*|km|m3|100) |(?<=ml) (?:/|per) minute ")
_STRENGTH = re.compile(r" (?:[a-z:_]+ )?tablet ")


class Amount(NamedTuple):
    start: int
    end: int
    """In the notation's line."""
    low: float
    high: float
    unit: str
    """A base unit, with `/kg`, `/pound` or `/m2` if it is for each of those; or the kind of a vague amount."""
    holder: tuple[str, float] | None = None
    """What holds this much, if it is a strength: one `tablet`, or 5 `ml`."""


def amounts(line: str) -> list[Amount]:
    found: list[Amount] = []
    for start in _START.finditer(line):
        if (found and start.end() < found[-1].end) or not (match := _AMOUNT.match(line, start.end())):
            continue
        is_a_volume = found and found[-1].holder and match["unit"] == "ml" and match.start() - found[-1].end < 6
        if match["vague"]:
            found.append(Amount(*match.span(), 1, 1, match["vague"]))
        elif not is_a_volume and not _LAB_VALUE.match(line, match.end()):
            found.append(_amount(match))
    return found


def _amount(match: regex.Match[str]) -> Amount:
    size, unit = SIZES[match["unit"] or ("mg" if match["pills"] is None else "tablet")]
    counts = (match["count"] or "1").split()
    low = float(match["low"].replace("a", "1")) * (SIZES[match["own"]][0] if match["own"] else size)
    high = float(match["high"]) * size if match["high"] else low
    holder = ("ml", float(match["volume"] or 1)) if match["in"] else None
    if unit == "mg" and counts == ["1"] and _STRENGTH.match(match.string, match.end()):
        holder = ("tablet", 1.0)
    unit += f"/{match['per']}".replace("/m2", "/m") if match["per"] else ""
    return Amount(*match.span(), min(low, high) * float(counts[0]), max(low, high) * float(counts[-1]), unit, holder)
