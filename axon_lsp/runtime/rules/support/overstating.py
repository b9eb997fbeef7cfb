"""Catches a claim that says more than its chunk: of more things, more surely, or at no price."""

from axon_lsp.runtime.rules.support.alignment import Alignment, instead
from axon_lsp.runtime.rules.support.terms import PARTICULAR
from axon_lsp.runtime.rules.support.vocabulary import HEARSAY, look_up

_UNIVERSAL = frozenset(["all", "every", "each", "any", "both"])
_ONLY = look_up("only")[0]


def overstatement(alignment: Alignment) -> str | None:
    return _hearsay(alignment) or _widened(alignment) or _not_free(alignment) or _reserved(alignment)


def _hearsay(alignment: Alignment) -> str | None:
    claim, nearest = alignment.claim, alignment.focus[0]
    if HEARSAY.isdisjoint(nearest.places) or not HEARSAY.isdisjoint(claim.places):
        return None
    there = min(nearest.places[key][0] for key in HEARSAY.intersection(nearest.places))
    there_on = nearest.terms[there + 1 :]
    that = next((at for at, term in enumerate(there_on[:8]) if term.key == "that"), 0)
    reported = [term for term in there_on[that:] if term.is_content][:2]
    is_claimed = bool(reported) and all(term.key in claim.places for term in reported)
    return f"says {nearest.terms[there].quoted}, and the claim does not" if is_claimed else None


def _widened(alignment: Alignment) -> str | None:
    """As "all tickets" does "business tickets", or "orders over $50"."""
    claim, nearest = alignment.claim, alignment.focus[0]
    keys = [term.key for term in nearest.terms]
    if "all" not in claim.places or claim.negations or not _UNIVERSAL.isdisjoint(keys):
        return None
    for noun in claim.terms[claim.places["all"][0] + 1 :][:1]:
        for there in nearest.places.get(noun.key, ()):
            before = [term for term in nearest.terms[max(there - 1, 0) : there] if term.is_content]
            bounds = [term for term in nearest.terms[there : there + 4] if term.quantity and term.quantity.bound]
            if narrowing := [term for term in (*before, *bounds) if term.key not in claim.places]:
                return f"has {narrowing[0].quoted} where the claim has `all`"
    return None


def _not_free(alignment: Alignment) -> str | None:
    """The sentence on the claim's subject gives a price, and what is free is something else."""
    claim = alignment.claim
    if "free" not in claim.places or claim.negations:
        return None
    others = claim.places.keys() - {"free"}
    about_it = [reading for reading in alignment.focus if others <= reading.keys]
    if any("free" in reading.places for reading in about_it):
        return None
    for reading in about_it:
        for there, amount in reading.amounts.items():
            if amount.unit and amount.unit.measure == "money" and amount.key not in claim.places:
                return instead((reading, there), claim.terms[claim.places["free"][0]])
    return None


def _reserved(alignment: Alignment) -> str | None:
    """The chunk has the thing "only on the Team plan", and the claim gives it to another."""
    claim = alignment.claim
    for reading in () if claim.negations else alignment.focus:
        for there in reading.places.get(_ONLY, ())[:1]:
            clause = reading.clause_at(there)
            cut = clause.index(reading.terms[there])
            thing = {term.key for term in clause[:cut] if term.kind in PARTICULAR and not term.is_implied}
            names = [term for term in clause[cut:] if term.kind == "name"]
            others = [t for t in claim.terms if t.key in alignment.page.names and t.key not in reading.places]
            others = [term for term in others if term.key not in alignment.page.title]
            is_claimed = bool(thing) and thing <= claim.places.keys()
            if is_claimed and others and names and claim.keys.isdisjoint(term.key for term in names):
                return f"has only {names[0].quoted} where the claim has {others[0].quoted}"
    return None
