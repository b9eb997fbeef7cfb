"""Checks that a claim puts the chunk's names, and its words for particular things, in the chunk's roles."""

from itertools import pairwise

from axon_lsp.runtime.rules.support.alignment import (
    NEAR_COPY,
    Alignment,
    Spot,
    instead,
    listed_together,
    name_at,
    neighbours,
    same_column,
    term_at,
)
from axon_lsp.runtime.rules.support.placement import is_denied_instead, other_name
from axon_lsp.runtime.rules.support.reading import Reading
from axon_lsp.runtime.rules.support.reversal import is_passive
from axon_lsp.runtime.rules.support.terms import PARTICULAR, Term
from axon_lsp.runtime.rules.support.vocabulary import CALENDAR, CATEGORIES

_SURE_FRAME = 4
_BEFORE_A_VERB = frozenset(["can", "could", "may", "might", "must", "should", "will", "would"])
_PREPOSITIONS = ("on", "in", "at", "from", "with", "by")


def name_conflict(alignment: Alignment, place: int) -> str | None:
    term = alignment.claim.terms[place]
    if own := alignment.occurrences(term):
        rival = _misplaced(alignment, place, own) or other_name(alignment, place, own)
    elif alignment.is_mentioned(term):
        return None
    else:
        rival = _replaced(alignment, place)
        if not rival and not term.is_implied and (term.kind == "name" or _displaces_a_name(alignment, term)):
            return f"does not mention {term.quoted}"
    return instead(rival, term) if rival else None


def _replaced(alignment: Alignment, place: int) -> Spot | None:
    """What the chunk has in the place of a word that it never uses."""
    claim, nearest = alignment.claim, alignment.focus[0]
    term = claim.terms[place]
    is_near_copy = alignment.new_words <= NEAR_COPY
    is_a_verb = place > 0 and claim.terms[place - 1].key in _BEFORE_A_VERB and _is_common(claim, term)
    for rival in alignment.particulars if term.kind in PARTICULAR else _counted(nearest):
        other = term_at(rival)
        is_dropped = other.key not in claim.places
        if not (is_near_copy or term.kind == "name" or (other.kind == "name" and rival[0] is nearest)):
            continue
        if term.kind != "name" and not alignment.is_retold(rival[0]):
            continue
        if not term.is_capitalised and term.kind != "name" and _is_only_before(claim, other.key, place):
            # The claim has kept the rival and added a word, as in "the ferry sails from" for "the ferry from".
            continue
        needed = (1 if is_dropped else 1.5) if rival[0] is nearest else 2
        if not term.is_implied and alignment.frame(place, rival) >= needed:
            return rival
        if is_a_verb:
            continue
        if other.is_implied and rival[0].is_row:
            # A column's title is not the subject of its row.
            continue
        if other.is_capitalised and (term.is_definite or (_is_common(claim, term) and len(name_at(rival)) > 1)):
            continue
        is_only_change = alignment.new_words == 1 and not term.is_implied and _is_topic(rival)
        if is_dropped and rival[0] is nearest and is_near_copy and (is_only_change or _same_role(claim, place, rival)):
            return rival
    if (
        alignment.new_words == 1
        and term.kind == "specific"
        and not (term.is_implied or is_a_verb)
        and _could_be_a_name(term)
    ):
        # A page names its subject once, and the sentences that follow are about it.
        opening = alignment.page.readings[0]
        if opening.terms[0].kind in PARTICULAR and opening.terms[0].key not in claim.places:
            return opening, 0
    return None


def _is_common(claim: Reading, term: Term) -> bool:
    """In a claim that is all in lower case, a word may be a name all the same."""
    return term.written.islower() and not all(word.written == word.written.lower() for word in claim.terms)


def _is_only_before(claim: Reading, key: str, place: int) -> bool:
    return key in claim.places and len(claim.places[key]) == 1 and claim.places[key][0] < place


def subject_conflict(alignment: Alignment) -> str | None:
    """For a subject that is an everyday word: "employees" for "contractors", "checking" for "savings"."""
    claim, nearest = alignment.claim, alignment.focus[0]
    place, there = _first_stated(claim), _first_stated(nearest)
    term, rival = claim.terms[place], (nearest, there)
    if term.kind != "general" or not term_at(rival).is_content or term.key in nearest.places:
        return None
    shared = alignment.side(place, rival, 1)
    if term_at(rival).key in claim.places or shared < 1:
        return None
    is_other_subject = any(spot[1] == _first_stated(spot[0]) for spot in alignment.occurrences(term))
    head = claim.terms[place + 1]
    is_modifier = head.is_content and not term.written.endswith("s") and not head.written.endswith(("s", "ed"))
    return instead(rival, term) if is_other_subject or (is_modifier and shared >= 2) else None


