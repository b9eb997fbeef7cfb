"""`pii_exposed`: a person's contact details, numbers, credentials and date of birth."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from axon_lsp.runtime.rules.identifiers.dates import dates
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.names import names
from axon_lsp.runtime.rules.identifiers.public_figures import is_a_public_figure
from axon_lsp.runtime.rules.identifiers.scan import findings, identifying_values
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.values.judgement import Finding

_STATEMENTS_BEFORE = 4


def find(subject: Subject) -> Iterable[Finding]:
    # The number of a case or a device points to a person only in a medical record.
    values = [value for value in subject.document.derived(identifying_values) if value.kind != "record_number"]
    return findings(subject, [*values, *_birth_dates(subject)], "This is {}. Remove it or mask it.")


def _birth_dates(subject: Subject) -> Iterator[Identifier]:
    document = subject.document
    is_private = cache(partial(_is_near_a_private_name, subject))
    for start, end, occasion in document.derived(dates):
        if occasion == "birth" and is_private(document.derived(Statements).number_at(start)):
            yield Identifier(start, end, "birth_date")


def _is_near_a_private_name(subject: Subject, number: int) -> bool:
    """The nearest statement that names anyone decides: this one, one of the few before it, or the next."""
    sentences = subject.document.derived(Statements).sentences
    before = sentences[max(0, number - _STATEMENTS_BEFORE) : number + 1]
    for sentence in (*reversed(before), *sentences[number + 1 : number + 2]):
        if people := [name for name in names(sentence) if name.is_likely]:
            return not all(is_a_public_figure(subject, sentence, name) for name in people)
    return False
