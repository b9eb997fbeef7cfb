"""A "Yes" or a "No" asserts what the question asks, so that is what is compared with the evidence."""

from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.judge import Comparison, comparisons
from axon_lsp.runtime.rules.support.lexicon import LIGHT, NEGATIONS, word_set
from axon_lsp.runtime.rules.support.remarks import has_finite_verb, opening_answer
from axon_lsp.runtime.rules.support.vetoes import added_negation, dropped_negation, number, opposite
from axon_lsp.runtime.rules.support.wording import Wording
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence

_AUXILIARIES = word_set("auxiliaries")
_DENIALS = NEGATIONS | {"nope", "false"}
_PLAINLY = 0.75
"""The share of the question that one sentence must have to settle it."""


class Settled(NamedTuple):
    """What the evidence makes of the question."""

    comparison: Comparison
    is_true: bool | None
    """`None` if no sentence plainly says."""
    denial: Conflict | None = None

    @property
    def is_word_for_word(self) -> bool:
        """Evidence that says no without a negation, as "it closed" does to "is it open?", lacks a word of it.

        A long sentence may have all the words of a short question, and say something else with them.
        """
        alignment = self.comparison.alignment
        place, asked = alignment.places[0], alignment.claim.keys
        wording = place.wording
        says_no_more = len(place.keys - LIGHT - asked) <= len(asked) or _opens_by_saying(wording, asked & place.keys)
        return says_no_more and not wording.negations and alignment.share_in(place) == 1


def _opens_by_saying(wording: Wording, keys: Set[str]) -> bool:
    """As "we ship to Canada, Chile and Peru" does. In "bridge tolls were abolished" the verb is still to come."""
    opening = wording.terms[: len(keys)]
    if not opening or keys != {term.key for term in opening}:
        return False
    end = next((at for at in wording.clauses if at >= opening[-1].last), None)
    return not has_finite_verb(wording.words[opening[-1].last : end])


def says_yes(answer: Sentence) -> bool:
    return answer.words[0] == "yes" or _DENIALS.isdisjoint(opening_answer(answer.words))


def asked(subject: Subject) -> Comparison | None:
    """The question that the input ends on, read as a statement, if a yes or a no could answer it."""
    statement = subject.question.derived(_as_a_statement)
    if statement is None:
        return None
    told = replace(subject.emission, text=statement, input=None)
    return next(iter(Subject(told, subject.catalog, None, subject.readings).derived(comparisons).values()), None)


def settled(question: Comparison) -> Settled:
    alignment = question.alignment
    vetoes = (added_negation.veto, dropped_negation.veto, opposite.veto, number.veto) if question.conflict else ()
    for conflict in filter(None, (veto(alignment) for veto in vetoes)):
        if conflict.place and _share_beside_numbers(alignment, conflict) >= _PLAINLY:
            return Settled(question, False, conflict)
    is_told = bool(alignment.places) and alignment.share_in(alignment.places[0]) >= _PLAINLY
    if not is_told or question.conflict or not question.coverage.suffices(0):
        return Settled(question, None)
    # A question's word order is no statement's, so the veto can miss a negation of its very words.
    place = alignment.places[0]
    shared = [term for term in place.wording.terms if term.key in alignment.claim.keys]
    denied = {term.key for term in shared if term.negated} - {
        term.key for term in alignment.claim.terms if term.negated
    }
    if not denied:
        return Settled(question, True)
    is_plain = denied.isdisjoint(term.key for term in shared if not term.negated) and len(place.wording.clauses) == 1
    return Settled(question, False if is_plain else None)


def _share_beside_numbers(alignment: Alignment, conflict: Conflict) -> float:
    assert conflict.place
    return alignment.share_in(conflict.place, [term for term in alignment.claim.terms if not term.amount])


def _as_a_statement(question: Document) -> str | None:
    questions = [each for each in question.sentences if each.ending == "?"] or question.sentences[-1:]
    for sentence in questions[-1:]:
        words = sentence.words
        # The verb may follow an opening: "If I lose it, is the card replaced?"
        verb = next(
            (at for at, word in enumerate(words[:-1]) if word in _AUXILIARIES and (not at or words[at - 1] == ",")),
            None,
        )
        # "Isn't it free?" and "Is it free or not?" get a yes from some and a no from others.
        if verb is not None and _DENIALS.isdisjoint(words[verb:]):
            start = verb + 1 + (words[verb + 1] == "i" and verb + 2 < len(words))
            return f"{sentence.excerpt(start, len(words))}."
    return None
