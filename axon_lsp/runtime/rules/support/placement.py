"""Catches a name that the chunk has, but in another matter: it ties the claim's other words to a different name."""

from itertools import takewhile

from axon_lsp.runtime.rules.support.alignment import (
    Alignment,
    Spot,
    keys_of_name,
    listed_together,
    name_at,
    same_column,
    term_at,
)
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.terms import Term
from axon_lsp.runtime.rules.support.vocabulary import CALENDAR, CATEGORIES, LIGHT, PRONOUNS

_PLACING = frozenset(["in", "at", "from", "near", "into", "across", "aboard"])
"""A name after one of these says where something happens, and so is no rival to who does it."""
_BEING = frozenset(["is", "are", "was", "were", "be", "been"])
_CLEARLY_BETTER = 1.3
_MARGIN = 0.2
_LEAST_COPIED = 4
_LONGEST_NAME = 4


def other_name(alignment: Alignment, place: int, own: list[Spot]) -> Spot | None:
    """`own` are the chunk's uses of the claim's word at `place`."""
    claim = alignment.claim
    if claim.terms[place].is_implied or not _is_a_name(alignment, (claim, place)):
        return None
    claimed_name = keys_of_name((claim, place))
    rivals = [
        spot
        for spot in alignment.particulars
        if term_at(spot).key not in claim.places
        and _is_a_name(alignment, spot)
        and (keys_of_name(spot) - claimed_name).isdisjoint(claim.places)
        and not any(listed_together(spot, ours) for ours in own)
        and not is_denied_instead(alignment, own, spot)
    ]
    tests = (_does_the_deed, _is_in_parallel, _is_in_a_better_row, _is_better_tied)
    return next((rival for wins in tests for rival in rivals if wins(alignment, place, own, rival)), None)


def exchanged_in_a_copy(alignment: Alignment) -> str | None:
    """For a claim that repeats a sentence but for a name or number, taken from elsewhere in the chunk."""
    nearest = alignment.focus[0]
    ours, theirs = (
        [term for term in reading.terms if not term.is_implied and term.key not in PRONOUNS]
        for reading in (alignment.claim, nearest)
    )
    before = _common_start(ours, theirs)
    after = _common_start(ours[before:][::-1], theirs[before:][::-1])
    ours, theirs = ours[before : len(ours) - after], theirs[before : len(theirs) - after]
    if not before or before + after < _LEAST_COPIED or max(len(ours), len(theirs)) > _LONGEST_NAME:
        return None
    implied = {term.key for term in nearest.terms if term.is_implied}
    added = [
        term for term in _details_only_in(ours, theirs) if term.key in alignment.page.keys and term.key not in implied
    ]
    dropped = _details_only_in(theirs, ours)
    return f"has {dropped[0].quoted} where the claim has {added[0].quoted}" if added and dropped else None


def _common_start(ours: list[Term], theirs: list[Term]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0].key == pair[1].key, zip(ours, theirs, strict=False)))


def _details_only_in(run: list[Term], other: list[Term]) -> list[Term]:
    """A number with no unit is the same as that number with any."""
    keys = {term.key for term in other} | {term.quantity.figure for term in other if term.quantity}
    details = (term for term in run if term.written[0].isupper() or term.quantity)
    return [term for term in details if term.key not in keys and not (term.quantity and term.quantity.figure in keys)]


def is_denied_instead(alignment: Alignment, own: list[Spot], rival: Spot) -> bool:
    """What the chunk denies is no rival to what it and the claim affirm."""
    is_affirmed = not alignment.claim.negations and any(there not in reading.negated for reading, there in own)
    return is_affirmed and rival[1] in rival[0].negated


