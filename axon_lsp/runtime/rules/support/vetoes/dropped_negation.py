"""A negation that the claim drops."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import (
    EXCLUSIONS,
    LIGHT,
    LIST_JOINERS,
    NEGATIONS,
    OPPOSITES,
    SUPPOSITIONS,
    word_set,
)
from axon_lsp.runtime.rules.support.qualifiers.exceptions import is_true_of_an_exception, keeps_the_exception
from axon_lsp.runtime.rules.support.remarks import has_a_verb, has_finite_verb
from axon_lsp.runtime.rules.support.vetoes.polarity import (
    NEGATIVE_IN_SENSE,
    is_a_double_negative,
    is_affirmed,
    is_negated,
    is_the_special_case,
    is_warded_off,
    likeness,
    likest,
    scope_of,
    weight_of,
)
from axon_lsp.runtime.rules.support.vetoes.rivalry import slot_fit
from axon_lsp.runtime.rules.support.wording import Term, Wording

_MOST_OF_A_CLAUSE = 0.65
_MARGIN = 0.5
_SAME_TOPIC = 0.4
_LONGEST_SHORT_CLAIM = 8
_LONGEST_SUBJECT = 4
_OPENS_A_PREDICATE = word_set("auxiliaries") | NEGATIONS
_IN_TIME = frozenset("once after when until before during while then".split())
_OPENS_A_CASE = SUPPOSITIONS | {"who"}


def veto(alignment: Alignment) -> Conflict | None:
    return _dropped(alignment) or _only_ever_denied(alignment)


def _dropped(alignment: Alignment) -> Conflict | None:
    claim, labels = alignment.claim, alignment.statement.labels
    for place in alignment.places:
        for head in _heads(place.wording) if place.may_negate else ():
            if head.is_negative_word and not head.negated:
                if term := _undenied(alignment, place, head):
                    return Conflict(place, f"negates `{claim.shown(term)}`, and the claim does not")
                if is_a_double_negative(place.wording, head):
                    continue
            scope = [head] if head.is_negative_word else scope_of(place.wording, head)
            for denied in [term for term in scope if term.key in claim.keys][:1]:
                for term in [each for each in claim.terms if each.key == denied.key and each.first not in labels]:
                    if _affirms(claim, term, place.wording, denied) and _retells(alignment, term, place, denied):
                        return Conflict(place, f"negates `{claim.shown(term)}`, and the claim does not")
    return None


def _undenied(alignment: Alignment, place: Place, head: Term) -> Term | None:
    """The claim's "unplug" or "is optional", where the sentence has "do not unplug" or "is not optional"."""
    claim = alignment.claim
    uses = (term for term in claim.terms if term.key == head.key and term.is_negative_word and term.negated)
    terms = [term for term in uses if not is_warded_off(claim, term, place.wording)]
    # "Unplugging it is not wise" has a negation of its own.
    if not terms or len(claim.negations) > len(terms) or alignment.share_in(place) < _SAME_TOPIC:
        return None
    # "Once it is done, unplug it" retells "do not unplug it until it is done".
    ours, theirs = _IN_TIME.intersection(claim.words), _IN_TIME.intersection(place.wording.words)
    if ours and theirs and ours != theirs:
        return None
    return terms[0] if likeness(alignment, terms[0], place, head) > likest(alignment, terms[0], is_negated) else None


def _denials(wording: Wording) -> list[Term]:
    """To take it "with or without food" allows both."""
    words = wording.words
    either_way = {at for at in wording.clauses if words[max(0, at - 2) : at + 1] == ["with", "or", "without"]}
    return [head for head in wording.negations if wording.clauses[head.clause] not in either_way]


def _heads(wording: Wording) -> list[Term]:
    """With the later items that a negation carries on to, as "chew" in "do not crush or chew it"."""
    heads = {term.clause: term for term in reversed(wording.terms) if term.negated and not term.is_negative_word}
    carried = heads.keys() - {head.clause for head in wording.negations}
    later = (heads[clause] for clause in sorted(carried))
    return [*_denials(wording), *(term for term in later if SUPPOSITIONS.isdisjoint(wording.words[: term.first]))]


def _affirms(claim: Wording, term: Term, evidence: Wording, denied: Term) -> bool:
    if is_a_double_negative(claim, term):
        return True
    fits = {each: slot_fit(claim, each, evidence, denied) for each in claim.terms if each.key == term.key}
    # Another use of the word may be the one that retells the denial.
    has_moved = any(each.negated and fit + 2 > fits[term] for each, fit in fits.items())
    is_denied = claim.negation_count(term.clause, term) or has_moved or _is_a_denied_subject(claim, term.clause)
    is_left_open = claim.clause_words(term.clause)[:1] == ["whether"]
    if keeps_the_exception(claim, term, evidence) or is_true_of_an_exception(claim, term, evidence):
        return False
    return not (
        is_denied or is_left_open or is_warded_off(claim, term, evidence) or _is_a_denied_item(claim, term, evidence)
    )


def _is_a_denied_subject(claim: Wording, clause: int) -> bool:
    """In "dental implants and crowns are excluded" the first has no verb of its own."""
    if not any(each.negated and each.clause == clause + 1 for each in claim.terms):
        return False
    joiner, *rest = claim.clause_words(clause + 1)
    is_a_noun_phrase = len(claim.clause_terms(clause)) <= _LONGEST_SUBJECT and not has_a_verb(
        claim.clause_words(clause)
    )
    has_its_own_subject = has_finite_verb(rest) and _OPENS_A_PREDICATE.isdisjoint(rest[:1])
    return joiner in ("and", "or") and is_a_noun_phrase and has_its_own_subject


