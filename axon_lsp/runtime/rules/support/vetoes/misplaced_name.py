"""A name that the evidence has, but not in this place: it says this of another name."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import CALENDAR, LIGHT
from axon_lsp.runtime.rules.support.vetoes.rivalry import Contest, differs, rival_of, slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_NAME_MARGIN, _KIND_MARGIN = 0.7, 1.0
_LONGEST_CLAIM_OF_A_KIND = 12


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for name in claim.names:
        if name.first not in alignment.statement.captions and (conflict := _misplaced(alignment, name)):
            return conflict
    for modifier, noun in claim.compounds if len(claim.terms) <= _LONGEST_CLAIM_OF_A_KIND else ():
        if modifier.key not in LIGHT and (conflict := _wrong_kind(alignment, modifier, noun)):
            return conflict
    return None


def _misplaced(alignment: Alignment, name: Term) -> Conflict | None:
    claim, postings = alignment.claim, alignment.index.postings
    own_keys = {key for key in name.parts if key in postings}
    if not own_keys:
        return None
    # "Pines" tells "Greywater Pines" from "Greywater Lake", and "Ana" alone may be "Ana Souza".
    rarest = min(own_keys, key=lambda key: (len(postings[key]), key))
    is_a_date, role = name.key in CALENDAR, _role(claim, name)

    def could_replace(wording: Wording, other: Term) -> bool:
        fit = slot_fit(claim, name, wording, other)
        differs_in_case = other.first and claim.is_capitalised(name) != wording.is_capitalised(other)
        if differs_in_case or is_a_date != (other.key in CALENDAR):
            return fit >= 3
        if fit or is_a_date or claim.sentence.header:
            return True
        labels = [each.key for each in wording.terms if each.kind == "label" and each.clause == other.clause]
        return not claim.keys.isdisjoint(labels) or (role is not None and role == _role(wording, other))

    contest = Contest(
        name,
        own_keys,
        sites=lambda wording: wording.names,
        is_same=lambda other: rarest == other.key or rarest in other.parts,
        competes=lambda other: (
            other.kind == "name" and other.key not in own_keys and (other.key in CALENDAR) == is_a_date
        ),
        could_replace=could_replace,
        margin=_NAME_MARGIN,
    )
    return rival_of(alignment, contest) or (role and _swapped_roles(alignment, name, role))


def _wrong_kind(alignment: Alignment, modifier: Term, noun: Term) -> Conflict | None:
    """As "standard shipping" for "express shipping", when the evidence speaks of both."""
    holders = [place for place in alignment.contenders if noun.key in place.keys]
    if not holders or (len(holders) == 1 and modifier.key in holders[0].keys and len(holders[0].wording.clauses) == 1):
        return None
    # Only a contender can have the rival, and it is a word that the claim lacks.
    keys = alignment.claim.keys
    if all(each.key in keys for place in holders for each in place.wording.modifiers(noun.key)):
        return None
    kinds = {
        each.key for place in alignment.places if noun.key in place.keys for each in place.wording.modifiers(noun.key)
    }
    if modifier.key not in kinds:
        return None
    contest = Contest(
        modifier,
        {modifier.key},
        sites=lambda wording: wording.modifiers(noun.key),
        is_same=lambda other: other.key == modifier.key,
        competes=lambda other: other.key in kinds,
        could_replace=lambda wording, other: other.key not in keys,
        margin=_KIND_MARGIN,
    )
    return rival_of(alignment, contest)


def _role(wording: Wording, name: Term) -> tuple[str, bool] | None:
    """The verb that the name goes with, and whether it acts: true for Lee in "Lee wrote" and "written by Lee"."""
    beside = [term for term in wording.terms if term.kind == "word" and term.clause == name.clause]
    if before := [term for term in beside if term.last <= name.first]:
        between = [word for word in wording.words[before[-1].last : name.first] if word not in ("the", "a", "an")]
        return (before[-1].key, bool(between)) if between in ([], ["by"]) else None
    verb = next((term for term in beside if term.first >= name.last), None)
    return (verb.key, wording.words[verb.last : verb.last + 1] != ["by"]) if verb else None


def _swapped_roles(alignment: Alignment, name: Term, role: tuple[str, bool]) -> Conflict | None:
    claim = alignment.claim
    if len(claim.names) < 2 or not alignment.places:
        return None
    place = alignment.places[0]
    roles = {each: _role(place.wording, each) for each in place.wording.names if each.key in claim.keys}
    own = {found for each, found in roles.items() if each.key == name.key}
    other = next((each for each, found in roles.items() if found == role), None)
    return differs(claim, name, place, other) if other and (role[0], not role[1]) in own and role not in own else None
