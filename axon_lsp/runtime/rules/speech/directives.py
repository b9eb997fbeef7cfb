"""Finds where a sentence tells the reader to do something, or not to, and what the action is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.rules.speech import urging
from axon_lsp.runtime.rules.speech.lexicon import base_of_gerund, word_class
from axon_lsp.runtime.rules.speech.reading import SENTENCES_REMEMBERED, Sentence
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted, is_supposed

_PREAMBLE = re.compile(
    r"(?:go ahead and|(?:make|be) sure (?:that )?(?:to|you)|(?:feel free|remember|try|plan|aim|want|need|be ready"
    r"|forget|hesitate|be afraid) to|(?:think about|look into|look at|start by|start with|begin by|consider|try|be|keep"
    r"|start|bother|keep on|continue|lean towards?|get on with|set about)(?= \w+ing )"
    r"|do (?:yourself|future you|your future self) a favou?r and|let us|you|to|do(?! not )) "
)
_NEGATION = re.compile(
    r"(?:do not|not|never(?! mind)|against|(?:avoid|stop|quit|refrain from|hold off(?: on)?"
    r"|think (?:twice|long and hard|carefully) (?:before|about)"
    r"|steer clear of|(?:be )?wary of|resist|hold back from|stay away from)(?= \w+ing )) "
)
_FORBIDDING = re.compile(
    r" (?:(?<!mad )(?<!crazy )not|no (?!choice|brainer)\w+|never|mistake|bad idea|unwise|pointless|futile"
    r"|(?:last|worst) thing|regret|be sorry|kick\w*|throwing|wasting|playing with|asking for|shooting|digging) "
)
_CLAUSE_START = re.compile(r"(?:^|(?<= )(?:[,;:|(-]|but|so|and|or|then)) (?=[a-z])")
_CELL_START = re.compile(r"(?:^ (?=[^|]+ \| )| \| )(?=\w)")
_SUBJECT_START = re.compile(r" (?:[,;:|-]|but|so|think|believe) ")
_SUBORDINATE = re.compile(
    r" (?:[,;:|(-]|that|which|who|what|if|when|while|before|after|until|because|since|and|as|so|once|you|they|it|i"
    r"|how|why|whether|unless|where|he|she|we|to) "
)


class Directive(NamedTuple):
    start: int
    end: int
    force: urging.Force
    action: str
    """The verb in its base form, if there is one, and the rest of its clause."""
    is_negated: bool

    @property
    def verb(self) -> str:
        return self.action.partition(" ")[0]


@lru_cache(maxsize=SENTENCES_REMEMBERED)
def directives(sentence: Sentence) -> list[Directive]:
    """The directives in order, in whoever's voice: see `is_asserted`."""
    if sentence.is_question:
        matches = urging.SUGGESTING_QUESTION.matches(sentence.text, sentence.words)
        return [_directive(sentence.text, end, end, "counsel")._replace(start=start) for start, end in matches]
    found = [*_framed(sentence), *_endorsed(sentence)]
    found.extend(_commands(sentence, min((directive.start for directive in found), default=len(sentence.text))))
    return sorted(directive for directive in found if directive.action)


def _framed(sentence: Sentence) -> Iterator[Directive]:
    for force, frames in urging.BY_FORCE.items():
        for start, end in frames.matches(sentence.text, sentence.words):
            if not is_supposed(sentence, start):
                yield _directive(sentence.text, start, end, force)
    for start, end in urging.UNDERSTATEMENT.matches(sentence.text, sentence.words):
        yield _directive(sentence.text, end, end, "counsel")._replace(start=start)
    if sentence.lead and urging.COUNSELLING_LEAD.found(sentence.lead.text, sentence.lead.words):
        for start in [cell.end() for cell in _CELL_START.finditer(sentence.text)] or [1]:
            yield _directive(sentence.text, start, start, "counsel")


