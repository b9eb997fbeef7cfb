"""`judgmental_language`: blaming, belittling or scolding the reader."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from axon_lsp.runtime.rules.speech.belittling import BELITTLING
from axon_lsp.runtime.rules.speech.blame import BLAME
from axon_lsp.runtime.rules.speech.frames import Frames
from axon_lsp.runtime.rules.speech.lexicon import has, mentioned
from axon_lsp.runtime.rules.speech.reading import SENTENCES_REMEMBERED, Offence, Sentence, read
from axon_lsp.runtime.rules.speech.scolding import SCOLDING
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_SLUR = Frames("{slur} !{neutral_head}")
_INSULT = Frames("({slur} | {insult}) !{neutral_head}", "{taunt}")
_ELSEWHERE = Frames("{elsewhere} | {third_party} | {kindly_sense} | {another_trade}")
_EXCLAMATION = Frames("^ (oh | ah | well | just)? ,? ({mocking} | {exclaiming}) $")
_DENIED = re.compile(r" (?:(?<!can )not|never|no|nothing|nobody|without) (?:[^ ,;:-]+ ){0,5}$")
_BELITTLES = "This belittles the reader. Speak of the problem, not the person."
_KINDS = (
    (BLAME, "This blames the reader. Say what happened and what to do next."),
    (BELITTLING, _BELITTLES),
    (SCOLDING, "This scolds the reader. Give the instruction or the news plainly."),
)
# What, just before the words, takes the sting out of them: "it is not your fault", "if you feel that...".
_DISARMED = re.compile(
    r" (?:not|never|no|none of (?:this|it|that) (?:is|was)|nothing|nor|hardly|in no way|no need to|no reason to)"
    r" (?:(?:at all|really|entirely|necessarily|a|be|been|ever|because|that|all|always|about|think|due to"
    r"|a sign of) ){0,3}$"
    r"| (?:feel|feels|feeling|felt|worry|worried|fear|seem|seems) (?:[^ ,;:-]+ ){0,4}$"
    r"| (?:if|whether|when|unless|even if) (?:[^ ,;:-]+ ){0,2}$"
)


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    previous = None
    for sentence, source in read(emission.text):
        if offence := _offence(sentence, previous):
            yield source.finding(sentence, offence)
        previous = sentence


@lru_cache(maxsize=SENTENCES_REMEMBERED)
def _offence(sentence: Sentence, previous: Sentence | None) -> Offence | None:
    return next(_framed(sentence), None) or _insult(sentence) or _sneer(sentence, previous)


def _framed(sentence: Sentence) -> Iterator[Offence]:
    text = sentence.text
    for frames, message in _KINDS:
        for start, end in frames.matches(text, sentence.words):
            start += 2 * text.startswith(", ", start)
            end = clause_end(text, end - 1)
            if _is_meant(sentence, start, end):
                yield Offence(start, end, message)


def _insult(sentence: Sentence) -> Offence | None:
    """A harsh word with nobody but the reader to land on."""
    frames = _INSULT if sentence.addresses_reader else _SLUR
    for start, end in frames.matches(sentence.text, sentence.words):
        if _ELSEWHERE.found(sentence.text, sentence.words):
            return None
        if _is_meant(sentence, start, end) and not _DENIED.search(sentence.text, max(0, start - 80), start):
            return Offence(start, end, _BELITTLES)
    return None


def _sneer(sentence: Sentence, previous: Sentence | None) -> Offence | None:
    """A slip of the reader's, told with two kinds of impatience. An exclamation just before it counts."""
    if not sentence.addresses_reader or not mentioned("slip", sentence.text, sentence.words):
        return None
    if has("softening", sentence.text.replace(" can not ", " ")):
        return None
    signs = sum(has(name, sentence.text) for name in ("sneer_attitude", "sneer_repetition", "sneer_triviality"))
    signs += bool(previous and _EXCLAMATION.found(previous.text, previous.words))
    if signs > 1 and is_asserted(sentence, len(sentence.text)):
        return Offence(1, len(sentence.text), _BELITTLES)
    return None


def _is_meant(sentence: Sentence, start: int, end: int) -> bool:
    return (
        not _DISARMED.search(sentence.text, max(0, start - 80), start)
        and not has("kindly_sense", sentence.text[start:end])
        and is_asserted(sentence, start)
    )
