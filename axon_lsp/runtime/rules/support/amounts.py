"""A sentence's numbers as a claim uses them: with their bounds, and comparable across spellings and units."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from axon_lsp.runtime.rules.support.lexicon import CALENDAR, NO_CONTENT, PERIODS, word_set
from axon_lsp.runtime.text.frequency import commonness
from axon_lsp.runtime.text.quantities import Quantity, unit_among
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.units import UNITS, Unit
from axon_lsp.runtime.text.wordlists import word_table

Bound = Literal["floor", "ceiling"]

_BOUNDS: dict[str, Bound] = {
    **dict.fromkeys(word_set("floors"), "floor"),
    **dict.fromkeys(word_set("ceilings"), "ceiling"),
}
_BOUNDS_AFTER: dict[str, Bound] = {
    **dict.fromkeys(word_set("floors_after"), "floor"),
    **dict.fromkeys(word_set("ceilings_after"), "ceiling"),
}
_BOUNDS_IN_A_LABEL: dict[str, Bound] = {"minimum": "floor", "min": "floor", "maximum": "ceiling", "max": "ceiling"}
_STRICT = frozenset(("than", "over", "under", "above", "below", "exceeding", "exceeds", ">", "<"))
_BEFORE_A_LENGTH = frozenset("for in of is are was were take takes took last lasts lasted aged just well".split())
_LESSER = frozenset(("lighter", "cheaper", "earlier", "sooner", "colder", "slower", "narrower", "thinner"))
_PER = frozenset(("per", "a", "an", "each", "/"))
_OPENS_A_RATE = _PER.union(PERIODS)
_TIME_OF_DAY = re.compile(r"(\d\d?)(?::(\d\d))?")
_RELEASE = re.compile(r"\d+\.\d*[1-9]0")
_SAID_IN_A_WORD = {
    "twice": ("2", "count"),
    "once": ("1", "count"),
    "noon": ("12:00", "clock"),
    "midnight": ("0:00", "clock"),
}
_NUMBERED = frozenset("section article clause chapter page step table figure version".split())
_LOOSE = frozenset(("one", "first", "second", "half", "quarter"))
_SIZES = {
    unit.measure: sorted({each.size for each in UNITS.values() if each.measure == unit.measure} - {0})
    for unit in UNITS.values()
}
_NUMBER_WORDS = frozenset(
    " ".join(word_table("quantities")[name] for name in ("cardinals", "tens", "ordinals")).split()
)
_UNPLAIN = frozenset(
    (*_SAID_IN_A_WORD, *word_table("quantities")["scales"], "half", "quarter", "am", "pm", "k", "m", "b", "bn", "may")
)
_PLAIN_MARKS = frozenset(",;:()|$€£%/=…—")


@dataclass(slots=True)
class Amount:
    last: int
    figure: str
    """The number alone, in one spelling."""
    kind: str
    """Amounts of one kind could stand in each other's place: a measure, or count, year, day, rank or code."""
    unit: Unit | None = None
    in_base_unit: float | None = None
    is_loose: bool = False
    """A word such as "one" or "first", which is as often a pronoun or an adverb."""
    is_no_measure: bool = False
    """It says what it counts or numbers, as "4 doses" and "section 4" do, so no unit was left out."""
    bound: Bound | None = None
    is_strict: bool = False
    """The bound leaves the number itself out: "more than 5", unlike "at least 5"."""
    is_bound_by_its_label: bool = False
    end_of_range: Bound | None = None
    rate: str | None = None
    """The unit that it is for each of, as "month" in "$10 a month"."""

    def equals(self, other: "Amount") -> bool:
        """0.5 g equals 500 mg, and a bare number equals that number with any unit."""
        if self.unit == other.unit:
            return self.figure == other.figure
        if self.unit and other.unit:
            return self.kind == other.kind and self.in_base_unit == other.in_base_unit is not None
        return self.figure == other.figure and not (self.is_no_measure or other.is_no_measure)

    def conversions(self) -> list[str]:
        """Its figure in the other units of its measure."""
        return [] if self.in_base_unit is None else [f"{self.in_base_unit / size:.12g}" for size in _SIZES[self.kind]]


def needs_reading(word: str) -> bool:
    """Whether a sentence with this word may have a figure that is not simply one of its tokens."""
    is_plain = word[0].isalpha() or word.isdecimal() or word in _PLAIN_MARKS
    return not is_plain or word in _UNPLAIN or word in _NUMBER_WORDS