def _does_the_deed(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    """Whether the rival does, in the chunk, what the claim's name does. Either may be in the passive."""
    claimed = alignment.claim, place
    deed = _deed(claimed)
    if deed is None or _deed(rival) != deed:
        return False
    if any(_deed(spot) == deed or (_leads(spot) and _is_active(spot[0], deed)) for spot in own):
        return False
    if deed not in LIGHT and all(_introducer(spot) == "by" for spot in (claimed, rival, *own)):
        return True
    theirs = _claimed_beside(alignment, rival) | {term.key for term in _relative_clause(rival)}
    return len(alignment.company(place, rival)) > 1 and all(_claimed_beside(alignment, spot) <= theirs for spot in own)


def _is_in_parallel(alignment: Alignment, _place: int, own: list[Spot], rival: Spot) -> bool:
    """For "A took 860 patients, and B took 415": whether the claim's other words come from the rival's clause."""
    spot = own[0]
    if len(own) > 1 or rival[0] is not spot[0] or _introducer(spot) != _introducer(rival):
        return False
    ours = _claimed_beside(alignment, spot)
    is_apart = spot[0].clauses[spot[1]] != spot[0].clauses[rival[1]]
    return is_apart and bool(ours) and ours != _beside(spot) and ours < _claimed_beside(alignment, rival)


def _is_in_a_better_row(alignment: Alignment, _place: int, own: list[Spot], rival: Spot) -> bool:
    def claimed(cell: Spot) -> set[str]:
        return (cell[0].places.keys() & alignment.claim.places.keys()) - keys_of_name(cell)

    return len(own) == 1 and same_column(own[0], rival) and claimed(own[0]) < claimed(rival)


def _is_better_tied(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    claim = alignment.claim
    own_fit = max(alignment.fit(place, spot) for spot in own)
    if alignment.fit(place, rival) <= own_fit * _CLEARLY_BETTER + _MARGIN:
        return False
    is_stranger = not own_fit and not any(term.kind == "name" and term.key in claim.places for term in rival[0].terms)
    if not (is_stranger or _is_spoken_of_as_claimed(claim, rival)) or alignment.belongs_elsewhere(place, own, rival):
        return False
    # The frame of a name of several words holds its other words too.
    own_frame = max(alignment.frame(place, spot) for spot in own) - len(name_at((claim, place))) + 1
    if own_frame > alignment.frame(place, rival) + 1:
        return False
    if claim.negations_around(place) and any(there in reading.denied_afterwards for reading, there in own):
        return False
    ours, theirs = _introducer((claim, place)), _introducer(rival)
    if beside := [spot for spot in own if spot[0] is rival[0]]:
        is_unlike = theirs in _PLACING and ours not in _PLACING
        is_unlike |= claim.terms[place].key in alignment.page.topic and name_at((claim, place))[-1].key in CATEGORIES
        return not is_unlike and not any(map(_leads, beside))
    # Any sentence may be about the page's topic without naming it.
    takes_its_place = bool(ours) and ours == theirs and all(_introducer(spot) != ours for spot in own)
    topic = alignment.page.topic
    return term_at(rival).key not in topic and (takes_its_place or claim.terms[place].key not in topic)


def _is_a_name(alignment: Alignment, spot: Spot) -> bool:
    """A sentence's first capital proves nothing by itself."""
    term = term_at(spot)
    if not term.is_capitalised or term.key in CALENDAR:
        return False
    return term.kind == "name" or not keys_of_name(spot).isdisjoint(alignment.page.names)


def _beside(spot: Spot) -> set[str]:
    """The words that share a clause with the name."""
    return {term.key for term in spot[0].clause_at(spot[1]) if term.is_content} - keys_of_name(spot)


def _claimed_beside(alignment: Alignment, spot: Spot) -> set[str]:
    return _beside(spot) & alignment.claim.places.keys()


def _is_spoken_of_as_claimed(claim: Reading, spot: Spot) -> bool:
    """Whether the name's clause, or a relative clause that follows it, has a word of the claim."""
    return any(term.key in claim.places for term in (*spot[0].clause_at(spot[1]), *_relative_clause(spot)))


def _relative_clause(spot: Spot) -> list[Term]:
    reading, there = spot
    after = next((at for at in range(there, len(reading.terms)) if not reading.terms[at].is_capitalised), there)
    has_one = [term.key for term in reading.terms[after : after + 2]] == [",", "who"]
    return reading.clause_at(after + 1) if has_one else []


def _introducer(spot: Spot) -> str:
    """The word before the name, or nothing if the name opens its clause."""
    reading, there = spot
    before = next((term for term in reversed(reading.terms[:there]) if not term.is_capitalised), None)
    return "" if before is None or before.kind == "break" else before.key


def _leads(spot: Spot) -> bool:
    """Whether it is the sentence's subject, which carries over to all its clauses."""
    reading, there = spot
    before = [term.key for term in reading.terms[:there] if not term.is_implied and not term.is_capitalised]
    return not before or (len(before) <= 3 and before[-1] == "of")


def _is_active(reading: Reading, verb: str) -> bool:
    following = (term.key for there in reading.places.get(verb, ()) for term in reading.terms[there + 1 : there + 2])
    return verb in reading.places and "by" not in following


def _deed(spot: Spot) -> str | None:
    """The word before "by" and the name, or else the first content word after a name that opens its clause."""
    clause, name = spot[0].clause_at(spot[1]), name_at(spot)
    start = clause.index(name[0])
    before, after = clause[:start], clause[start + len(name) :]
    if len(before) > 1 and before[-1].key == "by":
        return before[-2].key if before[-2].is_content else None
    if not after and (relative := _relative_clause(spot)):
        after = relative[1:]
    elif any(term.kind != "break" for term in before):
        return None
    verb = next((at for at, term in enumerate(after) if term.kind != "function"), None)
    if verb is None or not after[verb].is_content or any(term.key in _BEING for term in after[:verb]):
        return None
    return after[verb].key
