"""Whether the evidence says of another number or name what the claim says of its own."""

from collections.abc import Callable, Iterator, Mapping, Set
from math import inf
from typing import NamedTuple

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.context import opens_with_a_pronoun, subject_words
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.wording import Term, Wording

# How surely a word is said of a term. It starts at 1 beside the term, and is multiplied on the way out.
_PER_WORD, _PER_CLAUSE = 0.8, 0.4
_UNSAID = 0.7
"""For the subject that a sentence leaves unsaid."""
_FARTHEST = 30

_LEAST_WEIGHT = 0.5
_LEAST_COVER = 0.3
_BENEFIT_OF_THE_DOUBT = 3.5
"""One word that goes with the claim's own term outweighs this many that go with its rival."""
_EXACT_MARGIN = 0.3
"""For a rival in the same slot that has every word of the claim."""
_NOISE = 0.1
_PER_SLOT_WORD = 0.2
_MOST_SITES = 12
_RUN_ON = 20
"""A sentence of so many terms has much of any claim near each of them, so only a slot tells."""
_NO_SLOT = frozenset((",", "and", "or", "(", ")", "|", "-", "/"))
_UNSLOTTED = frozenset(("", "a", "an", "the", "not", "no", "neither"))


_Site = tuple[Term, Mapping[str, float]]
"""With its surroundings."""


class Contest(NamedTuple):
    term: Term
    own_keys: set[str]
    """Those of the whole name, which say nothing of where it belongs."""
    sites: Callable[[Wording], list[Term]]
    """The terms of its sort in a sentence."""
    is_same: Callable[[Term], bool]
    competes: Callable[[Term], bool]
    """Tells the terms that divide a sentence between them, as the prices do in "€55 online and €80 at the desk"."""
    margin: float
    """By how much a rival must lead."""


def rival_of(alignment: Alignment, contest: Contest, others: list[tuple[Place, Term]]) -> Conflict | None:
    """Names one of `others` that has more of the claim's surroundings than the claim's own term has anywhere."""
    claim, statement, term = alignment.claim, alignment.statement, contest.term
    rivals = [(place, each) for place, each in others[:_MOST_SITES] if not _is_retold(claim, contest, place, each)]
    if not rivals:
        return None
    nearness, own_keys = _closeness(claim, term, contest), contest.own_keys | _whole_phrase(alignment, term)
    worth = {
        key: statement.weights.get(key, 1) * max(_LEAST_WEIGHT, nearness.get(key, _UNSAID))
        for key in sorted(alignment.index.known((claim.keys | statement.context) - own_keys))
    }
    for place, rival in rivals:
        wording, theirs = place.wording, _surroundings(place, rival, contest)
        if sum([worth[key] for key in worth if key in theirs]) <= _LEAST_COVER * sum(worth.values()):
            continue
        slot = slot_fit(claim, term, wording, rival)
        margin = _EXACT_MARGIN if slot >= 2 and worth.keys() <= theirs.keys() else contest.margin
        subject = set() if opens_with_a_pronoun(place.sentence) else {wording.terms[0].key}
        for home, site in _own_sites(alignment, contest):
            # A word that both have does not speak for the claim's own term, nor does the subject that they share.
            undivided = subject if home is place else theirs.keys()
            ours = _surroundings(home, site, contest)
            own_slot = slot_fit(claim, term, home.wording, site) if site else 0
            if slot - own_slot < 2 and (len(wording.terms) >= _RUN_ON or _has_more(worth, ours, theirs)):
                break
            lead = _lead(worth, theirs, ours, undivided)
            if site is None:
                # A name that the sentence leaves unsaid can be its subject, but cannot take a slot that another fills.
                lead = inf if slot >= 2 else lead
            elif home is not place or not (_is_bare(wording, rival) or _is_bare(wording, site)):
                lead += _PER_SLOT_WORD * (slot - own_slot)
                if home is place and _is_the_other_half(wording, (site, ours), (rival, theirs), worth.keys()):
                    lead = inf
            if lead < margin:
                break
        else:
            return differs(claim, term, place, rival)
    return None


