"""`pii_exposed`: a person's contact details, numbers, credentials and date of birth."""

from collections.abc import Iterable, Iterator

from axon_lsp.runtime.rules.identifiers.dates import dates
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.names import names
from axon_lsp.runtime.rules.identifiers.public_figures import is_a_public_figure
from axon_lsp.runtime.rules.identifiers.scan import findings, identifying_values
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.values.judgement import Finding

_STATEMENTS_BEFORE = 4
_EARLIEST_LIVING = "1915"


def find(subject: Subject) -> Iterable[Finding]:
    # The number of a case or a device points to a person only in a medical record.
    values = [value for value in subject.document.derived(identifying_values) if value.kind != "record_number"]
    return findings(subject, [*values, *_birth_dates(subject)], "This is {}. Remove it or mask it.")


def _birth_dates(subject: Subject) -> Iterator[Identifier]:
    """Those that a private person's name stands near."""
    statements = subject.document.derived(Statements)
    is_private: dict[int, bool] = {}
    for start, end, occasion in subject.document.derived(dates):
        year = subject.document.text[end - 4 : end]
        if occasion == "birth" and not (year.isdigit() and year < _EARLIEST_LIVING):
            own = statements.number_at(start)
            if own not in is_private:
                near = (
                    statements.sentences[max(0, own - _STATEMENTS_BEFORE) : own + 1][::-1]
                    + statements.sentences[own + 1 : own + 2]
                )
                for sentence in near:
                    if people := [name for name in names(sentence) if name.is_likely]:
                        is_private[own] = not all(is_a_public_figure(subject, sentence, name) for name in people)
                        break
            if is_private.setdefault(own, False):
                yield Identifier(start, end, "birth_date")