def _first_stated(reading: Reading) -> int:
    return next((place for place, term in enumerate(reading.terms) if not term.is_implied), 0)


def _could_be_a_name(term: Term) -> bool:
    return not term.written.endswith(("ing", "ly", "s", "tion", "ment", "able", "ive"))


def _misplaced(alignment: Alignment, place: int, own: list[Spot]) -> Spot | None:
    """What the chunk has in the place of a word that it uses only of something else."""
    claim, nearest = alignment.claim, alignment.focus[0]
    term = claim.terms[place]
    own_frame = max([alignment.frame(place, spot) for spot in own])
    if own_frame >= _SURE_FRAME:
        return None
    candidates = alignment.particulars if term.kind in PARTICULAR else _counted(nearest)
    is_in_nearest = term.key in nearest.places
    rivals = [
        spot
        for spot in candidates
        if (spot[0] is nearest or not is_in_nearest or term.is_capitalised) and term_at(spot).key != term.key
    ]
    are_subjects = any(_is_subject(spot) for spot in own)
    for rival in rivals:
        other = term_at(rival)
        is_dropped = other.key not in claim.places
        are_names = term.is_capitalised and other.is_capitalised
        if are_subjects and is_dropped and _is_subject(rival):
            wins = alignment.fit(place, rival) > max(alignment.fit(place, spot) for spot in own) * 1.3 + 0.2
        else:
            wins = False
        if not wins and is_dropped and rival[0] is nearest and term.key not in nearest.places:
            wins = (are_names or alignment.new_words <= 1) and _same_role(claim, place, rival)
            wins = wins or any(same_column(spot, rival) for spot in own)
            wins = wins or (are_names and _takes_its_neighbour(alignment, place, own, rival))
        if not wins and not term.is_implied and (are_names or alignment.new_words <= NEAR_COPY):
            if any(_continues(spot, rival) for spot in own) and alignment.side(place, rival, 1) <= own_frame:
                continue
            needed = max(own_frame + 1, 1.5) if are_names or is_dropped else max(own_frame + 2, 2.5)
            wins = alignment.frame(place, rival) >= needed and not any(
                _skips(alignment, place, spot, rival) for spot in own
            )
        if wins and _is_swap(alignment, place, own, rival):
            return rival
    return None


def _continues(own: Spot, rival: Spot) -> bool:
    """In "use these drops daily, and those when needed", the second choice shares the words before the first."""
    reading, there = own
    return (
        reading is rival[0]
        and there > rival[1]
        and reading.terms[there - 1].key in ("and", "or")
        and not _is_topic(rival)
    )


