"""Reads each claim of an output for comparison, with the context that its outline and the question give it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Statement
from axon_lsp.runtime.rules.support.attribution import attribution
from axon_lsp.runtime.rules.support.claims import Claim, read_output
from axon_lsp.runtime.rules.support.context import context_keys, opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Index, index_of
from axon_lsp.runtime.rules.support.lexicon import BREAKS, LIGHT, Lexicon, is_a_verb_after, word_set
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence

_JOINS = frozenset((";", "while", "whereas", "and", "but"))
_MOST_CUTS = 3
_AUXILIARIES, _PRONOUNS = word_set("auxiliaries"), word_set("pronouns")
_YES = frozenset(("yes", "true", "✓", "✔", "✅"))
_LIGHT_WEIGHT = 0.3
_MOST_HOLDERS = 20
_LONGEST_CAPTION = 9
_LONGEST_QUESTION = 40
"""In content words. A longer input is a whole prompt, and cannot say what one "it" means."""


def statements(subject: Subject) -> Iterator[tuple[Claim, Statement]]:
    document = subject.document
    claims = document.derived(read_output).claims
    lexicon = Lexicon(document.vocabulary)
    asked = set(Lexicon(subject.question.vocabulary).keys.values())
    credits = [attribution(claim.sentence, subject.evidence) for claim in claims]
    wordings = [
        Wording(claim.sentence, lexicon, claim.left_out.union(credit.tokens))
        for claim, credit in zip(claims, credits, strict=True)
    ]
    index = subject.evidence.derived(index_of)
    for position, (claim, wording) in enumerate(zip(claims, wordings, strict=True)):
        sentence = claim.sentence
        context = context_keys(document, claim.number, lexicon)
        is_elliptic = opens_with_a_pronoun(sentence) or sum(term.kind == "word" for term in wording.terms) < 2
        if position == 0 and is_elliptic and len(asked) <= _LONGEST_QUESTION:
            context |= asked
        around = tuple(wordings[at].keys for at in (position - 1, position + 1) if 0 <= at < len(wordings))
        _convert_units(wording, index)
        weights = {term.key: _weight(wording, term) for term in wording.terms}
        labels = _labels(document, sentence)
        captions = set(range(len(sentence.words))) if sentence.is_heading else labels
        whole = Statement(wording, weights, context, asked, around, captions, labels, credits[position].chunks)
        whole.parts = tuple(_parts(whole, lexicon, index)) if len(wording.clauses) > 1 else ()
        yield claim, whole


def _parts(whole: Statement, lexicon: Lexicon, index: Index) -> Iterator[Statement]:
    """As in "Basic costs $10, while Pro has phone support", where each half retells a sentence of its own."""
    wording = whole.wording
    words = wording.words
    cuts = [at for at in wording.clauses[1:] if words[at] in _JOINS and _opens_a_statement(words[at + 1 : at + 7])]
    if not cuts or len(cuts) > _MOST_CUTS or not _opens_a_statement(words[: min(cuts[0], 8)]):
        return
    for start, end in pairwise([0, *cuts, len(words)]):
        part = Wording(
            wording.sentence, lexicon, {at for at, word in enumerate(words) if not (word and start <= at < end)}
        )
        _convert_units(part, index)
        is_about_the_same = start and not _PRONOUNS.isdisjoint(words[start : start + 3])
        context = whole.context | {term.key for term in wording.terms[:3] if is_about_the_same}
        weights = {term.key: _weight(part, term) for term in part.terms}
        yield replace(whole, wording=part, weights=weights, context=context, around=(*whole.around, wording.keys))


def _opens_a_statement(words: list[str]) -> bool:
    return any(
        word in _AUXILIARIES or is_a_verb_after(before, word)
        for before, word in pairwise(words)
        if before not in BREAKS
    )


def _weight(wording: Wording, term: Term) -> float:
    if term.kind == "label" and wording.words[term.first] in _YES:
        return 1
    is_light = (
        term.amount.is_loose if term.amount else term.kind == "label" or (term.kind == "word" and term.key in LIGHT)
    )
    return _LIGHT_WEIGHT if is_light else 1


def _convert_units(wording: Wording, index: Index) -> None:
    """Gives "0.5 g" the key of the evidence's "500 mg"."""
    for term in wording.numbers:
        amount = term.amount
        others = (
            [figure for figure in amount.conversions() if figure != term.key and figure in index.postings]
            if amount
            else []
        )
        for figure in (term.key, *others) if others else ():
            stated = (
                each.amount
                for place in index.postings.get(figure, ())[:_MOST_HOLDERS]
                for each in place.wording.numbers
            )
            if any(amount and other and other.figure == figure and amount.equals(other) for other in stated):
                term.key = figure
                wording.keys = {each.key for each in wording.terms}
                break


def _labels(document: Document, sentence: Sentence) -> set[int]:
    words = sentence.words
    label_end = next((at for at, word in enumerate(words[:_LONGEST_CAPTION]) if word in (":", "—")), 0)
    is_in_title_case = all(word[0].isupper() or len(word) <= 4 for word in sentence.written[:label_end])
    found = set(range(label_end if is_in_title_case else 0))
    for start, end, style in document.styles_in(sentence) if document.visible.styles else ():
        if style == "link":
            found.update(at for at, (first, _) in enumerate(sentence.spans) if start <= first < end)
    return found
