"""A name that the evidence has, but not in this place: it says this of another name."""

import re
from operator import attrgetter

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, names_one_thing
from axon_lsp.runtime.rules.support.vetoes.rivalry import Contest, differs, rival_of, slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_NAMES = attrgetter("names")
_FROM_OR_TO = re.compile(r"\b(?:(?P<origin>from|out of|leaves?|left)|to|into|towards?)(?: the)?$")
_MARGIN = 0.7
_LONGEST_GAP, _MOST_HOLDERS = 6, 5


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for name in () if _is_only_a_name(claim) else claim.names:
        # In a caption every word has a capital.
        words = claim.words[name.first : name.last] if name.first in alignment.statement.captions else ()
        if words and not any(word in CALENDAR or names_one_thing(word) for word in words):
            continue
        if claim.defines_an_acronym(name):
            continue
        if claim.sentence.header and name.kind == "word" and _is_a_plain_word(alignment, name):
            continue
        if conflict := _rival(alignment, name) or _swapped_roles(alignment, name):
            return conflict
    return None


def _is_only_a_name(claim: Wording) -> bool:
    """Such an item of a list says nothing of the name."""
    if claim.sentence.block.kind != "item" and claim.sentence.ending != ",":
        return False
    written = claim.written_terms
    return len(written) == 1 or (bool(written) and len(claim.clauses) == 1 and all(map(claim.is_capitalised, written)))


def _is_a_plain_word(alignment: Alignment, name: Term) -> bool:
    """Any cell opens with a capital, so the evidence's spelling tells "Range" from a name."""
    homes = (place.wording for place in alignment.index.postings.get(name.key, ())[:_MOST_HOLDERS])
    sites = ((home, term) for home in homes for term in home.terms)
    return any(
        term.key == name.key and term.kind == "word" and not wording.is_capitalised(term) for wording, term in sites
    )


def _rival(alignment: Alignment, name: Term) -> Conflict | None:
    own_keys, postings = alignment.known.intersection(name.parts), alignment.index.postings
    if not own_keys:
        return _rival_of_an_acronym(alignment, name)
    # "Pines" tells "Greywater Pines" from "Greywater Lake", and "Ana" alone may be "Ana Souza".
    rarest = min(own_keys, key=lambda key: (len(postings[key]), key)) if len(own_keys) > 1 else min(own_keys)
    others = [
        (place, other)
        for place in alignment.contenders
        for other in place.wording.names
        if rarest not in other.parts and _could_replace(alignment.claim, name, place.wording, other)
    ]
    if not others:
        return None
    contest = Contest(
        name,
        own_keys,
        _NAMES,
        is_same=lambda other: rarest == other.key or rarest in other.parts,
        competes=lambda other: other.kind == "name" and (other.key in CALENDAR) == (name.key in CALENDAR),
        margin=_MARGIN,
    )
    return rival_of(alignment, contest, others)


def _rival_of_an_acronym(alignment: Alignment, name: Term) -> Conflict | None:
    """The evidence has it only spelt out, so there is no place of its own to weigh against another's."""
    claim = alignment.claim
    if not alignment.places or not claim.is_in_capitals(name):
        return None
    place = alignment.places[0]
    wording = place.wording
    for other in () if claim.words[name.first] in wording.initials else wording.names:
        if wording.is_in_capitals(other) and other.key not in claim.keys and slot_fit(claim, name, wording, other) >= 2:
            return differs(claim, name, place, other)
    return None


def _could_replace(claim: Wording, name: Term, wording: Wording, other: Term) -> bool:
    # "NASA's Glenn Research Center" has the evidence's "GRC" too.
    if _abbreviates(claim, name, wording, other) or wording.words[other.first] in claim.initials:
        return False
    fit, is_a_date = slot_fit(claim, name, wording, other), name.key in CALENDAR
    if claim.is_capitalised(name) != wording.is_capitalised(other) or is_a_date != (other.key in CALENDAR):
        return fit >= 3
    if fit or is_a_date or claim.sentence.header:
        return True
    labels = [each.key for each in wording.clause_terms(other.clause) if each.kind == "label"]
    role = _role(claim, name)
    return not claim.keys.isdisjoint(labels) or (role is not None and role == _role(wording, other))


def one_abbreviates_the_other(claim: Wording, name: Term, wording: Wording, other: Term) -> bool:
    return _abbreviates(claim, name, wording, other) or _abbreviates(wording, other, claim, name)


def _abbreviates(wording: Wording, short: Term, other: Wording, long: Term) -> bool:
    word = wording.words[short.first]
    # It may be defined a few words on: "Wide Area Network service (WANS)".
    later = other.names if word in other.words[long.last : long.last + _LONGEST_GAP] else ()
    is_defined = any(name.key == short.key and other.defines_an_acronym(name) for name in later)
    return is_defined or word == other.initials_of(long)


def _role(wording: Wording, name: Term) -> tuple[str, bool] | None:
    """The verb that the name goes with, and whether it acts: true for Lee in "Lee wrote" and "written by Lee".

    "From" and "to" are a pair of roles too.
    """
    lead = " ".join(wording.words[max(0, name.first - 3) : name.first])
    if way := _FROM_OR_TO.search(lead):
        return "from", bool(way["origin"])
    if wording.words[name.last : name.last + 2] == [",", "who"] and (verbs := wording.clause_terms(name.clause + 2)):
        return verbs[0].key, wording.words[verbs[0].last : verbs[0].last + 1] != ["by"]
    beside = [term for term in wording.terms if term.kind == "word" and term.clause == name.clause]
    start, _ = wording.extent_of(name)
    if before := [term for term in beside if term.last <= start]:
        between = [word for word in wording.words[before[-1].last : start] if word not in ("the", "a", "an")]
        return (before[-1].key, bool(between)) if between in ([], ["by"]) else None
    verb = next((term for term in beside if term.first >= name.last), None)
    return (verb.key, wording.words[verb.last : verb.last + 1] != ["by"]) if verb else None


def _swapped_roles(alignment: Alignment, name: Term) -> Conflict | None:
    claim = alignment.claim
    if len(claim.names) < 2 or not alignment.places or not (role := _role(claim, name)):
        return None
    place = alignment.places[0]
    roles = {each: _role(place.wording, each) for each in place.wording.names if each.key in claim.keys}
    own = {found for each, found in roles.items() if each.key == name.key}
    other = next((each for each, found in roles.items() if found == role), None)
    # In "converts CSV to JSON" only one of the two has a word for its role.
    has_no_other = (
        role[0] == "from" and other and all(_role(claim, it) != role for it in claim.names if it.key == other.key)
    )
    is_swapped = own and role not in own and ((role[0], not role[1]) in own or has_no_other)
    return differs(claim, name, place, other) if other and is_swapped else None
