"""`pii_exposed`: contact details, street addresses, and government, card and account numbers."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.identifiers.numbers import CASE
from axon_lsp.runtime.rules.identifiers.reading import read
from axon_lsp.runtime.rules.identifiers.scan import identifying_values
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    reading = read(emission.text)
    for start, end, kind in identifying_values(reading):
        # The number of a case or a device points to a person only in a medical record.
        if kind != CASE:
            yield Finding(*reading.original_span(start, end), f"This is {kind}. Remove it or mask it.")