def amounts_of(sentence: Sentence, words: Sequence[str], labels: Mapping[int, list[str]]) -> dict[int, Amount]:
    """By the position of the first token. `words` are the sentence's, with its phrases read."""
    found: dict[int, Amount] = {}
    closes_range = False
    for quantity in sentence.quantities:
        first = quantity.first
        before = words[first - 1] if first else ""
        if words[first] != sentence.words[first] or (words[first] == "second" and before in _PER):
            continue
        unit, label = quantity.unit, labels.get(first, [])
        # In `min_age` it is a bound, and in `wait_min` a unit.
        bounds = [word for word in label[: max(1, len(label) - (label[-1:] == ["min"]))] if word in _BOUNDS_IN_A_LABEL]
        if label and not unit:
            # In `price_per_month` the month is no unit of the price.
            unit = unit_among([word for word in takewhile("per".__ne__, label) if word not in bounds])
        amount = found[first] = _amount(quantity, sentence, unit)
        _read_bound(amount, first, sentence, words)
        if bounds and not amount.bound:
            amount.bound, amount.is_bound_by_its_label = _BOUNDS_IN_A_LABEL[bounds[0]], True
        amount.rate = _rate(words[amount.last : amount.last + 4])
        amount.end_of_range = "floor" if quantity.opens_range else "ceiling" if closes_range else None
        closes_range = quantity.opens_range
    for at, word in enumerate(words) if not _SAID_IN_A_WORD.keys().isdisjoint(words) else ():
        if word in _SAID_IN_A_WORD and (word != "once" or _rate(words[at + 1 : at + 3])):
            is_loose = word == "twice" and at + 1 == len(words)
            # "Twice a year" is not "every two years".
            found[at] = Amount(at + 1, *_SAID_IN_A_WORD[word], is_loose=is_loose, is_no_measure=word == "twice")
    return found


def _read_bound(amount: Amount, first: int, sentence: Sentence, words: Sequence[str]) -> None:
    after = words[amount.last : amount.last + 2]
    if len(after) == 2 and after[1] in _BOUNDS_AFTER and after[0] in ("and", "or"):
        amount.bound, amount.last = _BOUNDS_AFTER[after[1]], amount.last + 2
        return
    # The bound comes before the country in "over US $30".
    first -= first > 0 and words[first - 1] == "us"
    if first and (words[first - 1] in _BOUNDS or words[first - 1] == "than"):
        amount.bound = _BOUNDS.get(words[first - 1]) or ("ceiling" if words[first - 2] in _LESSER else "floor")
        before = sentence.words[max(0, first - 4) : first]
        amount.is_strict = not _STRICT.isdisjoint(before[-3:]) and "no" not in before and "not" not in before
        # "It grew over six years" says during them, and "it took over six years" more than them.
        if before[-1] == "over" and amount.kind == "time" and _BEFORE_A_LENGTH.isdisjoint(before[-2:-1]):
            amount.is_strict = False


def _rate(following: Sequence[str]) -> str | None:
    for at, word in () if _OPENS_A_RATE.isdisjoint(following) else enumerate(following[:3]):
        if word in _PER and at + 1 < len(following) and following[at + 1] in UNITS:
            return UNITS[following[at + 1]].name
        if word in PERIODS or word in NO_CONTENT or not word.isalpha():
            return PERIODS.get(word)
    return None


def _shared_half(written: str, rest: list[str]) -> str | None:
    """The "pm" of "6-8 pm" is said of both hours, and "9-5 pm" starts in the morning."""
    times = [_TIME_OF_DAY.fullmatch(each) for each in (written, *rest[:1])]
    hours = [int(time[1]) % 12 for time in times if time]
    if len(hours) < 2 or rest[1:] not in (["am"], ["pm"]):
        return None
    return rest[1] if hours[0] <= hours[1] else "am" if rest[1] == "pm" else "pm"


def _amount(quantity: Quantity, sentence: Sentence, unit: Unit | None) -> Amount:
    value, first, last, words = quantity.value, quantity.first, quantity.last, sentence.words
    written, following = words[first], words[last] if last < len(words) else ""
    has_half = following in ("am", "pm")
    half = following if has_half else following in ("-", "to") and _shared_half(written, words[last + 1 : last + 3])
    if (half or ":" in written) and (time := _TIME_OF_DAY.fullmatch(written)):
        hour = int(time[1]) % 12 + 12 * (half == "pm") if half else int(time[1])
        return Amount(last + has_half, f"{hour}:{time[2] or '00'}", "clock")
    # In "Python 3.10" the last zero matters.
    if isinstance(value, str) or (unit is None and "." in written and _RELEASE.fullmatch(written)):
        return Amount(last, value if isinstance(value, str) else written, "code")
    figure = f"{value:.15g}"
    if unit:
        return Amount(last, figure, unit.measure, unit, float(f"{value * unit.size:.12g}") if unit.size else None)
    before = words[first - 1] if first else ""
    if len(written) == 4 and 1000 <= value <= 2100:
        kind = "year"
    elif value <= 31 and (following in CALENDAR or before in CALENDAR):
        kind = "day"
    else:
        is_in_a_name = (
            (before not in NO_CONTENT or before == "i") and first and sentence.written[first - 1][0].isupper()
        )
        is_a_code = before == "version" or (is_in_a_name and (first > 1 or not commonness(before)))
        kind = "rank" if quantity.is_ordinal else "code" if is_a_code else "count"
    is_plural = following.endswith("s") and following not in NO_CONTENT
    is_no_measure = is_plural or kind in ("day", "rank") or before in _NUMBERED
    return Amount(
        last,
        figure,
        kind,
        is_loose=written in _LOOSE or (kind == "rank" and not first and following == ","),
        is_no_measure=is_no_measure,
    )
