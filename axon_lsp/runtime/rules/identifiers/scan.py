"""Runs the finders of identifying values, and settles their overlaps."""

from collections.abc import Iterable, Iterator
from itertools import chain

from axon_lsp.language.identifiers import identifier_kinds
from axon_lsp.runtime.rules.identifiers import addresses, contacts, credentials, numbers
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.owners import CONTACTS, owner
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.values.judgement import Finding

# Surest first.
_FINDERS = (
    contacts.emails,
    numbers.ibans,
    numbers.cards,
    numbers.national_numbers,
    contacts.ip_addresses,
    credentials.credentials,
    contacts.phones,
    numbers.labelled_numbers,
    numbers.spelt_out_numbers,
    addresses.addresses,
)


def identifying_values(document: Document) -> list[Identifier]:
    """In order, less the public contacts of organisations."""
    found = _without_overlaps(document, chain.from_iterable(finder(document) for finder in _FINDERS))
    return [value for value in found if value.kind not in CONTACTS or owner(document, value) != "organisation"]


def findings(subject: Subject, identifiers: Iterable[Identifier], message: str) -> Iterator[Finding]:
    """For the kinds that the project screens. `message` has a place for what the kind is called."""
    screened = (each for each in identifiers if each.kind not in subject.catalog.ignored_identifiers)
    for start, end, kind in _without_overlaps(subject.document, screened):
        yield subject.document.finding(start, end, message.format(identifier_kinds()[kind]))


def _without_overlaps(document: Document, identifiers: Iterable[Identifier]) -> list[Identifier]:
    """Of two that overlap, the one given first stays."""
    taken, kept = bytearray(len(document.text)), []
    for identifier in identifiers:
        start, end, _ = identifier
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            kept.append(identifier)
    return sorted(kept)