def _is_a_denied_item(claim: Wording, term: Term, evidence: Wording) -> bool:
    """As "PIN" is in "do not share your name, your password or your PIN", however long the list."""
    theirs = {head.key for head in evidence.negations}
    kept = [head for head in claim.negations if head.clause < term.clause and head.key in theirs]
    if not kept or has_finite_verb(claim.clause_words(term.clause)) or "have" in claim.clause_words(term.clause):
        return False
    return LIST_JOINERS.issuperset(claim.words[at] for at in claim.clauses[kept[-1].clause + 1 : term.clause + 1])


def _retells(alignment: Alignment, term: Term, place: Place, denied: Term) -> bool:
    """Whether the claim's clause is the negated one over again, and is less like any that affirms the term."""
    claim, wording = alignment.claim, place.wording
    # "A refund is due if it is late" retells "no refund is due unless it is late".
    if "unless" in wording.words and len(wording.negations) > 1 and "if" in claim.words and not claim.negations:
        condition = wording.keys_within(wording.words.index("unless"), len(wording.words))
        if not condition.isdisjoint(claim.keys_within(claim.words.index("if"), len(claim.words))):
            return False
    # To suppose a thing neither affirms nor denies it, unless all the rest is copied.
    if _is_a_case(claim, term) != _is_a_case(wording, denied) and place.keys - LIGHT - claim.keys:
        return False
    if slot_fit(claim, term, wording, denied) < 2 and not _rewords(alignment, term, wording, denied):
        return False
    if is_the_special_case(alignment, term, place, denied):
        return True
    margin = _MARGIN if _supposes(wording, denied) or len(claim.terms) > _LONGEST_SHORT_CLAIM else 0
    return likeness(alignment, term, place, denied) > likest(alignment, term, is_affirmed) + margin


def _rewords(alignment: Alignment, term: Term, wording: Wording, denied: Term) -> bool:
    """Whether either clause has most of the other, and the claim has not merely moved the negation."""
    claim = alignment.claim
    # "Rather than a fee" denies nothing, nor does "if it is not set", unless the claim supposes too.
    is_an_exclusion = not EXCLUSIONS.isdisjoint(wording.clause_words(denied.clause)[:1])
    may_have_moved = any(not head.is_negative_word or head.clause == term.clause for head in claim.negations)
    if may_have_moved or is_an_exclusion or (_supposes(wording, denied) and not _supposes(claim, term)):
        return False
    own, theirs = claim.clause_keys(term.clause), wording.clause_keys(denied.clause)
    if all(head.clause != denied.clause for head in wording.negations):
        # A later item of a list says little alone.
        return claim.keys - LIGHT <= wording.keys
    if weight_of(theirs & (claim.keys | alignment.statement.context)) >= _MOST_OF_A_CLAUSE * weight_of(theirs):
        return True
    shared = own & theirs
    return denied in wording.negations and len(shared) > 1 and weight_of(shared) >= _MOST_OF_A_CLAUSE * weight_of(own)


def _is_a_case(wording: Wording, term: Term) -> bool:
    lead_in = wording.sentence.lead_in.words[-2:] if wording.sentence.lead_in else []
    return not SUPPOSITIONS.isdisjoint(wording.clause_words(term.clause)[:2] + lead_in)


def _supposes(wording: Wording, term: Term) -> bool:
    return not _OPENS_A_CASE.isdisjoint(wording.clause_words(term.clause)[:2])


def _only_ever_denied(alignment: Alignment) -> Conflict | None:
    """However a short claim is worded, it cannot affirm a thing that the evidence names only to deny."""
    claim, postings = alignment.claim, alignment.index.postings
    if claim.negations or len(claim.terms) > _LONGEST_SHORT_CLAIM or not claim.keys.isdisjoint(NEGATIVE_IN_SENSE):
        return None
    for term in [each for each in claim.terms if 0 < len(postings.get(each.key, ())) <= 2 and each.key not in LIGHT]:
        holders = postings[term.key]
        if not all(_denies(place, term.key) for place in holders):
            continue
        wording = holders[0].wording
        is_fair = _turns_it_round(claim, wording) or is_true_of_an_exception(claim, term, wording)
        if not is_fair and alignment.share_in(holders[0]) >= _SAME_TOPIC:
            return Conflict(holders[0], f"negates `{claim.shown(term)}`, and the claim does not")
    return None


def _turns_it_round(claim: Wording, wording: Wording) -> bool:
    """As "closed on Monday" does with "open except on Monday"."""
    said = {term.key for term in wording.clause_terms(0)}
    return any(not said.isdisjoint(OPPOSITES.get(key, ())) for key in claim.keys - said)


def _denies(place: Place, key: str) -> bool:
    """Whether the sentence has the key only at the head of a negation, and in no supposition."""
    if not place.may_negate:
        return False
    wording = place.wording
    facts = (head for head in _denials(wording) if SUPPOSITIONS.isdisjoint(wording.clause_words(head.clause)))
    denied = [term for head in facts if not head.is_negative_word for term in scope_of(wording, head)]
    return key in wording.keys and all(term in denied for term in wording.terms if term.key == key)
