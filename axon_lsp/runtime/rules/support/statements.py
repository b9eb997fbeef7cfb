"""Reads each claim of an output for comparison, with the context that its outline and the question give it."""

from collections.abc import Iterator

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Statement
from axon_lsp.runtime.rules.support.attribution import attribution
from axon_lsp.runtime.rules.support.claims import Claim, read_output
from axon_lsp.runtime.rules.support.context import context_keys, opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Index, index_of
from axon_lsp.runtime.rules.support.lexicon import LIGHT, Lexicon
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence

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
        yield claim, Statement(wording, weights, context, asked, around, captions, labels, credits[position].chunks)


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
