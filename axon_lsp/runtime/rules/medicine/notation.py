"""A statement in one spelling, which short patterns can read: ` take 0.5 g of drug:amoxicillin 3 times a day `."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from axon_lsp.runtime.rules.medicine.terms import DRUGS, GENERIC_NAMES
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.lookup import Lookup, Mention
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import class_of_each

NUMBER = r"\d[\d.]*+"
UNIT_NAMES = {word: unit.name for word, unit in UNITS.items()} | class_of_each("medicine/dosing", "forms")

_NETWORKS = [[generation, "G"] for generation in "345"]
_SUBJECTS = class_of_each("medicine/dosing", "subjects")
_SPELLINGS = Lookup(
    {f"{food}s": "food:" for food, kind in _SUBJECTS.items() if kind == "food"}
    | {name: f"{kind}:{GENERIC_NAMES.get(name, name).replace(' ', '_')}" for name, kind in _SUBJECTS.items()}
    | {f"q{hours}h": f"every {hours} hour" for hours in range(1, 73)}
    | class_of_each("medicine/dosing", "spellings")
)


class Notation:
    def __init__(self, sentence: Sentence, drugs: list[Mention] | None = None) -> None:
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
        named = DRUGS.among(written) if drugs is None else drugs
        spelt = {first: (last, f"drug:{name.replace(' ', '_')}") for first, last, name in named}
        # "Folate" stays a nutrient, while "fish oil" is no food.
        inside = {at for first, last, _ in named if last - first > 1 for at in range(first + 1, last)}
        for first, last, spelling in _SPELLINGS.among(written):
            if first not in inside and last >= spelt.get(first, (0,))[0]:
                spelt[first] = (last, spelling)
        for first, (last, spelling) in spelt.items():
            words[first:last] = [spelling, *[""] * (last - first - 1)]
        self.line = f" {' '.join(filter(None, words))} "
        self._ends: list[int] = []

    def span(self, start: int, end: int) -> Span:
        """In the document's text, of `line[start:end]`."""
        self._ends = self._ends or list(accumulate(len(word) + bool(word) for word in self._words))
        first, last = bisect_left(self._ends, start), bisect_left(self._ends, end - 1)
        return self.sentence.span(first, bisect_right(self._ends, self._ends[last]))
