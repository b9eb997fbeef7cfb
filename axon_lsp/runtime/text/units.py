"""The units of `words/quantities.toml`."""

from typing import NamedTuple

from axon_lsp.runtime.text.wordlists import word_table


class Unit(NamedTuple):
    name: str
    measure: str
    size: float
    """In the measure's base unit; 0 for one that converts to no other."""


UNITS = {
    spelling: Unit(spellings.split()[0], measure, size)
    for measure, units in word_table("quantities")["units"].items()
    for spellings, size in units.items()
    for spelling in spellings.split()
}