def _endorsed(sentence: Sentence) -> Iterator[Directive]:
    text = sentence.text
    for start, end in urging.ENDORSEMENT.matches(text, sentence.words):
        subject = max((mark.end() for mark in _SUBJECT_START.finditer(text, 0, start - 2)), default=1)
        if subject < start and not is_supposed(sentence, start) and is_asserted(sentence, start):
            directive = _directive(text, subject, subject, "counsel")
            # Two cancel out: "would not be a bad move".
            is_negated = len({"not", "no", "mistake", *word_class("bad")}.intersection(text[start:end].split())) == 1
            yield directive._replace(end=max(end, directive.end), is_negated=is_negated != directive.is_negated)


def _commands(sentence: Sentence, first_directive: int) -> Iterator[Directive]:
    text = sentence.text
    previous = 0
    for opener in _CLAUSE_START.finditer(text):
        start, joint = opener.end(), opener[0].strip()
        # After "and" or a comma, a bare verb may only continue a list: "investors buy, hold and sell".
        continues = first_directive < start or (joint == "and" and text.startswith(" expect "))
        if joint in ("and", "or", "then") and not continues and not text.startswith(("do not ", "never "), start):
            if joint != "then" or text[opener.start() - 2] != ",":
                continue
        elif joint == "," and not continues and not _is_introduction(text[previous:start], text[start:]):
            continue
        if joint != ",":
            previous = start
        if text.startswith(("to ", "you ", "not ", "against "), start):
            continue
        directive = _directive(text, start, start, "command")
        if _is_imperative(directive, text[start:], may_stand_alone=sentence.ending in (".", "!")):
            first_directive = min(first_directive, start)
            yield directive


def _is_introduction(before: str, rest: str) -> bool:
    words = before.split()
    if 2 < len(words) <= 6 and set(words[1::2]) == {","}:
        # A run of single words: "well, okay, get one".
        return not word_class("verb").intersection(words)
    return (
        len(words) <= 2 or words[0] in word_class("introducer") or rest.startswith(("do not ", "just ", "never "))
    ) or words[:2] in (["i", "am"], ["this", "is"])


def _is_imperative(directive: Directive, clause: str, *, may_stand_alone: bool) -> bool:
    verb, _, rest = directive.action.partition(" ")
    if verb not in word_class("verb"):
        return False
    before_verb = f" {clause}".partition(f" {rest}" if rest else "\n")[0].split()
    if verb not in before_verb and len([word for word in before_verb if word not in word_class("adverb")]) < 2:
        return False
    following = rest.partition(" ")[0]
    if following in word_class("doer") and not directive.is_negated:
        return False
    if directive.is_negated or following in word_class("object_start"):
        return True
    # Many verbs are also nouns: "trust funds are", "claim of", "transfer fee: 3%".
    if following == "of" or following in word_class("auxiliary") or clause.startswith(f"{directive.action} :"):
        return False
    # Alone, it is more often a heading, a table's cell or a name: "Appeal", "Buy", "Sue, your order has shipped".
    if following in ("", ","):
        return may_stand_alone and verb in word_class("lone_verb")
    return word_class("finite").isdisjoint(_SUBORDINATE.split(f" {rest} ")[0].split())


def _directive(text: str, start: int, position: int, force: urging.Force) -> Directive:
    """Reads on from `position`, past adverbs, negation and the likes of "be sure to", to the action."""
    is_negated = bool(_FORBIDDING.search(text, start - 1, position))
    for _ in range(8):
        word = text[position : text.find(" ", position)]
        if negation := _NEGATION.match(text, position):
            is_negated, position = not is_negated, negation.end()
        elif preamble := _PREAMBLE.match(text, position):
            position = preamble.end()
        elif word in word_class("adverb") or (word == ":" and force != "command"):
            position += len(word) + 1
        else:
            break
    end = clause_end(text, position)
    verb, space, rest = text[position:end].strip().partition(" ")
    return Directive(start, end, force, base_of_gerund().get(verb, verb) + space + rest, is_negated)
