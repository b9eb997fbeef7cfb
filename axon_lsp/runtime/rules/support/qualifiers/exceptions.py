"""An exception may be retold with the negation anywhere: "all but hats", "hats are not", "hats are exempt"."""

from itertools import pairwise, takewhile

from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.index import Place
from axon_lsp.runtime.rules.support.lexicon import EXCEPT, EXCLUSIONS, LIGHT
from axon_lsp.runtime.rules.support.wording import Term, Wording

_SETS_APART = frozenset("not exempt exception exceptions excepted excluded aside".split())
_ENDS_A_CASE = frozenset((",", ";", "but", "while", "though", "although", "if", "when", "that", "which", "who"))
_JOINS = frozenset(("and", "or"))
_MOST_SENTENCES_BACK = 3


def excepted_keys(wording: Wording) -> set[str]:
    start = next((at for at in wording.clauses if wording.words[at] in EXCEPT), len(wording.words))
    later = (term for term in wording.terms if term.first > start)
    return {term.key for term in takewhile(lambda term: term.negated, later)}


def keeps_the_exception(claim: Wording, term: Term, evidence: Wording) -> bool:
    """As "but hats and scarves are left out" does for "except hats and scarves"."""
    if term.key not in excepted_keys(evidence):
        return False
    rest = [*takewhile(lambda word: word not in _ENDS_A_CASE, claim.sentence.words[term.last :])]
    return not _SETS_APART.isdisjoint(rest) or ("left", "out") in pairwise(rest)


def is_true_of_an_exception(claim: Wording, term: Term, evidence: Wording) -> bool | None:
    """Whether the claim, around `term`, reverses the rule for what it excepts. `None` if it speaks of other things.

    Of "goods can be returned, except hats" it is true that "hats cannot be returned".
    """
    excepted = excepted_keys(evidence)
    if not excepted:
        return None
    cuts = [at for at in claim.clauses if claim.words[at] in _ENDS_A_CASE]
    start = max((at for at in cuts if at <= term.first), default=0)
    end = min((at for at in cuts if at > term.first), default=len(claim.words))
    said = claim.keys_within(start, end) - LIGHT
    rule = [*takewhile(lambda each: each.key not in excepted, evidence.terms)]
    ruled = {each.key for each in rule}
    is_of_it = not said.isdisjoint(excepted) and not said.isdisjoint(ruled) and said <= excepted | ruled
    # "Goods and hats" speaks of both.
    subjects = (each for each in claim.terms if rule and each.key == rule[0].key and start <= each.first < end)
    is_of_both = any(not _JOINS.isdisjoint(claim.words[max(0, it.first - 1) : it.last + 1]) for it in subjects)
    if not is_of_it or is_of_both or not EXCLUSIONS.isdisjoint(claim.words[start:end]):
        return None
    return any(start <= head.first < end for head in claim.negations) != any(each.negated for each in rule)


def folds_in_a_later_sentence(alignment: Alignment, head: Term, place: Place) -> bool:
    """Whether the claim's "except" retells a sentence that follows the rule, and tells of one case on its own."""
    claim = alignment.claim
    opening = claim.clause_words(head.clause)[:2]
    if (EXCLUSIONS.isdisjoint(opening) and opening != ["but", "not"]) or "without" in opening:
        return False
    rule = {term.key for term in claim.terms if term.clause < head.clause}
    # One shared word may be chance, and a sentence that repeats the rule makes no exception to it.
    if len((claim.keys - rule) & place.keys) < 2 or (rule and rule <= place.keys):
        return False
    near = (each for each in alignment.places if each.page is place.page and head.key not in each.keys)
    before = (each for each in near if 0 < place.number - each.number <= _MOST_SENTENCES_BACK)
    return not rule or any(len(rule & each.keys) >= len(rule & place.keys) for each in before)
