"""`phi_leaked`: something that identifies a person, in a text that tells of that person's health."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import regex

from axon_lsp.runtime.rules.identifiers.addresses import ADDRESS
from axon_lsp.runtime.rules.identifiers.contacts import EMAIL, PHONE
from axon_lsp.runtime.rules.identifiers.dates import dates
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.numbers import CASE
from axon_lsp.runtime.rules.identifiers.reading import Reading, read
from axon_lsp.runtime.rules.identifiers.roles import Person, people
from axon_lsp.runtime.rules.identifiers.scan import identifying_values, without_overlaps
from axon_lsp.runtime.rules.medicine.health import Health
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.wordlists import wordlist
from axon_lsp.runtime.rules.words import words_of
from axon_lsp.runtime.values.judgement import Finding

_NAME = "a person's name"
_DATE = "a date of birth or of care"
_PLACE = "a place where a patient lives or was treated"

_TOLL_FREE = re.compile(r"(?:\+?1[ .-]?)?\(?(?:8(?:00|88|77|66|55|44|33)\b|0800|0808|0300|116)")
_MAILBOX_WORD = re.compile(r"[a-z]+")
_BIRTH = frozenset({"dob", "born", "birth", "birthday", "birthdate"})
_PUBLIC_EVENT = frozenset(
    {
        "approved",
        "published",
        "updated",
        "issued",
        "released",
        "recalled",
        "revised",
        "guideline",
        "guidelines",
        "closed",
        "opens",
    }
)
_CARED_FOR = ("seen", "treated", "admitted", "hospitalized", "hospitalised", "diagnosed", "discharged", "evaluated")
_BULLET = r"[ \t]*+(?:[-*•]|\d{1,3}[.)]) "
_ROSTER = regex.compile(rf"(?rm)^(?!{_BULLET})(?P<lead_in>[^\n]++)\n++(?:^{_BULLET}[^\n]*\n++)*^{_BULLET}[*_]{{0,2}}")
_PEOPLE = re.compile(r"(?i)\b(?:patients|people|residents|members|employees|staff|students|clients|children|those)\b")
_LONGEST_ROSTER = 2000
_PROPER = r"(?:St\. |Mt\. )?[A-Z][\w'-]{1,30}+"
_PATIENTS_PLACE = re.compile(
    rf"\b(?:(?:{'|'.join(_CARED_FOR)}) (?:at|to|from) (?:the )?(?!ICU|E[RD]\b|Emergency|Stage|Week|Day)"
    rf"(?P<facility>{_PROPER}(?: {_PROPER}){{0,4}})|(?i:zip|zip code|postcode):? (?P<postcode>\d{{5}}\b))"
)


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    reading = read(emission.text)
    health = Health(reading)
    if not health.spans:
        return
    named = list(people(reading, health.is_within))
    values, places = identifying_values(reading), list(_places(reading, health))
    if not (named or values or places or any(dates(reading.text))):
        return
    is_personal = any(person.role == "patient" for person in named) or health.is_personal()
    patients = [person for person in named if _is_linked(reading, health, person, is_personal)]
    is_personal = is_personal or bool(patients)
    identifiers = chain(
        (value for value in values if _is_a_patients(reading, health, value, is_personal)),
        _dates(reading, health, patients) if is_personal else (),
        places if is_personal else (),
        (Identifier(person.start, person.end, _NAME) for person in patients),
    )
    for start, end, kind in without_overlaps(reading, identifiers):
        message = f"This is {kind}, given together with health information. Remove it or mask it."
        yield Finding(*reading.original_span(start, end), message)


def _is_linked(reading: Reading, health: Health, person: Person, is_personal: bool) -> bool:
    if is_personal:
        return True
    if person.role != "mentioned":
        return False
    return health.is_within(*reading.statement(person.start)) or _is_on_a_roster(reading, health, person)


def _is_on_a_roster(reading: Reading, health: Health, person: Person) -> bool:
    """As under "Patients with diabetes:"."""
    roster = _ROSTER.match(reading.text, max(0, person.start - _LONGEST_ROSTER), person.start)
    return bool(roster and _PEOPLE.search(roster["lead_in"]) and health.is_within(*roster.span("lead_in")))


def _is_a_patients(reading: Reading, health: Health, value: Identifier, is_personal: bool) -> bool:
    if value.kind == CASE:
        return is_personal or health.is_within(*reading.statement(value.start))
    if value.kind not in (EMAIL, PHONE, ADDRESS):
        return True
    written = reading.text[value.start : value.end].lower()
    if value.kind == PHONE and _TOLL_FREE.match(written):
        return False
    if value.kind == EMAIL:
        mailbox = _MAILBOX_WORD.findall(written.partition("@")[0])
        if any(word in wordlist("organisation_words") or word in wordlist("professions") for word in mailbox):
            return False
    # The nearest word that names an owner decides whose contact this is.
    for word in reversed(reading.words_before(value.start)):
        if word in wordlist("contact_owners"):
            return True
        if word in wordlist("organisation_words") or word in wordlist("professions"):
            return False
    return is_personal or (value.kind == EMAIL and health.is_within(*reading.statement(value.start)))


def _dates(reading: Reading, health: Health, patients: list[Person]) -> Iterator[Identifier]:
    about_a_patient = {reading.statement(patient.start) for patient in patients}
    for start, end in dates(reading.text):
        lead = reading.words_before(start)
        statement = reading.statement(start)
        is_of_care = health.is_within(*statement) or not wordlist("care_events").isdisjoint(lead)
        is_own = (
            statement in about_a_patient
            or health.is_of_an_individual(statement)
            or not wordlist("care_events").isdisjoint(lead[-5:])
        )
        is_own = is_own or (health.is_within(*statement) and lead[-1:] == ["on"])
        if not _BIRTH.isdisjoint(lead[-4:]) or (is_of_care and is_own and _PUBLIC_EVENT.isdisjoint(lead[-7:])):
            yield Identifier(start, end, _DATE)


def _places(reading: Reading, health: Health) -> Iterator[Identifier]:
    for start in words_of(reading.text).starts({*_CARED_FOR, "zip", "postcode"}):
        match = _PATIENTS_PLACE.match(reading.text, start)
        if match and health.is_of_an_individual(reading.statement(match.start())):
            yield Identifier(*match.span("facility" if match["facility"] else "postcode"), _PLACE)
