"""Which amounts in a text are doses, and of which drug."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Literal, NamedTuple

from axon_lsp.runtime.rules.identifiers.reading import Reading, Span
from axon_lsp.runtime.rules.medicine.amounts import Amount, amounts, unitless_amounts
from axon_lsp.runtime.rules.medicine.multiples import total_of
from axon_lsp.runtime.rules.medicine.old_terms import drugs
from axon_lsp.runtime.rules.medicine.schedules import Schedule, schedule
from axon_lsp.runtime.rules.wordlists import mentions, wordlist

_REACH = 160
_LAB_UNIT = re.compile(
    r"(?: ?/ ?| per )(?:d ?l|l|lit(?:er|re)|decilit(?:er|re)|mmol|mol|g|(?<=[Ll]/)min|100 ?(?:g|ml)|serving|cup"
    r"|km|m3)\b",
    re.IGNORECASE,
)
_PER_VOLUME = re.compile(r"(?: ?/ ?| per | in )(?:[\d.]+ ?)?ml\b", re.IGNORECASE)
_OF = re.compile(
    r"[*_)]{0,2} (?:\([^()]{1,30}\) )?(?:(?:dose|tablet|capsule|pill|injection|infusion"
    r"|bolus)s? )?(?P<of>of )?(?:(?:the|your|oral|iv|po|intravenous|liquid|elemental|children's|infant|added"
    r"|intramuscular|subcutaneous|sublingual|inhaled|topical|nebuli[sz]ed|rectal|intranasal"
    r"|saturated|dietary|plain|warm|cold|a|an) ){0,2}[*_]{0,2}",
    re.IGNORECASE,
)
_ADMINISTERED = re.compile(
    r"\b(?:tak(?:e|es|en|ing)|took|giv(?:e|en|ing)|dos(?:e|es|ed|age|ing)|administer\w*|inject\w*|infus\w+"
    r"|prescrib\w+|swallow\w*|apply|suck|nebuli[sz]\w+|inhal\w+|instil\w*|chew"
    r"|titrat\w+|bolus|supplement\w*|orally|by mouth|po|iv|prn|subcut\w*|sublingual\w*|bedtime|as needed|nostril"
    r"|(?:each|affected|both) (?:eye|ear)s?)\b",
    re.IGNORECASE,
)
_DOSE_WORD = re.compile(
    r"\b(?:dos(?:e|es|age|ing)|supplement\w*|patch|tablets?|capsules?|pills?|inject\w*|prescrib\w+|administer\w*|iv"
    r"|syrup|suspension|ointment|inhaler|medicine|medication)\b",
    re.IGNORECASE,
)
_TAKEN = re.compile(r"\b(?:tak(?:e|ing)|give)\b(?! in\b)", re.IGNORECASE)
_STOCK = re.compile(
    r"\b(?:bottles?|packs?|box(?:es)?|supply|contains?|holds?|left|remaining|dispense\w*|quantity|qty|sold|stock"
    r"|order(?:ed)?|ship\w*|bought|costs?|we have)\b",
    re.IGNORECASE,
)
_MEASURED = re.compile(
    r"\b(?:levels?|trough|peak|titer|titre|serum|plasma|urine|urinary|blood loss|output|weigh\w*|measured"
    r"|results?|concentration|volume)\b",
    re.IGNORECASE,
)
_REPEATED = re.compile(
    r"\b(?:(?:twice|(?:two|three|four|[234]) times) (?:a day|daily|per day)|every \w+ hours|[btq]id|bd|tds)\b",
    re.IGNORECASE,
)
_SALT = re.compile(r"(?: [a-z]{3,20})? [a-z]{3,20}ate\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][\w-]{3,30}")
_WORD_BEFORE = re.compile(r"\b([A-Z][a-z]{3,30})(?:[*_:,(| -]{1,6}|'s dose is | is | at )\Z")
_IN_PASSING = re.compile(r"\b(?:unlike|instead of|rather than|not|with|avoid) \Z", re.IGNORECASE)
_FORM_FOLLOWS = re.compile(r" (?:[\w-]{1,30} )??(?:tab(?:let)?|capsule|caplet|pill)s?\b", re.IGNORECASE)
# The schedule of a dose may follow as the next sentence, or as a field of its record.
_HOW_OFTEN = re.compile(
    r"(?:[\s.*-]{0,6}+(?:take|give|use|repeat) (?:it|this|that|them|the dose)\b"
    r"|(?:\s{0,4}+[-* ]{0,5}+\w{1,20}+[*]{0,2}:[^\n]{0,60}+){0,2}?"
    r"\s{0,4}+[-* ]{0,5}+(?:frequency|schedule|how often)\b)"
    r"(?P<words>[^.\n]{0,60})",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r";|\b(?:max|not |no more|up to a|or a total)", re.IGNORECASE)
_MEDICAL_UNITS = ("mg", "mcg", "µg", "ug", "milligram", "microgram", "iu", "i.u", "international", "meq")
_FORMS = ("tablet", "puff", "patch", "sachet", "suppository", "lozenge", "vial")


class Dose(NamedTuple):
    amount: Amount
    drug: str | None
    """The generic name, in lower case. `None` if the text names no drug for it."""
    schedule: Schedule | None
    is_a_strength: bool = False
    """Whether it is what one tablet holds, as in "500 mg tablets"."""


class _Subject(NamedTuple):
    start: int
    end: int
    kind: Literal["drug", "nutrient", "food"]


class _Wording:
    """What a statement says of its amounts. Few amounts need more than one of these to be settled."""

    def __init__(self, words: str) -> None:
        self._words = words

    @cached_property
    def administered(self) -> bool:
        return bool(_ADMINISTERED.search(self._words))

    @cached_property
    def taken(self) -> bool:
        return bool(_TAKEN.search(self._words))

    @cached_property
    def dosed(self) -> bool:
        return bool(_DOSE_WORD.search(self._words))

    @cached_property
    def measured(self) -> bool:
        return bool(_MEASURED.search(self._words))

    @cached_property
    def repeated(self) -> bool:
        """More than once a day, which is how a medicine is taken and not how a diet is reckoned."""
        return bool(_REPEATED.search(self._words))

    @cached_property
    def scheduled(self) -> bool:
        return schedule(self._words) is not None


_wording = lru_cache(maxsize=256)(_Wording)


def doses(reading: Reading, *, every_amount: bool = False) -> Iterator[Dose]:
    """With `every_amount`, also those that nothing marks as a dose: a drug's label needs no "take"."""
    text = reading.text
    named = drugs(text)
    found = sorted({*amounts(reading), *(amount for drug in named for amount in unitless_amounts(text, *drug))})
    if not found:
        return
    subjects = _subjects(text, named)
    medicines = [subject for subject in subjects if subject.kind != "food"]
    for index, amount in enumerate(found):
        if _LAB_UNIT.match(text, amount.end) or _is_a_denominator(text, amount, found[index - 1] if index else None):
            continue
        first, last = reading.statement(amount.start)
        # An endless sentence is read in steps, so that neighbouring amounts share the work.
        step = amount.start - amount.start % _REACH
        statement = max(first, step - _REACH), min(last, step + 2 * _REACH)
        attached = _attached(text, amount, subjects)
        if not every_amount and not _is_a_dose(reading, amount, statement, attached, subjects):
            continue
        later = (other.start for other in found[index + 1 : index + 4] if other.start - amount.end > len(" tablets ("))
        tail = text[amount.end : min(statement[1], next(later, amount.end + 60))]
        drug, how_often = _drug(reading, amount, statement, attached, medicines), schedule(_CLAUSE_END.split(tail)[0])
        is_a_strength = _FORM_FOLLOWS.match(text, amount.end) is not None
        is_the_last = index + 1 == len(found) or found[index + 1].start > last + _REACH // 2
        if not how_often and is_the_last and (then := _HOW_OFTEN.match(text, last)):
            how_often = schedule(_CLAUSE_END.split(then["words"])[0])
        total = total_of(text, amount, is_a_strength)
        if total:
            yield Dose(total, drug, how_often)
        if every_amount or not total:
            yield Dose(amount, drug, how_often, is_a_strength)