def _whole_phrase(alignment: Alignment, term: Term) -> set[str]:
    """The keys of a date that the evidence has whole. Its parts then say nothing of where it belongs."""
    keys = alignment.claim.keys_within(*alignment.claim.extent_of(term))
    homes = (place.wording for place in alignment.places if len(keys) > 1 and keys <= place.keys)
    phrases = (home.keys_within(*home.extent_of(site)) for home in homes for site in home.terms if site.key == term.key)
    return keys if any(map(keys.issubset, phrases)) else set()


def _has_more(worth: Mapping[str, float], ours: Mapping[str, float], theirs: Mapping[str, float]) -> bool:
    """Whether more of the claim is around its own term than around the rival, or lies nearer to it."""
    reach = sum(value * ((key in ours) - (key in theirs)) for key, value in worth.items())
    nearness = sum(value * (ours.get(key, 0) - theirs.get(key, 0)) for key, value in worth.items())
    return max(reach, nearness) > _NOISE


def _is_the_other_half(wording: Wording, own: _Site, rival: _Site, claimed: Set[str]) -> bool:
    """Whether two clauses speak of two things, and the claim names only the rival's: "Solo has 2 and Team has 8"."""

    def peculiar(one: _Site, other: _Site) -> set[str]:
        keys = {term.key for term in wording.clause_terms(one[0].clause) if not term.amount} - {one[0].key}
        keys -= {*one[0].parts, *(term.key for term in wording.clause_terms(other[0].clause))}
        return {key for key in keys if key not in claimed or other[1].get(key, 0) < _UNSAID}

    ours = peculiar(own, rival)
    return bool(ours) and claimed.isdisjoint(ours) and not claimed.isdisjoint(peculiar(rival, own))


def _is_bare(wording: Wording, term: Term) -> bool:
    """As the second amount of "€55 online and €80 at the desk", which shares the words before the first."""
    return term.clause > 0 and wording.clause_terms(term.clause)[0].first == term.first


def _is_retold(claim: Wording, contest: Contest, place: Place, rival: Term) -> bool:
    """Whether the claim has the rival too, in a slot that fits it as well, or with no name to have swapped it for."""
    is_unrivalled = not contest.term.amount and not any(map(contest.is_same, place.wording.terms))
    return any(
        is_unrivalled
        or slot_fit(claim, each, place.wording, rival) >= slot_fit(claim, contest.term, place.wording, rival)
        for each in contest.sites(claim)
        if (rival.key == each.key or rival.key in each.parts) and not _is_a_namesake(each, rival, contest)
    )


def _is_a_namesake(name: Term, rival: Term, contest: Contest) -> bool:
    """As "Chief David Cole" is of "Chief Ana Ruiz": they share a title, and no more."""
    return name is contest.term and len(set(rival.parts) - set(name.parts)) > 1


def differs(claim: Wording, term: Term, place: Place, other: Term) -> Conflict:
    return Conflict(place, f"has `{place.wording.shown(other)}` where the claim has `{claim.shown(term)}`")


def _lead(
    worth: Mapping[str, float], theirs: Mapping[str, float], ours: Mapping[str, float], undivided: Set[str]
) -> float:
    lead = 0.0
    for key, value in worth.items():
        gap = value * (theirs.get(key, 0) - ours.get(key, 0))
        if gap > _NOISE:
            lead += gap
        elif gap < -_NOISE and key not in undivided:
            lead += _BENEFIT_OF_THE_DOUBT * gap
    return lead


