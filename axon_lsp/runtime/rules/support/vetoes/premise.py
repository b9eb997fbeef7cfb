"""A premise of the question that the claim repeats, and the evidence does not have."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import LIGHT, PROMISES
from axon_lsp.runtime.rules.support.score import unsaid_predicates
from axon_lsp.runtime.rules.support.wording import Term

_TAKES_FOR_GRANTED = frozenset("after before since because following despite having".split())
_DETERMINERS = frozenset("the this that your his her its their 's".split())


def veto(alignment: Alignment) -> Conflict | None:
    repeated = [term for term in alignment.missing if term.key in alignment.statement.asked]
    for term in repeated if alignment.places else ():
        is_the_point = not alignment.is_answered(term) and term in unsaid_predicates(alignment)
        if is_the_point or _is_told_in_passing(alignment, term):
            return Conflict(None, f"does not mention `{alignment.claim.shown(term)}`, and the question is no evidence")
    return None


def _is_told_in_passing(alignment: Alignment, term: Term) -> bool:
    """Elsewhere such a word mostly names the topic."""
    claim, word = alignment.claim, alignment.claim.words[term.first]
    is_denied = term.negated and not term.is_negative_word
    if is_denied or term.kind == "label" or term.key in LIGHT or term.first in alignment.statement.captions:
        return False
    before = claim.words[claim.clauses[term.clause] : term.first]
    return word in PROMISES or _describes(alignment, term, before) or _is_in_an_event(alignment, term, before)


def _describes(alignment: Alignment, term: Term, before: list[str]) -> bool:
    """As in "the waterproof speaker", or in "they get a relocation bonus" where both words are the question's."""
    for noun in (each for each in alignment.claim.terms if each.first == term.last and each.key not in LIGHT):
        if noun.key in alignment.known:
            return term.kind == "word" and not _DETERMINERS.isdisjoint(before[-2:])
        return before[-1:] in (["a"], ["an"]) and noun in alignment.missing and noun.key in alignment.statement.asked
    return False


def _is_in_an_event(alignment: Alignment, term: Term, before: list[str]) -> bool:
    """As in "after she was fired". "Before the 15 March deadline" only names what the evidence has."""
    claim = alignment.claim
    if _TAKES_FOR_GRANTED.isdisjoint(before) or claim.words[term.first] in _TAKES_FOR_GRANTED:
        return False
    is_an_adverb = claim.words[term.first - 2 : term.first] in (["has", "since"], ["have", "since"])
    return not is_an_adverb and not any(each.last == term.first and each.key in alignment.known for each in claim.terms)
