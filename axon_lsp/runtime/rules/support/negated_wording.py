"""Finds a negation that was put in or left out, from the wording around it."""

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.terms import Term
from axon_lsp.runtime.rules.support.vocabulary import EXCLUDES, LIGHT, STANDINGS


def changed_negation(alignment: Alignment) -> str | None:
    return (
        _inserted_or_dropped(alignment.claim, alignment.focus[0])
        or _changed_in_a_copy(alignment)
        or _denied_outright(alignment)
        or _waived(alignment)
        or _affirmed_in_other_words(alignment)
    )


def complaint(term: Term, in_claim: bool) -> str:
    if in_claim:
        return f"does not negate {term.quoted}, and the claim does"
    return f"negates {term.quoted}, and the claim does not"


def _denied_outright(alignment: Alignment) -> str | None:
    """The claim has every word of a short denial but the "not", and no other sentence has those words together."""
    claim = alignment.claim
    for reading in () if claim.negations else alignment.focus:
        for there in sorted(reading.negated)[:1]:
            words = {term.key for term in reading.clause_at(there) if term.is_content and not term.is_implied}
            is_claimed = len(words) > 1 and words <= claim.places.keys() and _is_one_clause(reading)
            if is_claimed and not any(words <= other.keys for other in alignment.focus if other is not reading):
                return complaint(reading.terms[there], in_claim=False)
    return None


def _is_one_clause(reading: Reading) -> bool:
    return all(term.kind != "break" or term.is_implied for term in reading.terms)


def _waived(alignment: Alignment) -> str | None:
    """As "a certificate is not required" does for "you must bring a certificate"."""
    claim = alignment.claim
    if claim.negation_count:
        return None
    standings = {STANDINGS[term.key] for term in claim.terms if term.key in STANDINGS}
    for reading in alignment.focus if standings else ():
        for there in sorted(reading.negated):
            term = reading.terms[there]
            if (
                STANDINGS.get(term.key) in standings
                and term.key not in claim.places
                and reading.terms[there - 1].kind == "negation"
            ):
                rest = {word.key for word in reading.clause_at(there) if word.is_content and word is not term}
                if rest and rest <= claim.places.keys():
                    return complaint(term, in_claim=False)
    return None


def _affirmed_in_other_words(alignment: Alignment) -> str | None:
    """The sentence only denies something of its subject, and the claim affirms of it what the chunk never says."""
    claim, nearest = alignment.claim, alignment.focus[0]
    if claim.negations or not nearest.negated or not alignment.new_words:
        return None
    last = next(term for term in reversed(claim.terms) if term.is_content)
    ending = nearest.clause_at(len(nearest.terms) - 1)
    denial = next((at for at, term in enumerate(ending) if term.key == "not"), None)
    if denial is None or alignment.is_mentioned(last) or last.key in LIGHT:
        return None
    subject, denied = ([term for term in part if term.is_content] for part in (ending[:denial], ending[denial:]))
    is_about_it = all(term.key in claim.places for term in subject) and (bool(subject) or ending[0].key == ",")
    is_opposite = any(term.key in EXCLUDES.get(last.key, ()) for term in denied)
    return complaint(denied[0], in_claim=False) if denied and is_about_it and not is_opposite else None


def _inserted_or_dropped(claim: Reading, nearest: Reading) -> str | None:
    """The same wording on both sides of a negation that only one of the two has."""
    surplus = claim.negation_count - nearest.negation_count
    if not surplus:
        return None
    denier, other = (claim, nearest) if surplus > 0 else (nearest, claim)
    keys = [term.key for term in denier.terms]
    own_wording, other_wording = _wording([denier]), _wording([other])
    for place in range(1, len(keys) - 1):
        if denier.terms[place].kind == "negation":
            before, after = keys[max(place - 2, 0) : place], keys[place + 1 : place + 3]
            plain, denied = " ".join(before + after), " ".join([*before, keys[place], *after])
            if plain in other_wording and plain not in own_wording and denied not in other_wording:
                return complaint(denier.terms[place + 1], in_claim=surplus > 0)
    return None


def _changed_in_a_copy(alignment: Alignment) -> str | None:
    """The same, for a claim that joins several sentences or has several negations. It takes longer wording."""
    claim = alignment.claim
    for deniers, others in (([claim], alignment.focus), (alignment.focus, [claim])):
        if negations := [(r, place) for r in deniers if r.negations for place in _negation_places(r)]:
            own_wording, other_wording = _wording(deniers), _wording(others)
            for reading, place in negations:
                keys = [term.key for term in reading.terms[place - 2 : place + 4]]
                plain, denied = " ".join(keys[:2] + keys[3:]), " ".join(keys)
                is_changed = plain in other_wording and plain not in own_wording and denied not in other_wording
                if is_changed and not _is_only_moved(reading, place, others[0]):
                    return complaint(reading.terms[place + 1], in_claim=reading is claim)
    return None


def _is_only_moved(reading: Reading, place: int, other: Reading) -> bool:
    """As from "no homes would be demolished" to "homes would not be demolished"."""
    following = next((term.key for term in reading.terms[place:] if term.is_content), "")
    is_balanced = reading.negation_count == other.negation_count
    return is_balanced and any(there in other.negated for there in other.places.get(following, ()))


def _negation_places(reading: Reading) -> list[int]:
    return [place for place in range(2, len(reading.terms) - 2) if reading.terms[place].kind == "negation"]


def _wording(readings: list[Reading]) -> str:
    return "\n".join(" ".join([term.key for term in reading.terms]) for reading in readings)
