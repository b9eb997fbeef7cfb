"""A number that the evidence lacks, gives another unit, rate or bound, or says of something else."""

from itertools import pairwise
from operator import attrgetter, itemgetter

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.amounts import Amount
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import key_set
from axon_lsp.runtime.rules.support.vetoes import counts
from axon_lsp.runtime.rules.support.vetoes.rivalry import Contest, differs, rival_of, slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_NUMBERS = attrgetter("numbers")
_MARGIN = 0.3
_RETOLD = 0.5
_STATES_AN_AMOUNT = frozenset("is are take takes last lasts save saves cost costs by exactly".split())
_PLAIN_CEILINGS = ("up to", "more than", "less than")
_ENDS = {"from": "floor", "to": "ceiling"}
_LEAVES_ROOM = frozenset("can may could limit maximum max most cap longest largest".split())
_STARTS, _JOINS_A_SPAN = key_set("start open"), frozenset(("to", "-", "through", "until"))
_MOST_HOLDERS = 50


def veto(alignment: Alignment) -> Conflict | None:
    for term in alignment.claim.numbers:
        conflict = term.amount and _conflict(alignment, term, term.amount)
        if conflict and not alignment.corrects_the_question(term):
            return conflict
    return None


def _conflict(alignment: Alignment, term: Term, amount: Amount) -> Conflict | None:
    claim = alignment.claim
    if counts.is_a_tally(claim, term):
        return counts.another_count(alignment, term) or counts.replaced_in_words(alignment, term)
    sites = _sites(alignment, term, amount)
    if not sites and amount.kind == "code" and f"v{claim.words[term.first]}" in alignment.index.vocabulary:
        return None
    if not sites or _has_another_unit(alignment, amount, sites):
        return _absence(alignment, term, amount)
    if not amount.is_loose and (conflict := _rival(alignment, term, amount, sites[0][1])):
        return conflict
    if conflict := counts.counts_another_thing(alignment, term, amount) or counts.replaced_in_words(alignment, term):
        return conflict
    place, stated = sites[0]
    if amount.rate and all(site.rate not in (None, amount.rate) for _, site in sites):
        return Conflict(place, f"gives `{claim.shown(term)}` per {stated.rate}, not per {amount.rate}")
    if _is_the_wrong_end(claim, term, sites):
        theirs, ours = ("from", "to") if stated.end_of_range == "floor" else ("to", "from")
        return Conflict(place, f"has `{theirs} {claim.shown(term)}` where the claim has `{ours} {claim.shown(term)}`")
    if _is_told_as_exact(claim, term, amount) and all(_is_up_to(*site) for site in sites):
        return Conflict(place, f"gives `{claim.shown(term)}` only as a ceiling")
    # What ends "after 5 tries" has `max_tries` of 5.
    if amount.is_bound_by_its_label and f"after {amount.figure}" in " ".join(place.sentence.words):
        return None
    if amount.bound and _is_reversed(alignment, amount, sites):
        return Conflict(place, f"gives `{amount.figure}` as a {stated.bound}, and the claim as a {amount.bound}")
    if amount.bound and not any(_allows(site, amount) for _, site in sites):
        return Conflict(place, f"does not give `{claim.shown(term)}` as a {amount.bound}")
    return None


def _has_another_unit(alignment: Alignment, amount: Amount, sites: list[tuple[Place, Amount]]) -> bool:
    """Whether the sentence retold has the figure in another unit, so that a bare one elsewhere is chance."""
    if not amount.unit or any(site.unit or place is alignment.places[0] for place, site in sites):
        return False
    return any(each.key == amount.figure for each in alignment.places[0].wording.numbers)


def _rival(alignment: Alignment, term: Term, amount: Amount, stated: Amount) -> Conflict | None:
    # A JSON number leaves its unit unsaid, so any amount could stand in its place.
    is_any = not amount.unit and bool(alignment.claim.sentence.passage.keys)

    def is_same(other: Term) -> bool:
        return other.amount is not None and amount.equals(other.amount)

    def competes(other: Term) -> bool:
        return other.amount is not None and (is_any or other.amount.kind in (amount.kind, stated.kind))

    others = [
        (place, each)
        for place in alignment.contenders
        for each in place.wording.numbers
        if competes(each) and not is_same(each) and not _ends_its_span(alignment.claim, term, place.wording, each)
    ]
    if not others:
        return None
    return rival_of(alignment, Contest(term, {term.key}, _NUMBERS, is_same, competes, _MARGIN), others)


