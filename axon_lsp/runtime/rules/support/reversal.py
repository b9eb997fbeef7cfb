"""Catches a claim that has the chunk's two parties the wrong way round."""

from itertools import pairwise

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.terms import PARTICULAR, Term

_SYMMETRIC = ("marri", "meet", "border", "equal", "merg", "partner", "similar", "combin", "interact", "call")

_COMPARERS = ("to", "than", ">", "<")

_OWN_ORDER = frozenset(["of", "from", "for", "in", "on", "at"])
"""After one of these a name is no object, so the link is only like another with the very same words."""

_Link = tuple[str, tuple[str, ...], str]


def reversal(alignment: Alignment) -> str | None:
    """The same words between two names that have changed places: "A bought B" for "B bought A"."""
    claim, nearest = alignment.claim, alignment.focus[0]
    order = [nearest.places[term.key] for term in claim.terms if _is_end(term) and term.key in nearest.places]
    is_in_order = all(first[-1] < second[0] for first, second in pairwise(order))
    if is_in_order and is_passive(claim) == is_passive(nearest):
        return None
    ours = _links(claim)
    theirs = _links(nearest) if ours else {}
    for (first, link, second), (left, right) in ours.items():
        if (second, link, first) in theirs and (first, link, second) not in theirs:
            return f"has {left.quoted} and {right.quoted} the other way round"
    return None


def _is_end(term: Term) -> bool:
    return term.kind in PARTICULAR or term.quantity is not None


def is_passive(reading: Reading) -> bool:
    return "by" in [term.key for term in reading.terms]


def _links(reading: Reading) -> dict[_Link, tuple[Term, Term]]:
    ends = [place for place, term in enumerate(reading.terms) if _is_end(term)]
    found = {}
    for position, first in enumerate(ends):
        for last in ends[position + 1 : position + 4]:
            if reading.clauses[first] != reading.clauses[last]:
                break
            between = reading.terms[first + 1 : last]
            link = tuple(t.key for t in between if (t.is_content and t.kind != "name") or t.key in _COMPARERS)
            if link and not any(key in _SYMMETRIC for key in link):
                left, right = reading.terms[first], reading.terms[last]
                # The passive "B was bought by A" is filed as "A bought B".
                keys = [term.key for term in between]
                if "by" in keys and not right.quantity:
                    left, right = right, left
                elif not _OWN_ORDER.isdisjoint(keys):
                    link = tuple(keys)
                found[left.key, link, right.key] = left, right
    return found
