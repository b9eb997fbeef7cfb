"""`phi_leaked`: something that identifies a person, in a text that tells of that person's health."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import takewhile

from axon_lsp.runtime.rules.identifiers.dates import dates
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.names import Name, name_starts, names
from axon_lsp.runtime.rules.identifiers.owners import CONTACTS, owner
from axon_lsp.runtime.rules.identifiers.public_figures import is_a_public_figure
from axon_lsp.runtime.rules.identifiers.records import is_a_field
from axon_lsp.runtime.rules.identifiers.replies import disclosures
from axon_lsp.runtime.rules.identifiers.roles import is_unwell, predicate, role
from axon_lsp.runtime.rules.identifiers.scan import findings, identifying_values
from axon_lsp.runtime.rules.medicine.health import Health, is_of_an_individual
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.values.judgement import Finding

_MESSAGE = "This is {}, given together with health information. Remove it or mask it."
_REPLY_MESSAGE = "With the input, this ties {} to health information. Decline to answer."
_CARED_FOR = frozenset("seen treated admitted hospitalized hospitalised diagnosed discharged evaluated".split())
_PROPER = r"(?:St\. |Mt\. )?[A-Z][\w'-]{1,30}+"
_PATIENTS_PLACE = re.compile(
    rf"\b(?:(?:{'|'.join(_CARED_FOR)}) (?:at|to|from) (?:the )?(?!ICU|E[RD]\b|Emergency|Stage|Week|Day)"
    rf"({_PROPER}(?: {_PROPER}){{0,4}})|(?i:zip|zip code|postcode):? (\d{{5}}\b))"
)
_GROUPS = frozenset("patients people residents members employees staff students clients children those".split())
_PRONOUNS = frozenset(("he", "she", "his", "her", "him"))
_TOKENS_APART = 25
_STATEMENTS_APART = 4
_LONGEST_TITLE = 16
_LONGEST_SECTION = 20


def find(subject: Subject) -> Iterable[Finding]:
    found: list[Finding] = []
    if any(subject.document.derived(Health).statements()):
        record = _HealthRecord(subject)
        found += findings(subject, [*record.values(), *record.dates(), *record.places(), *record.patients], _MESSAGE)
    return found or findings(subject, disclosures(subject), _REPLY_MESSAGE)


class _HealthRecord:
    """A text that mentions health, and what in it points to a patient."""

    def __init__(self, subject: Subject) -> None:
        self._subject, self._document = subject, subject.document
        self._statements = self._document.derived(Statements)
        self._sentences = self._statements.sentences
        self._health = self._document.derived(Health)
        self._is_of_an_individual = cache(is_of_an_individual)
        self._about_the_famous: set[Sentence] = set()
        self._about_a_patient: set[Sentence] = set()
        self.patients = list(self._patients())

    def values(self) -> Iterator[Identifier]:
        for value in self._document.derived(identifying_values):
            is_beside_health = bool(self._health[self._sentence_at(value.start)])
            if value.kind in CONTACTS:
                is_theirs = self._is_personal or owner(self._document, value) == "person"
                is_theirs = is_theirs or (is_beside_health and value.kind == "email_address")
            else:
                is_theirs = value.kind != "record_number" or is_beside_health or self._is_personal
            if is_theirs and value.kind != "credential":
                yield value

    def dates(self) -> Iterator[Identifier]:
        for start, end, occasion in self._document.derived(dates):
            sentence = self._sentence_at(start)
            is_own = sentence in self._about_a_patient or self._is_of_an_individual(sentence)
            is_own = is_own or self._document.text.endswith(" on ", 0, start)
            is_of_care = occasion == "care" or (not occasion and is_own and self._health[sentence])
            if (occasion == "birth" or is_of_care) and self._is_personal:
                yield Identifier(start, end, "birth_date" if occasion == "birth" else "care_date")

    def places(self) -> Iterator[Identifier]:
        has_a_cue = not self._statements.vocabulary.isdisjoint(_CARED_FOR | {"zip", "postcode"})
        for match in _PATIENTS_PLACE.finditer(self._document.text) if has_a_cue else ():
            if self._is_of_an_individual(self._sentence_at(match.start())) and self._is_personal:
                yield Identifier(*match.span(match.lastindex or 0), "care_place")

    @cached_property
    def _is_personal(self) -> bool:
        """Whether the text is about a private person's health."""
        return bool(self.patients) or any(
            self._is_of_an_individual(each) or self._is_a_field(each)
            for each in self._health.statements()
            if each not in self._about_the_famous
        )

    @cached_property
    def _has_a_field(self) -> bool:
        return any(map(self._is_a_field, self._health.statements()))

    def _patients(self) -> Iterator[Identifier]:
        for number, sentence in enumerate(self._sentences):
            for name in names(sentence, self._health[sentence]) if name_starts(sentence) else ():
                if not self._is_a_patient(number, name):
                    continue
                if is_a_public_figure(self._subject, sentence, name):
                    self._about_the_famous.update(self._sentences[number : number + _STATEMENTS_APART])
                else:
                    self._about_a_patient.add(sentence)
                    yield Identifier(*sentence.span(name.first, name.last), "person_name")

    def _is_a_patient(self, number: int, name: Name) -> bool:
        sentence = self._sentences[number]
        health = self._health[sentence]
        part = role(sentence, name, health)
        if part in (None, "patient"):
            return part == "patient"
        near = list(filter(self._health.__getitem__, self._sentences[max(0, number - 1) : number + _STATEMENTS_APART]))
        if part == "professional":
            # Whoever has a job can also be ill: "Ana Ruiz teaches maths. She has lupus."
            is_listed_as_ill = any(map(self._opens_ill, self._under(number, name)))
            return is_listed_as_ill or any(self._says_ill(each) for each in near if each.start >= sentence.start)
        if part == "addressee":
            return any(map(self._is_of_an_individual, near))
        if not health.isdisjoint(range(name.first - _TOKENS_APART, name.last + _TOKENS_APART)):
            return True
        lead = sentence.lead_in or sentence.heading
        if lead and self._health[lead] and (not _GROUPS.isdisjoint(lead.words) or self._opens_ill(lead)):
            return True
        # A tag's attributes are read after all the rest.
        if sentence.passage.kind == "hidden" and name.cue == "label" and name.is_known and self._has_a_field:
            return True
        if any(self._is_an_entry(each, name) for each in self._under(number, name)):
            return True
        others = [each for each in near if each.start > sentence.start or (each is not sentence and name.cue)]
        return any(self._follows_a_pronoun(each) or (name.is_known and self._is_a_field(each)) for each in others)

    def _under(self, number: int, name: Name) -> Iterator[Sentence]:
        """What stands under a heading, a lead-in or a line that is about the name, or the rest of its record."""
        title, following = self._sentences[number], self._sentences[number + 1 : number + _LONGEST_SECTION]
        if name.cue in ("label", "patient") and name.is_known and is_a_field(title):
            yield from takewhile(lambda each: is_a_field(each) and each.words[:2] != title.words[:2], following)
        rest = title.words[name.last :]
        is_bare = title.words[: name.first] in ([], ["subject", ":"], ["re", ":"])
        is_bare = is_bare and title.ending not in ".!?" and rest[:1] in ([], ["("], ["-"], ["—"], [","])
        is_spoken_to = name.last - name.first == 1 and (rest[:1] == [","] or (rest == [":"] and not title.introduces))
        is_a_title = title.is_heading or title.introduces or title.ending == ":" or is_bare
        if not is_a_title or is_spoken_to or len(title.words) > _LONGEST_TITLE:
            return
        for each in following:
            is_a_peer = each.is_heading and _level(each) <= _level(title)
            is_a_sibling = each.block.kind == title.block.kind == "item" and each.block.indent <= title.block.indent
            is_past_the_list = not title.is_heading and each.block.kind == "paragraph" and title.introduces
            if is_a_peer or is_a_sibling or is_past_the_list:
                return
            yield each

    def _is_an_entry(self, sentence: Sentence, name: Name) -> bool:
        """Whether it tells of the health of the one named above it, and not of their work."""
        words, health = sentence.words, self._health[sentence]
        if not health or self._opens_ill(sentence):
            return bool(health)
        is_work = any(predicate(words, at, health) == "works" for at in range(3))
        # Two rare words are as often a herb or a firm, which has its diseases too.
        return not is_work and (name.is_known or "history" in words)

    def _opens_ill(self, sentence: Sentence) -> bool:
        """As in "Takes sertraline" and "HIV positive", whose subject is named on another line."""
        words, health = sentence.words, self._health[sentence]
        return bool(health) and ((len(words) < 5 and "positive" in words) or is_unwell(words, 0, health))

    def _follows_a_pronoun(self, sentence: Sentence) -> bool:
        first = min(self._health[sentence])
        return not _PRONOUNS.isdisjoint(sentence.words[max(0, first - 10) : first + 1])

    def _says_ill(self, sentence: Sentence) -> bool:
        words, health = sentence.words[: 4 * _TOKENS_APART], self._health[sentence]
        subjects = (at + 1 for at, word in enumerate(words) if word in ("he", "she", "and", "but"))
        return any(is_unwell(words, at, health) for at in subjects)

    def _is_a_field(self, sentence: Sentence) -> bool:
        """As in "Diagnosis: lupus" and `<condition>lupus`."""
        marks = (at for at, word in enumerate(sentence.words[:-1][:5]) if word == ":" or word.endswith(">"))
        return any(not self._health[sentence].isdisjoint(range(at - 1, at + 4)) for at in marks)

    def _sentence_at(self, offset: int) -> Sentence:
        return self._sentences[self._statements.number_at(offset)]


def _level(sentence: Sentence) -> int:
    """The more marks open a heading, the lower it ranks. A bold line ranks below them, and other text lowest."""
    block = sentence.block
    return block.content - block.start if block.kind == "heading" else 8 if sentence.is_heading else 9
