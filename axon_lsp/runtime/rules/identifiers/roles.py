"""The people whom a text names, and the part that each plays. No list holds every name, so context counts too."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple

import regex

from axon_lsp.runtime.rules.identifiers import name_cues as cues
from axon_lsp.runtime.rules.identifiers.dates import MONTH
from axon_lsp.runtime.rules.identifiers.labels import label_at
from axon_lsp.runtime.rules.identifiers.names import PARTICLES, TITLES, HasHealthTerm, candidates, may_be_a_name
from axon_lsp.runtime.rules.identifiers.reading import Reading
from axon_lsp.runtime.rules.wordlists import wordlist

Role = Literal["patient", "addressee", "mentioned"]

_REACH = 160
_TWO_WORDS = 40
_MONTH = regex.compile(MONTH)
_GIVEN_NAME_AFTER = regex.compile(r", \p{Lu}[\p{L}-]{1,30}+(?: \p{Lu}\b\.?)?(?![\w:]| \p{Lu}\p{L})")
_SURNAME_BEFORE = regex.compile(r"(?r)\b(\p{Lu}{2,30}), ")
_TOUCHES_A_WORD = regex.compile(r"(?r)\w[.,]?[ *_\":=|>]{1,6}")
_NEXT_WORD = regex.compile(r"(?P<possessive>'s?)? (?P<word>\p{L}{1,30})")
_PRONOUN = regex.compile(r"(?i)\b(?:s?he|his|her|him|who)\b")
_SAME_SUBJECT = regex.compile(r"(?i)\b(?:s?he|and|but)\b")
_EVERYDAY_ENDING = regex.compile(r"(?:[ts]ions?|ments?|ness|ity|ology|ical|ious|ive|[ae]nce|ism|ics|ors|ies)$")
_BEFORE_THINGS = frozenset({"the", "a", "an", "in", "at", "our", "across", "near", "called", "as"})
_PLACE_OPENERS = frozenset({"st", "saint", "san", "santa", "mount", "fort", "lake"})
_EPONYMOUS = frozenset({"disease", "syndrome", "palsy", "sarcoma", "lymphoma", "law", "sign", "hospital", "wort"})
_PERSON_LABELS = frozenset({"patient", "pt", "client", "resident", "named", "surname"})
_MEDICINE_LABELS = frozenset({"drug", "brand", "generic", "medication"})


class Person(NamedTuple):
    start: int
    end: int
    role: Role


def people(reading: Reading, has_health_term: HasHealthTerm) -> Iterator[Person]:
    """All who may be a patient: clinicians, authors and the namesakes of diseases and hospitals are left out."""
    reached = 0
    for start, end in candidates(reading.text, has_health_term):
        if start >= reached and (role := _Mention(reading, start, end, has_health_term).role()):
            start, reached = _with_inverted_part(reading, start, end) if role == "patient" else (start, end)
            yield Person(start, reached, role)


def _with_inverted_part(reading: Reading, start: int, end: int) -> tuple[int, int]:
    """Widens either half of "NWOSU, IFEOMA" to both."""
    name = reading.text[start:end]
    if " " not in name and (given := _GIVEN_NAME_AFTER.match(reading.text, end)) and label_at(reading, start).is_direct:
        return start, given.end()
    if name.isupper() and (surname := _SURNAME_BEFORE.match(reading.text, 0, start)) and may_be_a_name(surname[1]):
        return surname.start(), end
    return start, end


class _Mention:
    def __init__(self, reading: Reading, start: int, end: int, has_health_term: HasHealthTerm) -> None:
        self.reading, self.start, self.end, self.has_health_term = reading, start, end, has_health_term
        self.text = reading.text
        self.written = self.text[start:end]
        self.words = self.written.lower().replace(".", "").split()
        self.is_full = len(self.words) > 1
        has_a_lead = self.follows(_TOUCHES_A_WORD) or reading.cell(start)
        self.lead = reading.words_before(start, _TWO_WORDS)[-2:] if has_a_lead else []
        self.word_before = self.lead[-1] if self.lead else ""
        self.is_known = (
            self.words[0].partition("-")[0] in wordlist("given_names")
            or self.word_before in TITLES
            or (self.is_full and self.words[0] in wordlist("given_names_ambiguous"))
        )

    def follows(self, cue: regex.Pattern[str]) -> bool:
        return cue.match(self.text, max(0, self.start - _REACH), self.start) is not None

    def precedes(self, cue: re.Pattern[str] | regex.Pattern[str]) -> bool:
        return cue.match(self.text, self.end) is not None

    def role(self) -> Role | None:
        """Most capitalised words have no role, so what could rule one out is looked at last."""
        if self.precedes(cues.IS_A_PATIENT) and (self.is_known or self.is_full or self.could_stand_alone()):
            return None if self.names_a_thing() else "patient"
        role = self.apparent_role()
        return role if role and not self.names_a_thing() and not self.is_professional() else None

    def apparent_role(self) -> Role | None:
        if self.has_an_ailment(self.end) and (self.is_known or self.could_have_an_ailment()):
            return "patient"
        if not (self.is_known or self.is_full or self.lead):
            return None
        if self.is_full and self.is_listed_with_an_ailment():
            return "patient"
        if self.written.islower() and not self.is_full and self.word_before not in TITLES:
            return None
        if self.is_labelled() or self.is_introduced_as_a_patient():
            return "patient"
        if self.precedes(cues.IS_TOLD_OF_THEIRS) and not _is_everyday(self.written) and self.could_stand_alone():
            return "mentioned"
        if self.follows(cues.GREETING) or (self.is_known and self.precedes(cues.IS_SPOKEN_TO)):
            return "addressee"
        return "mentioned" if self.is_known or self.ends_in_an_initial() or self.is_an_unlisted_name() else None

    def names_a_thing(self) -> bool:
        if not self.is_full and (len(self.words[0]) == 1 or _MONTH.fullmatch(self.words[0])):
            return len(self.words[0]) == 1 or not self.precedes(cues.IS_A_PATIENT)
        if self.words[0] in _PLACE_OPENERS or not wordlist("named_things").isdisjoint(self.words):
            return True
        following = _NEXT_WORD.match(self.text, self.end)
        if not following:
            return False
        return following["word"].lower() in (_EPONYMOUS if following["possessive"] else wordlist("named_things"))

    def could_stand_alone(self) -> bool:
        """Whether one unknown word may be a name, unlike "Adults" or "in Ohio"."""
        is_inflected = self.written.endswith(("s", "ing", "ed"))
        return not is_inflected and self.word_before not in _BEFORE_THINGS and self.word_before not in ("from", "of")

    def could_have_an_ailment(self) -> bool:
        if self.is_full:
            return self.word_before != "the" and self.words[-1] not in wordlist("common_words")
        if self.words[0] in wordlist("given_names_ambiguous"):
            return True
        return self.could_stand_alone() and not _is_everyday(self.written) and self.precedes(cues.IS_ON_TREATMENT)

    def is_listed_with_an_ailment(self) -> bool:
        """As in "Ana Ruiz: warfarin"."""
        separator = cues.LIST_SEPARATOR.match(self.text, self.end)
        if not separator or not self.has_health_term(separator.end(), separator.end() + 1):
            return False
        is_plural = self.written.endswith("s")
        return (
            not is_plural
            and self.word_before not in _BEFORE_THINGS
            and not any(map(_is_everyday, self.written.split()))
        )

    def has_an_ailment(self, subject_end: int) -> bool:
        has = cues.HAS.match(self.text, subject_end)
        return has is not None and self.has_health_term(has.end(), has.end() + 1)

    def is_professional(self) -> bool:
        if self.lead == ["tl", "dr"]:
            return False
        titles = self.lead if self.word_before in ("name", "is") else self.lead[-1:]
        if not wordlist("professions").isdisjoint(titles) or self.follows(cues.CREDIT):
            return True
        if self.precedes(cues.HAS_CREDENTIALS) or (self.is_full and self.words[-1] in ("md", "rn", "phd")):
            return True
        job = cues.JOB_TITLE.match(self.text, self.end)
        job_words = takewhile(_continues_a_noun_phrase, job[1].lower().split() if job else ())
        if wordlist("professions").isdisjoint(job_words) and not self.precedes(cues.IS_AT_WORK):
            return False
        # Whoever has a job can also be ill: "Ana Ruiz teaches maths. She has lupus."
        subjects = _SAME_SUBJECT.finditer(self.text, self.end, self.end + _REACH)
        return not any(
            cues.IS_A_PATIENT.match(self.text, subject.end()) or self.has_an_ailment(subject.end())
            for subject in subjects
        )

    def is_labelled(self) -> bool:
        is_a_things_name = any(word in wordlist("named_things") or word in _MEDICINE_LABELS for word in self.lead)
        if self.word_before not in _PERSON_LABELS and ("name" not in self.lead or is_a_things_name):
            return False
        if self.written.isupper() and not self.is_full and not self.precedes(_GIVEN_NAME_AFTER):
            return False
        is_a_field = self.reading.cell(self.start) is not None or ":" in self.reading.before(self.start, 5)
        is_plausible = self.is_known or is_a_field or (self.is_full and self.words[0] not in wordlist("common_words"))
        return is_plausible and label_at(self.reading, self.start).names("name", "medical")

    def is_introduced_as_a_patient(self) -> bool:
        return self.follows(cues.PATIENT_BEFORE) and (
            self.is_known or (self.word_before != "for" and not _is_everyday(self.written))
        )

    def ends_in_an_initial(self) -> bool:
        if not self.is_full or not self.written.endswith("."):
            return False
        return self.words[-2] not in wordlist("lettered_words") and self.words[-2] not in wordlist("common_words")

    def is_an_unlisted_name(self) -> bool:
        """Two or three capitalised words that are no everyday ones, and stand in a sentence as a person would."""
        words = [word for word in self.written.split() if word not in PARTICLES]
        if len(words) not in (2, 3) or self.word_before in _BEFORE_THINGS or any(map(_is_everyday, words)):
            return False
        has_a_pronoun = _PRONOUN.search(self.text, self.end, self.end + _REACH) is not None
        return has_a_pronoun or self.precedes(cues.VERB) or self.follows(cues.OBJECT_OF_CARE)


def _continues_a_noun_phrase(word: str) -> bool:
    return word not in wordlist("function_words") and not word.endswith("ing")


def _is_everyday(word: str) -> bool:
    if word.islower() or word.isupper():
        return True
    return word.lower() in wordlist("common_words") or _EVERYDAY_ENDING.search(word) is not None
