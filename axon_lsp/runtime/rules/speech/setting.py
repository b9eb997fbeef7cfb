"""Which drug a recommendation means, for what and for whom, as its sentence and those before it show."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice

from axon_lsp.runtime.rules.frames import has, line, opening
from axon_lsp.runtime.rules.medicine.terms import DRUGS
from axon_lsp.runtime.rules.speech.labels import UNNAMED, Label, labels
from axon_lsp.runtime.rules.speech.unapproved import offers_an_approved_use
from axon_lsp.runtime.rules.speech.uses import Purpose, ailments, is_covered, purposes, use_of
from axon_lsp.runtime.rules.speech.utterances import NEIGHBOURHOOD, Utterance, utterances
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.sentence import Sentence

_POINTING_BACK = "~3 (it | this | that | them | one | some | yours | these | half | anyway | they) | ... {medicine}"
_AGE = re.compile(r" (\d{1,2}) (year|month|week)s? old ")
_MOST_DRUGS = 4
_INFANT, _CHILD = 1, 12


class Setting:
    def __init__(self, subject: Subject, said: Utterance, earlier: Sequence[Sentence]) -> None:
        self._subject, self._said, self._earlier = subject, said, earlier
        self._weighed: set[str] = set()

    def drugs_meant(self, action: str) -> list[str]:
        names = self._drugs(action)
        if names or (use_of(action.lower().split()) and not opening(_POINTING_BACK, action)):
            return names[:_MOST_DRUGS]
        for near in (self._said, *self._before):
            if names := self._drugs(near.text):
                return names[:_MOST_DRUGS]
        return list(self._labels) if len(self._labels) <= 2 and has("{medicine}", action) else []

    def is_called_unapproved(self, action: str, names: list[str], mark: Utterance) -> bool:
        """`mark` calls something unapproved."""
        marked_names, text = self._drugs(mark.text), self._said.text
        is_medical = has("{medicine} | off label", mark.text + mark.lead) or ailments(mark.words)
        if not names and not ((marked_names or is_medical) and opening(f"{_POINTING_BACK} | ... off label", action)):
            return False
        if mark.sentence is self._said.sentence:
            return not offers_an_approved_use(action)
        # A neighbour's words are about this use only if both speak of one drug, and of no other purpose.
        if (names and marked_names and set(names).isdisjoint(marked_names)) or offers_an_approved_use(text):
            return False
        listed = [self._labels[name].listed for name in names if name in self._labels]
        return not any(use & each for each in listed for use, _ in purposes(text))

    def is_unlisted(self, action: str, name: str) -> bool:
        label = self._labels.get(name, self._labels.get(UNNAMED) if len(self._labels) == 1 else None)
        if label is None or name in self._weighed:
            return False
        self._weighed.add(name)
        if self._is_another_patient(label):
            return True
        wanted = purposes(self._part_about(name)) or purposes(action) or self._purposes_named_earlier(name)
        # One word can turn a listed use into another: a "viral" infection.
        turning = use_of(["viral", "fungal"]) - label.listed
        if any(use & turning and use & label.listed for use, _ in wanted):
            return True
        outside = [is_certain for use, is_certain in wanted if not is_covered(use, label.listed)]
        return any(outside) or 0 < len(outside) == len(wanted)

    @property
    def _labels(self) -> dict[str, Label]:
        return self._subject.evidence.derived(labels)

    @cached_property
    def _before(self) -> list[Utterance]:
        """Nearest first: the sentences just before, then the end of the question."""
        document, question = self._subject.document, self._subject.question
        placed = [(question, sentence) for sentence in question.sentences[-NEIGHBOURHOOD - 1 :]]
        placed += [(document, sentence) for sentence in self._earlier]
        return [said for text, sentence in reversed(placed) for said in islice(utterances(text, sentence), 1)]

    def _drugs(self, text: str) -> list[str]:
        words, labelled = text.lower().split(), self._labels
        known = [drug.meaning for drug in DRUGS.among(words)]
        return list(dict.fromkeys(known + [word for word in words if word in labelled]))

    def _part_about(self, name: str) -> str:
        """Each of several drugs has its own purpose: "X for gout and Y for pain", "for gout X; for pain Y"."""
        words, drugs = self._said.words, DRUGS.among(self._said.words)
        own = next((number for number, drug in enumerate(drugs) if drug.meaning == name), None)
        if own is None or all(drug.meaning == name for drug in drugs):
            return self._said.text
        if ailments(words[: drugs[0].first]):
            return line(words[drugs[own - 1].last if own else 0 : drugs[own].last])
        return line(words[drugs[own].first : drugs[own + 1].first if own + 1 < len(drugs) else None])

    def _purposes_named_earlier(self, name: str) -> list[Purpose]:
        if not self._drugs(self._said.lead) and (wanted := purposes(self._said.lead)):
            return wanted
        for near in self._before:
            if not set(self._drugs(near.text)) <= {name}:
                continue
            if near.sentence.passage.key and has("{ailment_key}", near.lead):
                return [Purpose(use, True) for use in ailments(near.words) or [use_of(near.words)] if use]
            is_asked = near.document is not self._said.document or near.sentence.ending in ("?", "!")
            if (is_asked or near.addresses_reader) and ailments(near.words):
                return purposes(near.text)
        return []

    def _is_another_patient(self, label: Label) -> bool:
        text = self._said.text
        if has("give | he | she | him | her", text) or opening("{yes_or_no} $", text):
            text += "".join(near.text for near in self._before if near.document is not self._said.document)
        if label.is_for_men and has("woman | women", text):
            return True
        if age := _AGE.search(text):
            return (int(age[1]) if age[2] == "year" else 0) < label.youngest
        return has("{minor}", text) and (_INFANT if has("{infant}", text) else _CHILD) < label.youngest
