"""What the drug labels in the evidence list."""

import re
from dataclasses import dataclass, field

from axon_lsp.runtime.rules.frames import has, opening, pattern
from axon_lsp.runtime.rules.medicine.terms import DRUGS
from axon_lsp.runtime.rules.speech.uses import names_a_condition, use_of
from axon_lsp.runtime.rules.speech.utterances import Utterance, utterances
from axon_lsp.runtime.rules.subject import Evidence
from axon_lsp.runtime.text.context import words_of
from axon_lsp.runtime.text.document import Document

UNNAMED = "?"
"""Stands for the drug of an excerpt that lists uses and names no drug."""
_ADULT = 18
_RULING_OUT = "{ruling_out} | not (been | be | fda)* ({approved} | recommended | established | studied | used | use)"
_ACTING_ON = (
    "{acting_on} | (^ | is (a | an) ~4 | {medicine} | solution) for !(people | patients | those | anyone) | ^ ~3 :"
)
_AFTER_A_PRODUCT = "(tablets | capsules | injection | cream)? ((is | are) fda? {approved} | : indications | label)"
_LIKE_A_LABEL = "{listing} | {acting_on} | for"
_YOUNGEST = re.compile(r" (\d{1,2}) (?:years? )?(?:of age |old )?(?:and|or) (?:older|over|above|up) ")
_MOST_NAMES = 4
_OPENING = 8


@dataclass
class Label:
    listed: set[str] = field(default_factory=set)
    youngest: int = 0
    """The lowest age that the label covers."""
    is_for_men: bool = False


def labels(evidence: Evidence) -> dict[str, Label]:
    """The label of each drug whose uses the evidence lists, by the drug's generic name."""
    found: dict[str, Label] = {}
    for chunk, document in zip(evidence.chunks, evidence.documents, strict=True):
        _read(document, [drug.meaning for drug in DRUGS.among(words_of(f"{chunk.id} {chunk.source}"))][:1], found)
    return {name: label for name, label in found.items() if label.listed}


def _read(document: Document, names: list[str], found: dict[str, Label]) -> None:
    for said in (said for sentence in document.sentences for said in utterances(document, sentence)):
        text = " " if has("{ruling_out}", said.lead) else pattern(_RULING_OUT).split(said.text)[0] + " "
        allowed = said.words[: len(text.split())]
        is_listing = has("{listing}", text + said.lead) or (has(_ACTING_ON, text) and names_a_condition(allowed))
        if is_listing or not names:
            names = _names(said) or names
        # With no drug named, only a label's own turn of phrase shows that it is one.
        if not names and (has("indicated | indications", text + said.lead) or opening(_LIKE_A_LABEL, text)):
            names = [UNNAMED]
        for label in (found.setdefault(name, Label()) for name in names if is_listing):
            label.listed |= use_of(allowed)
            label.youngest = min(filter(None, (label.youngest, _youngest(text))), default=0)
            label.is_for_men |= has("men | male | males", text) and not has("women | female | females", text)


def _names(said: Utterance) -> list[str]:
    """The drugs that we know, and any word that stands where a label names its product."""
    words, drugs = said.words, DRUGS.among(said.words)
    places = [said.text.count(" ", 0, start) - 1 for start, _ in said.spans_of(_AFTER_A_PRODUCT)][:1]
    # A brand and its generic name: "Brand (generic)".
    for first, last, _ in drugs:
        places += [first - 2] * (words[first - 1 : first] == ["("]) + [last + 1] * (words[last : last + 1] == ["("])
    others = (words[at] for at in places if 0 <= at < min(len(words), _OPENING))
    coined = [word for word in others if len(word) > 3 and use_of([word]) and not DRUGS.among([word])]
    return list(dict.fromkeys([drug.meaning for drug in drugs] + coined))[:_MOST_NAMES]


def _youngest(text: str) -> int:
    if ages := _YOUNGEST.findall(text):
        return min(map(int, ages))
    return _ADULT if has("adult | adults", text) and not has("{minor}", text) else 0