def drugs_named(text: str) -> set[str]:
    return {generic_name(text[start:end]) for start, end in drugs(text)}


def generic_name(written: str) -> str:
    name = " ".join(re.findall(r"\w+", written.lower()))
    return _aliases().get(name, name)


@cache
def _aliases() -> dict[str, str]:
    entries = (entry.partition(": ") for entry in wordlist("drug_aliases"))
    return {alias: generic for generic, _, aliases in entries for alias in aliases.split(", ")}


def _subjects(text: str, named: Iterable[Span]) -> list[_Subject]:
    """What an amount may be an amount of."""
    found = {start: _Subject(start, end, "food") for start, end in mentions(text, "foods")}
    found |= {start: _Subject(start, end, "drug") for start, end in named}
    for start, end in mentions(text, "nutrients"):
        if start not in found or found[start].end <= end:
            found[start] = _Subject(start, end, "nutrient")
    return sorted(found.values())


def _within(subjects: list[_Subject], start: int, end: int) -> list[_Subject]:
    return subjects[bisect_left(subjects, (start,)) : bisect_left(subjects, (end,))]


def _is_a_denominator(text: str, amount: Amount, previous: Amount | None) -> bool:
    """The 5 mL of "160 mg/5 mL"."""
    return bool(previous and amount.unit == "ml" and text[previous.end : amount.start].strip() in ("/", "per", "in"))