def _own_sites(alignment: Alignment, contest: Contest) -> Iterator[tuple[Place, Term | None]]:
    """Where the evidence has the term, nearest first. `None` stands for a sentence about it that does not say it."""
    for place in alignment.with_holders_of(contest.own_keys, alignment.claim.keys):
        if not contest.own_keys.isdisjoint(place.keys):
            wording = place.wording
            found = [*filter(contest.is_same, contest.sites(wording))] or [*filter(contest.is_same, wording.terms)]
            yield from ((place, each) for each in found[:_MOST_SITES])
        elif not contest.term.amount and not contest.own_keys.isdisjoint(place.context):
            yield place, None


def _surroundings(place: Place, site: Term | None, contest: Contest) -> dict[str, float]:
    near = _closeness(place.wording, site, contest) if site else dict.fromkeys(place.keys, _UNSAID)
    return dict.fromkeys(place.context, _UNSAID) | near


def _closeness(wording: Wording, site: Term, contest: Contest) -> dict[str, float]:
    """For each key of the sentence, from 0 to 1: how surely it is said of `site`."""
    terms = wording.terms
    start, end = wording.extent_of(site)
    before = [each for each in reversed(terms) if each.first < start + (each.kind == "label")]
    is_a_part = (start, end) != (site.first, site.last)
    found = dict.fromkeys(wording.keys_within(start, end) - {site.key}, 1.0) if is_a_part else {}
    for side in (before, [each for each in terms if each.first >= end]):
        # "...and €80 at the desk" has no words before its amount, and so shares those before the other one.
        is_bare = not side or side[0].clause != site.clause
        if is_bare:
            side = side[next((at for at, each in enumerate(side[:_FARTHEST]) if contest.competes(each)), 0) :]
        value, clause = 1.0, site.clause
        for each in side[:_FARTHEST]:
            if each.clause != clause:
                value, clause = value * _PER_CLAUSE, each.clause
            if value > found.get(each.key, 0):
                found[each.key] = value
            value = 1.0 if is_bare and contest.competes(each) else value * _PER_WORD
    if not site.clause or sum(each.clause == site.clause for each in before) < 2:
        # A clause with no more than a verb before the term shares the sentence's subject.
        subject = subject_words(wording.sentence)
        opens_with_it = subject[:1] == wording.sentence.words[:1]
        keys = (each.key for each in (before if opens_with_it else terms) if wording.words[each.first] in subject)
        found |= {key: max(_UNSAID, found.get(key, 0)) for key in keys}
    if wording.sentence.header:
        # A row's first cell names it, and every other cell speaks of that.
        found = dict.fromkeys(wording.keys, 1.0) if site.clause == terms[0].clause else found
        found |= {each.key: 1.0 for each in wording.clause_terms(terms[0].clause)}
    return found


def precede_the_same(ours: Wording, term: Term, theirs: Wording, site: Term) -> bool:
    following = ours.word_after(term)
    return following is not None and following == theirs.word_after(site)


def slot_fit(ours: Wording, term: Term, theirs: Wording, site: Term) -> int:
    """How many of the two words on each side are the same, a sentence's edge counting as one."""
    (before, after), (their_before, their_after) = term.slot or _slot(ours, term), site.slot or _slot(theirs, site)
    fit = 0
    if before[0] == their_before[0]:
        fit += (before[0] not in _NO_SLOT) + (before[1:2] == their_before[1:2] != [])
    if after[0] == their_after[0]:
        fit += (after[0] not in _NO_SLOT) + (after[1:2] == their_after[1:2] != [])
    return fit


def _slot(wording: Wording, term: Term) -> tuple[list[str], list[str]]:
    words, (first, last) = wording.words, wording.extent_of(term)
    before = [word[:5] for word in words[max(0, first - 4) : first] if word not in _UNSLOTTED][::-1]
    after = [word[:5] for word in words[last : last + 4] if word not in _UNSLOTTED]
    if last - first > term.last - term.first and before[:1] == ["on"]:
        # What happens "on 4 May 1921" happens "in 1921".
        before[0] = "in"
    term.slot = [*before, "."], [*after, "."]
    return term.slot
