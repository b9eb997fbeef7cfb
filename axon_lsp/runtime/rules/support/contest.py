"""Decides between two of a chunk's amounts, or two opposites, for one place in a claim."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Spot, listed_together, term_at
from axon_lsp.runtime.rules.support.terms import PARTICULAR


def better_placed(alignment: Alignment, place: int, own: list[Spot], rivals: list[Spot]) -> Spot | None:
    """The rival that the chunk ties to the claim's other words more closely than it ties the claim's own choice."""
    if not rivals:
        return None
    own_fit = max(alignment.fit(place, spot) for spot in own)
    own_frame = max(alignment.frame(place, spot) for spot in own)
    for rival in rivals:
        if any(listed_together(rival, spot) for spot in own) and alignment.side(place, rival, 1) < 1:
            continue
        if (by_column := _by_column(alignment, own, rival)) is not None:
            if by_column:
                return rival
            continue
        if _is_the_case_claimed(alignment, place, own, rival):
            return rival
        fit, frame = alignment.fit(place, rival), alignment.frame(place, rival)
        # Within one sentence, a small difference of fit is only word order.
        margin = 0.1 + (own_fit / 10 if any(spot[0] is rival[0] for spot in own) else 0)
        is_further = rival[0] is not alignment.focus[0] and any(spot[0] is alignment.focus[0] for spot in own)
        margin += 0.2 if is_further and not rival[0].is_row else 0
        wins = (fit > own_fit + margin and frame >= own_frame - 1) or (
            frame >= max(own_frame + 1, 1.5) and fit >= own_fit * 0.9
        )
        if not wins and all(spot[0] is not rival[0] for spot in own):
            wins = len(alignment.company(place, rival)) > 1 >= max(len(alignment.company(place, s)) for s in own)
        if (
            not wins
            or alignment.belongs_elsewhere(place, own, rival)
            or _is_only_reordered(alignment, place, own, rival)
        ):
            continue
        if not any(_is_about_the_claim(alignment, place, spot, rival) for spot in own):
            return rival
    return None


def _by_column(alignment: Alignment, own: list[Spot], rival: Spot) -> bool | None:
    """Between two cells of one row: whether only the rival's column is named in the claim. `None` for other places."""
    row = rival[0]
    cells = [spot for spot in own if spot[0] is row and row.clauses[spot[1]] != row.clauses[rival[1]]]
    if not row.is_row or not cells or len(cells) < len(own) or term_at(rival).key in alignment.claim.places:
        return None

    def named(cell: Spot) -> int:
        title = (term.key for term in row.clause_at(cell[1]) if term.is_content)
        telling = (key for key in title if key != term_at(cell).key and len(row.places[key]) == 1)
        return sum(key in alignment.claim.places for key in telling)

    return named(rival) > max(map(named, cells))


def _is_only_reordered(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    """Whether the claim has the rival's amount too, and the two fit better as they are than they would if swapped."""
    claim, theirs = alignment.claim, term_at(rival).quantity
    if not theirs or len(claim.places[claim.terms[place].key]) > 1:
        return False

    def match(here: int, spot: Spot) -> float:
        return alignment.fit(here, spot) + alignment.frame(here, spot) / 2

    return any(
        match(place, spot) + match(other, rival) >= match(place, rival) + match(other, spot)
        for other, amount in claim.amounts.items()
        if other != place and amount.equals(theirs)
        for spot in own
    )


def _is_the_case_claimed(alignment: Alignment, place: int, own: list[Spot], rival: Spot) -> bool:
    """In "€55 online and €80 at the airport", a claim about the airport takes the second amount."""
    (reading, here), there = own[0], rival[1]
    if len(own) > 1 or reading is not rival[0] or here > there or term_at(rival).key in alignment.claim.places:
        return False
    between = [term for term in reading.terms[here + 1 : there] if term.is_content]
    is_another_case = bool(between) and not any(term.key in alignment.claim.places for term in between)
    return is_another_case and _retells_the_later_clause(alignment, place, own[0], rival)


def _retells_the_later_clause(alignment: Alignment, place: int, earlier: Spot, later: Spot) -> bool:
    """Whether the claim has, beside `place`, every word that sets the later of two clauses apart."""
    claim, reading = alignment.claim, later[0]
    words = {term.key for term in reading.clause_at(later[1]) if term.is_content and not term.quantity}
    distinctive = words - {term.key for term in reading.clause_at(earlier[1])}
    return bool(distinctive) and all(key in claim.places and claim.closeness(place, key) >= 0.5 for key in distinctive)


def _is_about_the_claim(alignment: Alignment, place: int, own: Spot, rival: Spot) -> bool:
    """In "dizziness was reported by 6% and headache by 4%", the short clause borrows the wording of the long one."""
    if own[0] is not rival[0] or own[1] < rival[1]:
        return False
    if _retells_the_later_clause(alignment, place, rival, own):
        return True
    claimed, ours, theirs = (
        {term.key for term in reading.clause_at(there) if term.kind in PARTICULAR}
        for reading, there in ((alignment.claim, place), own, rival)
    )
    return bool(ours) and ours <= claimed and theirs.isdisjoint(claimed)
