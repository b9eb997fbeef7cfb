"""Findings that many laws make."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from axon_lsp.analysis.checks import unknown_catalog_value
from axon_lsp.analysis.findings import Code, Finding, change_to
from axon_lsp.language.prose import closest, did_you_mean, one_of, quoted
from axon_lsp.syntax.tree import Node

_MOST_LISTED = 12


def listing(names: Collection[str], conjunction: str = "and") -> str:
    if len(names) <= _MOST_LISTED:
        return one_of(names, conjunction)
    return f"{', '.join(map(quoted, islice(names, _MOST_LISTED)))} {conjunction} {len(names) - _MOST_LISTED} more"


def not_among(code: Code, word: Node, known: Collection[str], fault: str, *, enforced: bool = True) -> Finding:
    """States the fault, then offers the near miss among `known`, or else the choices."""
    guess = closest(word.text, known)
    advice = did_you_mean(guess, f"Use {listing(known, 'or')}." if known else "")
    return code.at(word, f"{fault} {advice}", change_to(word, guess), enforced=enforced)


def outside_catalog(word: Node, known: Collection[str], noun: str) -> Iterator[Finding]:
    """A closed catalog has the one code, wherever it is checked."""
    if word.text not in known:
        yield not_among(unknown_catalog_value.CODE, word, known, f"{quoted(word.text)} is not {noun}.")


def repeats(nodes: Iterable[Node]) -> Iterator[Node]:
    """Each node whose text an earlier one has."""
    first: dict[str, Node] = {}
    return (node for node in nodes if first.setdefault(node.text, node) is not node)