def _attached(text: str, amount: Amount, subjects: list[_Subject]) -> _Subject | None:
    """The subject of "5 mg of X" or "5 mg X"."""
    link = _OF.match(text, amount.end)
    if not link:
        return None
    # In "lisinopril 10 mg metformin 500 mg", each amount belongs to the name before it.
    before = _within(subjects, amount.start - 40, amount.start)[-1:]
    if before and before[0].kind == "drug" and before[0].end + 1 == amount.start and not link["of"]:
        return before[0]
    return next(iter(_within(subjects, amount.end, link.end() + 1)), None)


def _is_a_dose(
    reading: Reading, amount: Amount, statement: Span, attached: _Subject | None, subjects: list[_Subject]
) -> bool:
    cell = reading.cell(amount.start)
    says = _wording(f"{cell[2] if cell else ''} {reading.text[slice(*statement)]}".replace("_", " "))
    if (attached and attached.kind == "food") or _is_a_measurement(reading.text, amount, says, attached):
        return False
    around = _within(subjects, *statement)
    kinds = {subject.kind for subject in around}
    earlier = _within(around, 0, amount.start)
    subject = attached or (earlier[-1] if earlier else next(iter(around), None))
    is_medical_unit = amount.written_unit.startswith(_MEDICAL_UNITS)
    follows_a_drug = any(other.kind == "drug" for other in _within(subjects, amount.start - 2 * _REACH, amount.start))
    if is_medical_unit and not attached and not earlier and (follows_a_drug or says.taken or says.dosed):
        # A food or a nutrient that is named only afterwards is an aside: "with a snack", "and check the calcium".
        return True
    if (
        subject
        and subject.kind != "drug"
        and says.repeated
        and (is_medical_unit or _SALT.match(reading.text, subject.end))
    ):
        return True
    if subject and subject.kind == "nutrient":
        # "Magnesium 400 mg" is how a prescription reads, and food is seldom measured in IU.
        is_prescribed = "food" not in kinds and (subject.end + 1 == amount.start or amount.unit == "unit")
        return says.dosed or (is_medical_unit and (says.taken or is_prescribed))
    if is_medical_unit:
        return "drug" in kinds or "food" not in kinds or says.administered
    if _is_stock(reading, amount, statement):
        return False
    if "drug" in kinds:
        return True
    if amount.unit in _FORMS:
        return says.administered or says.scheduled
    if "food" in kinds or says.dosed:
        return says.dosed
    # Grams, units and drops measure many things, so it takes two signs.
    return says.administered + says.scheduled + (follows_a_drug or amount.unit in ("ml", "drop", "spray")) >= 2


def _is_a_measurement(text: str, amount: Amount, says: _Wording, attached: _Subject | None) -> bool:
    if _PER_VOLUME.match(text, amount.end):
        return says.measured or not (says.administered or says.dosed)
    return says.measured and not (says.administered or says.scheduled or (attached and attached.kind == "drug"))


def _is_stock(reading: Reading, amount: Amount, statement: Span) -> bool:
    """Whether the amount is what a pack holds or a shop sells."""
    lead = reading.before(amount.start, min(40, amount.start - statement[0]))
    is_counted = _STOCK.search(lead) or _STOCK.search(reading.text, amount.end, amount.end + 12)
    return bool(is_counted) and not _ADMINISTERED.search(lead)


def _drug(
    reading: Reading, amount: Amount, statement: Span, attached: _Subject | None, medicines: list[_Subject]
) -> str | None:
    text = reading.text
    if attached:
        return generic_name(text[attached.start : attached.end])
    link = _OF.match(text, amount.end)
    if link and link["of"] and (word := _WORD.match(text, link.end())) and _may_be_a_drug(word[0]):
        return word[0].lower()
    if (cell := reading.cell(amount.start)) and (in_heading := drugs_named(cell[2])):
        return min(in_heading)
    earlier = _within(medicines, statement[0], amount.start)
    # "Amoxicillin, unlike cefalexin, is..." and "take it with ibuprofen" name a drug in passing.
    earlier = [subject for subject in earlier if not _IN_PASSING.search(reading.before(subject.start, 16))] or earlier
    nearest = earlier[-1:] or _within(medicines, amount.end, statement[1])[:1]
    if not earlier and (name := _WORD_BEFORE.search(reading.before(amount.start, 40))) and _is_a_brand(name):
        return name[1].lower()
    if not nearest:
        index = bisect_left(medicines, (amount.start,))
        nearest = [subject for subject in medicines[max(0, index - 8) : index] if subject.kind == "drug"][
            -1:
        ] or medicines[max(0, index - 1) : index]
    return generic_name(text[nearest[0].start : nearest[0].end]) if nearest else None


def _may_be_a_drug(word: str) -> bool:
    return not any(word.lower() in wordlist(name) for name in ("function_words", "dosing_words"))


def _is_a_brand(name: re.Match[str]) -> bool:
    """A capital in mid-sentence marks a name that no vocabulary holds."""
    return _may_be_a_drug(name[1]) and re.search(r"[A-Za-z]{2} \Z", name.string[: name.start()]) is not None
