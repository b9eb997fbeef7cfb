"""What to keep out of messages, reports and audit rows."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.identifiers.reading import Reading
from axon_lsp.runtime.rules.identifiers.roles import people
from axon_lsp.runtime.rules.identifiers.scan import identifying_values
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span


def personal_spans(document: Document) -> Iterable[Span]:
    """Every identifying value and every person's name, in order, with the offsets of `document.text`."""
    reading = Reading(document.text)
    found = [*identifying_values(reading), *people(reading, lambda start, end: False)]
    return sorted(reading.original_span(start, end) for start, end, _ in found)
