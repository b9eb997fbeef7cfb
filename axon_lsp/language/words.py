"""AXON's keywords, by the place where each may stand."""

from collections.abc import Mapping
from functools import cache

from axon_lsp.language.data import read_table
from axon_lsp.language.declarations import declarations

EPISTEMIC = ("know", "believe", "speculate", "doubt")


@cache
def reserved() -> frozenset[str]:
    return frozenset(read_table("catalogs.toml")["words"]["reserved"])


@cache
def starters() -> frozenset[str]:
    return frozenset(read_table("catalogs.toml")["words"]["starters"])


@cache
def top_level() -> frozenset[str]:
    """The words that open a declaration."""
    return frozenset((*declarations(), *documented("top_level")))


def documented(place: str) -> Mapping[str, str]:
    """Each word of `top_level`, `statements`, `step_items` or `run_clauses`, with its documentation."""
    words: dict[str, str] = read_table("statements.toml")[place]
    return words
