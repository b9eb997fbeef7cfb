"""A column's name or a JSON key that says of its value what the evidence does not: "per year" for "per month"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import OPPOSITES, key_set
from axon_lsp.runtime.rules.support.wording import Term

_TWO_SIDED = key_set("buy sell lend borrow send receive landlord tenant")
"""What one party lends, the other borrows."""


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    if not (claim.sentence.header or claim.sentence.passage.keys):
        return None
    for label in [term for term in claim.terms if term.kind == "label" and not term.negated]:
        if label.key.isdecimal() and label.key not in alignment.known:
            return Conflict(None, f"does not have `{label.label}`, which heads this column")
        homes = _homes(alignment, label) if label.key in OPPOSITES and label.key not in _TWO_SIDED else []
        rivals = [_opposite_in(alignment, home, label) for home in homes]
        if rivals and rivals[0] and all(rivals):
            theirs, where = homes[0].wording.shown(rivals[0]), "column's name" if claim.sentence.header else "key"
            return Conflict(homes[0], f"has `{theirs}` where the {where} has `{label.label}`")
    return None


def _homes(alignment: Alignment, label: Term) -> list[Place]:
    """The sentences that have the value under the label."""
    value = {term.key for term in alignment.claim.clause_terms(label.clause) if term.kind != "label"}
    known = value & alignment.known
    return alignment.index.holders_of_all(known) if known else []


def _opposite_in(alignment: Alignment, home: Place, label: Term) -> Term | None:
    """A value that has the opposite itself, as "$10 a month" under "Annual plan", is not misled by its label."""
    own = alignment.claim.clause_keys(label.clause)
    opposites = OPPOSITES[label.key] - own if label.key not in home.keys else frozenset()
    return next((term for term in home.wording.terms if term.key in opposites and not term.negated), None)