def _takes_its_neighbour(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    """As "the plant in Leeds" does from "the Swindon plant", where the chunk has Leeds only in another matter."""
    taken = neighbours((alignment.claim, place)) & neighbours(rival)
    companies = [alignment.company(place, spot) for spot in own]
    return bool(taken) and all(len(company) <= 1 and taken.isdisjoint(company) for company in companies)


def _is_swap(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    claim = alignment.claim
    if any(listed_together(rival, spot) or _describes(rival, spot) for spot in own):
        return False
    if _are_unlike(alignment, place, own, rival) or is_denied_instead(alignment, own, rival):
        return False
    if _refers_back(alignment, place, rival) or alignment.belongs_elsewhere(place, own, rival):
        return False
    if claim.negations_around(place) and any(there in reading.denied_afterwards for reading, there in own):
        return False
    if place and term_at(rival).key in claim.places and _is_agent(rival, claim) and not is_passive(claim):
        return False
    if not alignment.is_retold(rival[0]) and alignment.frame(place, rival) < 2:
        return False
    # In "dizziness was reported by 6% and headache by 4%", the figure tells which clause the claim retells.
    ours = _figures((claim, place))
    return not (ours and ours.isdisjoint(_figures(rival)) and any(ours == _figures(spot) for spot in own))


def _are_unlike(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    """Whether one could not be written in the other's place, so that sharing a position is chance."""
    term, other, page = alignment.claim.terms[place], term_at(rival), alignment.page
    if (other.key in CALENDAR) != (term.key in CALENDAR):
        return other.key in CALENDAR or any(spot[0] is rival[0] for spot in own)
    if term.is_definite and other.is_capitalised:
        return True
    if other.is_definite and term.is_capitalised:
        return True
    is_kept = len(alignment.claim.places.get(other.key, ())) >= len(rival[0].places[other.key])
    if is_kept and term.key in page.topic and term.key not in rival[0].places:
        return True
    if other.key in page.names and not (other.is_implied and term.key in page.title):
        return False
    if other.is_implied:
        heads_a_part = term.key in page.headings or any(term_at(spot).is_implied for spot in own)
        return term.key in page.title or not heads_a_part
    after = rival[0].terms[rival[1] + 1 : rival[1] + 2]
    is_common = not other.is_capitalised or any(word.kind == "specific" and not word.is_capitalised for word in after)
    return is_common and term.key in page.topic and term.key in page.names


def _refers_back(alignment: Alignment, place: int, rival: Spot) -> bool:
    """Whether the rival is only a word such as "the planet" for what the chunk opened with."""
    other, key = term_at(rival), alignment.claim.terms[place].key
    if other.key not in CATEGORIES or other.is_capitalised or key in CATEGORIES:
        return False
    return key in alignment.page.topic


def _describes(rival: Spot, own: Spot) -> bool:
    """As "village" does in "the village of Norbeck"."""
    reading, there = rival
    return own == (reading, there + 2) and reading.terms[there + 1].key == "of" and not term_at(rival).is_capitalised


def _figures(spot: Spot) -> set[str]:
    """The amounts in a place's clause."""
    return {term.key for term in spot[0].clause_at(spot[1]) if term.quantity}


def _counted(reading: Reading) -> list[Spot]:
    """What a sentence counts. "Twice" is read as "2 times", which says nothing of what."""
    places = (place + 1 for place in reading.amounts if reading.is_counted(place + 1))
    return [(reading, there) for there in places if reading.terms[there].written != "times"]


def _skips(alignment: Alignment, place: int, own: Spot, rival: Spot) -> bool:
    """Whether the claim only leaves out the words from its own choice to the rival: "Li[, the wife of Chen,] won"."""
    reading = own[0]
    if reading is not rival[0] or own[1] > rival[1] or _is_subject(rival):
        return False
    if place == 0:
        return _is_subject(own)
    is_one_clause = reading.clauses[own[1]] == reading.clauses[rival[1]]
    return is_one_clause and alignment.side(place, own, -1) >= 1 and not alignment.side(place, rival, -1)


def _displaces_a_name(alignment: Alignment, term: Term) -> bool:
    """A first word's capital proves nothing. It is taken for a name if the claim drops one of the chunk's."""
    if term.kind != "specific" or not term.is_capitalised or not _could_be_a_name(term):
        return False
    return any(other.kind == "name" and other.key not in alignment.claim.places for other in alignment.focus[0].terms)


def _introducer(reading: Reading, place: int) -> Term | None:
    """The term before the name that `place` is part of."""
    while place and reading.terms[place].is_capitalised and reading.terms[place - 1].is_capitalised:
        place -= 1
    before = reading.terms[place - 1] if place else None
    return None if before is None or before.key in ("|", ".") else before


def _is_topic(spot: Spot) -> bool:
    return _introducer(*spot) is None


def _is_subject(spot: Spot) -> bool:
    before = _introducer(*spot)
    if before is None or before.kind != "break" or term_at(spot).kind != "name":
        return before is None
    reading, there = spot
    after = next((term for term in reading.terms[there : there + 5] if not term.is_capitalised), before)
    return after.kind != "break"


def _same_role(claim: Reading, place: int, rival: Spot) -> bool:
    ours, theirs = _introducer(claim, place), _introducer(*rival)
    if ours is None:
        return theirs is None or _is_agent(rival, claim)
    if theirs is None:
        return _is_agent((claim, place), rival[0])
    if ours.key != theirs.key or ours.kind == "break":
        return False
    return ours.key in _PREPOSITIONS or "name" in (claim.terms[place].kind, term_at(rival).kind)


def _is_agent(spot: Spot, active: Reading) -> bool:
    """Whether a name follows "by" and a verb that the other sentence has, and so stands for that one's subject."""
    reading, there = spot
    before = reading.terms[max(there - 4, 0) : there]
    return any(word.key == "by" and verb.key in active.places for verb, word in pairwise(before))
