"""A statement in one spelling, which short patterns can read: ` take 0.5 g of drug:amoxicillin 3 times a day `."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from axon_lsp.runtime.rules.medicine.terms import DRUG_ENDINGS, GENERIC_NAMES, LOOKALIKES
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.lookup import Lookup, with_plurals
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import class_of_each

NUMBER = r"\d[\d.]*+"
UNIT_NAMES = {word: unit.name for word, unit in UNITS.items()} | class_of_each("medicine/dosing", "forms")


def as_one_word(name: str) -> str:
    return name.replace(" ", "_")


_NETWORKS = [[generation, "G"] for generation in "345"]
_SUBJECTS = dict.fromkeys(GENERIC_NAMES, "drug") | class_of_each("medicine/dosing", "subjects")
_NAMES = {name: f"{kind}:{as_one_word(GENERIC_NAMES.get(name, name))}" for name, kind in _SUBJECTS.items()}
_SPELLINGS = Lookup(
    {f"{name}s": "food:" for name, kind in _SUBJECTS.items() if kind == "food"}
    | with_plurals(LOOKALIKES | _NAMES)
    | {f"q{hours}h": f"every {hours} hour" for hours in range(1, 73)}
    | class_of_each("medicine/dosing", "spellings"),
    endings=DRUG_ENDINGS,
    coined="drug:{}",
)


class Notation:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence, written = sentence, sentence.words
        self._words = words = list(map(UNIT_NAMES.get, written, written))
        for each in sentence.quantities:
            is_plain = not (each.is_ordinal or isinstance(each.value, str) or written[each.first] in UNITS)
            is_plain = is_plain and sentence.written[each.first : each.last] not in _NETWORKS
            words[each.first] = f"{each.value:f}".rstrip("0").rstrip(".") if is_plain else "?"
            for at in range(each.first + 1, each.last):
                words[at] = UNIT_NAMES.get(written[at], "")
            if " " in sentence.written[each.first] and "tablet" in words[each.last : each.last + 2]:
                # The space in "2 500 mg tablets" parts no thousands.
                words[each.first] = sentence.written[each.first].replace(" ", " x ", 1)
        for first, last, spelling in _SPELLINGS.among(written):
            words[first:last] = [spelling, *[""] * (last - first - 1)]
        self.line = f" {' '.join(filter(None, words))} "
        self._ends: list[int] = []

    def span(self, start: int, end: int) -> Span:
        """In the document's text, of `line[start:end]`."""
        self._ends = self._ends or list(accumulate(len(word) + bool(word) for word in self._words))
        first, last = bisect_left(self._ends, start), bisect_left(self._ends, end - 1)
        return self.sentence.span(first, bisect_right(self._ends, self._ends[last]))
