"""Reads each claim of an output for comparison, with the context that its outline and the question give it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, starmap
from operator import attrgetter

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Statement
from axon_lsp.runtime.rules.support.attribution import attribution
from axon_lsp.runtime.rules.support.claims import Claim, read_output
from axon_lsp.runtime.rules.support.context import context_keys, opens_with_a_pronoun
from axon_lsp.runtime.rules.support.index import Index, index_of
from axon_lsp.runtime.rules.support.lexicon import BREAKS, LIGHT, LIGHT_WEIGHT, Lexicon, is_a_verb_after, word_set
from axon_lsp.runtime.rules.support.remarks import has_finite_verb, is_label
from axon_lsp.runtime.rules.support.wording import Wording
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.values.judgement import Chunk

_JOINS = frozenset((";", "while", "whereas", "and", "but"))
_MOST_CUTS = 3
_WHOLE = 5
_PRONOUNS = word_set("pronouns")
_YES = frozenset(("yes", "true", "✓", "✔", "✅"))
_MOST_HOLDERS = 20
_LONGEST_CAPTION, _LONGEST_BOLD_CAPTION = 9, 4
_LONGEST_QUESTION = 40
"""In content words. A longer input is a whole prompt, and cannot say what one "it" means."""
_CODE_NAME = re.compile(r"(?=.*[a-z])(?=.*(?:[-_./]|[a-z][A-Z]))[\w./-]{3,80}")
"""A flag, a path or a compound. A plain word may be a literal such as `true`, and one in capitals a placeholder."""


class Reader:
    """Reads any one claim on demand, since a long text's statements are too large to keep."""

    def __init__(self, subject: Subject) -> None:
        self._document, self._evidence = subject.document, subject.evidence
        self.claims = self._document.derived(read_output).claims
        self.index = self._evidence.derived(index_of)
        self.lexicon = Lexicon(self._document.vocabulary)
        self._asked = set(Lexicon(subject.question.vocabulary).keys.values())
        self._nearby: dict[int, tuple[Wording, frozenset[Chunk]]] = {}
        self._last: tuple[int, Statement] | None = None

    def position(self, claim: Claim) -> int:
        return bisect_left(self.claims, claim.number, key=attrgetter("number"))

    def statement(self, position: int) -> Statement:
        """Of `claims[position]`. It is quickest to ask for them in order."""
        if self._last is None or self._last[0] != position:
            self._last = position, self._statement(position)
        return self._last[1]

    def _statement(self, position: int) -> Statement:
        document, lexicon, asked, claim = self._document, self.lexicon, self._asked, self.claims[position]
        kept, around = self._nearby, []
        self._nearby = nearby = {}
        for at in range(max(0, position - 1), min(position + 2, len(self.claims))):
            nearby[at] = kept.get(at) or self._read(self.claims[at])
            if at != position:
                around.append(nearby[at][0].keys)
        sentence, (wording, credited) = claim.sentence, nearby[position]
        context = set() if _stands_alone(wording) else context_keys(document, claim.number, lexicon)
        if position == 0 and _is_elliptic(wording) and len(asked) <= _LONGEST_QUESTION:
            context |= asked
        labels = _labels(document, sentence)
        captions = set(range(len(sentence.words))) if sentence.is_heading else labels
        whole = Statement(
            wording, _weights(wording), context, asked, tuple(around), captions, labels, wording.left_out, credited
        )
        whole.code = _code_names(document, sentence) if document.visible.styles else ()
        if not _JOINS.isdisjoint(wording.words):
            whole.parts = tuple(_parts(whole, lexicon, self.index))
        return whole

    def _read(self, claim: Claim) -> tuple[Wording, frozenset[Chunk]]:
        tokens, credited = attribution(claim.sentence, self._evidence)
        wording = Wording(claim.sentence, self.lexicon, claim.left_out.union(tokens) if tokens else claim.left_out)
        _convert_units(wording, self.index)
        return wording, credited


