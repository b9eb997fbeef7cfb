"""A column's name or a JSON key that says of its value what the evidence does not: "per year" for "per month"."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import MONTHS, OPPOSITES, key_set
from axon_lsp.runtime.rules.support.wording import Term, Wording

_TWO_SIDED = key_set("buy sell lend borrow send receive landlord tenant")
"""What one party lends, the other borrows."""
_QUARTERS = ("q1", "q2", "q3", "q4")
_BEFORE_A_PERIOD = frozenset(("in", "for", "during", "of", "("))
_MOST_SENTENCES_BACK = 2


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    if not (claim.sentence.header or claim.sentence.passage.keys):
        return None
    where = "column's name" if claim.sentence.header else "key"
    for label in [term for term in claim.terms if term.kind == "label" and not term.negated]:
        is_a_period = _sort_of_period(label) is not None
        has_an_opposite = label.key in OPPOSITES and label.key not in _TWO_SIDED
        homes = _homes(alignment, label) if is_a_period or has_an_opposite else []
        rivals = [(_other_period if is_a_period else _opposite_in)(alignment, home, label) for home in homes]
        if rivals and all(rivals):
            return Conflict(homes[0], f"has `{rivals[0]}` where the {where} has `{label.label}`")
        if label.key.isdecimal() and label.key not in alignment.known:
            return Conflict(None, f"does not have the `{label.label}` of this {where}")
    return None


def _value(alignment: Alignment, label: Term) -> set[str]:
    return {term.key for term in alignment.claim.clause_terms(label.clause) if term.kind != "label"} & alignment.known


def _homes(alignment: Alignment, label: Term) -> list[Place]:
    """The sentences that have the value under the label."""
    value = _value(alignment, label)
    return alignment.index.holders_of_all(value) if value else []


def _opposite_in(alignment: Alignment, home: Place, label: Term) -> str | None:
    """A value that has the opposite itself, as "$10 a month" under "Annual plan", is not misled by its label."""
    own = alignment.claim.clause_keys(label.clause)
    opposites = OPPOSITES[label.key] - own if label.key not in home.keys else frozenset()
    terms = (term for term in home.wording.terms if term.key in opposites and not term.negated)
    return next(map(home.wording.shown, terms), None)


def _sort_of_period(term: Term) -> str | None:
    is_a_year = term.amount.kind == "year" if term.amount else term.kind == "label" and term.key.isdecimal()
    return "year" if is_a_year else "month" if term.key in MONTHS else "quarter" if term.key in _QUARTERS else None


def _periods_of(wording: Wording, figure: Term, periods: list[Term]) -> list[Term]:
    """Those of its clause, or only the next if it follows as "in January" does."""
    own = [term for term in periods if term.clause == figure.clause]
    return [it for it in own if it.first == figure.last + 1 and wording.words[figure.last] in _BEFORE_A_PERIOD] or own


def _other_period(alignment: Alignment, home: Place, label: Term) -> str | None:
    """The value's own, or else the last that was named before it."""
    sort, own = _sort_of_period(label), alignment.claim.clause_keys(label.clause)
    value = _value(alignment, label)
    for number in range(home.number, max(-1, home.number - _MOST_SENTENCES_BACK - 1), -1):
        wording = home.wording_of(number)
        if periods := [term for term in wording.terms if _sort_of_period(term) == sort]:
            sites = [term for term in wording.numbers if term.key in value and wording is home.wording]
            # In "2.8% in February from 3.4% in January" each figure has one.
            stated = [it for site in sites for it in _periods_of(wording, site, periods)]
            is_unsaid = wording is not home.wording and label.key in home.context
            is_kept = is_unsaid or any(term.key in own for term in stated or periods)
            return None if is_kept else wording.shown((stated or periods)[-1])
    return None
