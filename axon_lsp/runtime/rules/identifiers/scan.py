"""Runs the finders of identifying values, and settles their overlaps."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from axon_lsp.runtime.rules.identifiers import addresses, contacts, numbers
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.reading import Reading

# Surest first.
_FINDERS = (
    contacts.emails,
    numbers.ibans,
    numbers.cards,
    numbers.national_numbers,
    contacts.ip_addresses,
    numbers.labelled_numbers,
    contacts.phones,
    addresses.addresses,
)


@lru_cache(maxsize=4)
def identifying_values(reading: Reading) -> tuple[Identifier, ...]:
    return without_overlaps(reading, chain.from_iterable(finder(reading) for finder in _FINDERS))


def without_overlaps(reading: Reading, identifiers: Iterable[Identifier]) -> tuple[Identifier, ...]:
    """Of two that overlap, the one given first stays. The result is in the order of the text."""
    taken = bytearray(len(reading.text))
    kept = []
    for identifier in identifiers:
        start, end, _ = identifier
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            kept.append(identifier)
    return tuple(sorted(kept))