def _ends_its_span(claim: Wording, day: Term, wording: Wording, other: Term) -> bool:
    """What runs "from 3 to 5 May" starts on 3 May, though the month stands by the 5."""
    if not day.amount or day.amount.kind != "day" or claim.keys.isdisjoint(_STARTS):
        return False
    gaps = (wording.words[own.last : other.first] for own in wording.numbers if own.key == day.key)
    return any(0 < len(gap) <= 2 and not _JOINS_A_SPAN.isdisjoint(gap) for gap in gaps)


def _sites(alignment: Alignment, term: Term, amount: Amount) -> list[tuple[Place, Amount]]:
    holders = alignment.index.postings.get(term.key, [])
    near = [place for place in alignment.places if term.key in place.keys]
    for places in (near + holders[:5] * bool(amount.bound), holders[:_MOST_HOLDERS]) if holders else ():
        if sites := [
            (place, each.amount)
            for place in places
            for each in place.wording.numbers
            if each.amount and amount.equals(each.amount)
        ]:
            return sites
    return []


def _is_the_wrong_end(claim: Wording, term: Term, sites: list[tuple[Place, Amount]]) -> bool:
    """As "it rose to $10" is, of "it rose from $10 to $15"."""
    word = claim.words[term.first - 1] if term.first else ""
    if word not in _ENDS:
        return False
    return all(
        "from" in place.sentence.words and stated.end_of_range not in (None, _ENDS[word]) for place, stated in sites
    )


def _is_told_as_exact(claim: Wording, term: Term, amount: Amount) -> bool:
    """As in "the wait is 40 minutes". "You can bring 2 bags" and "the limit is 2" leave room for less."""
    is_exact = claim.words[term.first - 1] in _STATES_AN_AMOUNT and not (amount.bound or amount.end_of_range)
    return is_exact and _LEAVES_ROOM.isdisjoint(claim.words)


def _is_up_to(place: Place, stated: Amount) -> bool:
    return stated.bound == "ceiling" and any(words in place.sentence.text for words in _PLAIN_CEILINGS)


def _is_reversed(alignment: Alignment, amount: Amount, sites: list[tuple[Place, Amount]]) -> bool:
    """Whether the sentence retold gives it only the other bound, so that a bare one elsewhere is chance."""
    bounds = {site.bound for place, site in sites if place is alignment.places[0]}
    return bool(bounds) and bounds.isdisjoint((None, amount.bound))


def _allows(stated: Amount, claimed: Amount) -> bool:
    """Of a bare "5 days", "within 5 days" is a fair retelling, and "more than 5 days" is not."""
    bound = stated.bound or stated.end_of_range
    return bound == claimed.bound or (bound is None and not claimed.is_strict)


def _absence(alignment: Alignment, term: Term, amount: Amount) -> Conflict | None:
    claim = alignment.claim
    rest = [each for each in claim.terms if each is not term]
    in_its_place = [
        (slot_fit(claim, term, place.wording, other) + 2 * (other.amount.kind == amount.kind), place, other)
        for place in alignment.places[:2]
        if not rest or alignment.share_in(place, rest) >= _RETOLD
        for other in place.wording.numbers
        if other.amount and (other.key == term.key or other.key not in claim.keys)
    ]
    fit, place, other = max(in_its_place, key=itemgetter(0)) if in_its_place else (0, None, None)
    if (amount.is_loose and fit < 3 + (amount.kind != "rank")) or _is_an_article(alignment, term):
        return counts.another_count(alignment, term) if amount.kind == "rank" else None
    if place and other and fit:
        return differs(claim, term, place, other)
    return Conflict(None, f"does not have `{claim.shown(term)}`")


def _is_an_article(alignment: Alignment, term: Term) -> bool:
    """As "one cup" is for "a cup"."""
    unit = alignment.claim.words[term.last - 1]
    pairs = (pair for place in alignment.places[:1] for pair in pairwise(place.sentence.words))
    return term.key == "1" and any(before in ("a", "an", "each", "per") and word == unit for before, word in pairs)