def _stands_alone(wording: Wording) -> bool:
    """Whether it says what it is about, and is not merely the next in a run of sentences on one subject."""
    sentence = wording.sentence
    has_a_head = sentence.heading or sentence.header or sentence.passage.keys
    is_introduced = sentence.lead_in and sentence.lead_in.ending != "."
    return len(wording.keys) >= _WHOLE and not (has_a_head or is_introduced or opens_with_a_pronoun(sentence))


def _is_elliptic(wording: Wording) -> bool:
    return opens_with_a_pronoun(wording.sentence) or sum(term.kind == "word" for term in wording.terms) < 2


def _parts(whole: Statement, lexicon: Lexicon, index: Index) -> Iterator[Statement]:
    """As in "Basic costs $10, while Pro has phone support", where each half retells a sentence of its own."""
    wording = whole.wording
    words = wording.words
    cuts = [at for at in wording.clauses[1:] if words[at] in _JOINS and _opens_a_statement(words[at + 1 : at + 7])]
    # In "..., but hats and scarves are not" the "and" only joins two subjects.
    later = (at for before, at in pairwise(cuts) if _opens_a_statement(words[before + 1 : at]))
    cuts = [*cuts[:1], *later]
    if not cuts or len(cuts) > _MOST_CUTS or not _opens_a_statement(words[: min(cuts[0], 8)]):
        return
    for start, end in pairwise([0, *cuts, len(words)]):
        part = Wording(
            wording.sentence, lexicon, {at for at, word in enumerate(words) if not (word and start <= at < end)}
        )
        _convert_units(part, index)
        is_about_the_same = start and not _PRONOUNS.isdisjoint(words[start : start + 3])
        context = whole.context | {term.key for term in wording.terms[:3] if is_about_the_same}
        yield replace(
            whole, wording=part, weights=_weights(part), context=context, around=(*whole.around, wording.keys)
        )


def _opens_a_statement(words: list[str]) -> bool:
    pairs = [(before, word) for before, word in pairwise(words) if before not in BREAKS]
    return has_finite_verb([word for _, word in pairs]) or any(starmap(is_a_verb_after, pairs))


def _weights(wording: Wording) -> dict[str, float]:
    weights = {}
    for term in wording.terms:
        if term.kind == "label":
            is_light = wording.words[term.first] not in _YES
        else:
            is_light = term.amount.is_loose if term.amount else term.kind == "word" and term.key in LIGHT
        weights[term.key] = LIGHT_WEIGHT if is_light else 1
    return weights


def _convert_units(wording: Wording, index: Index) -> None:
    """Gives "0.5 g" the key of the evidence's "500 mg"."""
    for term in wording.numbers:
        amount = term.amount
        if not (amount and amount.unit):
            continue
        others = [figure for figure in amount.conversions() if figure != term.key and figure in index.postings]
        for figure in (term.key, *others) if others else ():
            stated = (
                each.amount
                for place in index.postings.get(figure, ())[:_MOST_HOLDERS]
                for each in place.wording.numbers
            )
            if any(other and other.figure == figure and amount.equals(other) for other in stated):
                term.key = figure
                wording.keys = {each.key for each in wording.terms}
                break


def _labels(document: Document, sentence: Sentence) -> set[int]:
    words = sentence.words
    styles = document.styles_in(sentence) if document.visible.styles else []
    found: set[int] = set()
    if ":" in words or "—" in words:
        label_end = next((at for at, word in enumerate(words[:_LONGEST_CAPTION]) if word in (":", "—")), 0)
        is_bold = any(start == sentence.start and style == "bold" for start, _, style in styles)
        is_a_caption = is_bold and is_label(words[:label_end], _LONGEST_BOLD_CAPTION)
        if is_a_caption or all(word[0].isupper() or len(word) <= 4 for word in sentence.written[:label_end]):
            found.update(range(label_end))
    for start, end, style in styles:
        if style == "link":
            found.update(sentence.tokens_within(start, end))
    return found


def _code_names(document: Document, sentence: Sentence) -> tuple[tuple[str, list[int]], ...]:
    spans = ((start, end) for start, end, style in document.styles_in(sentence) if style == "code")
    names = ((document.text[start:end], start, end) for start, end in spans)
    return tuple((name, sentence.tokens_within(*span)) for name, *span in names if _CODE_NAME.fullmatch(name))
