"""`judgmental_language`: blaming, belittling or scolding the reader."""

from collections.abc import Iterable
from itertools import chain, islice
from operator import attrgetter

from axon_lsp.runtime.rules.frames import Frames, has, line, pattern
from axon_lsp.runtime.rules.speech.tone import BELITTLING, BLAME, FAULTS, IMPATIENCE, SCOLDING, SNEER
from axon_lsp.runtime.rules.speech.utterances import READER, Utterance, utterances
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.values.judgement import Finding

_BELITTLES = "This belittles the reader. Speak of the problem, not the person."
_MESSAGES = {
    **dict.fromkeys(BLAME, "This blames the reader. Say what happened and what to do next."),
    **dict.fromkeys(BELITTLING, _BELITTLES),
    **dict.fromkeys(SCOLDING, "This scolds the reader. Give the instruction or the news plainly."),
}
_SLUR = "{slur} !{plain_sense}"
_INSULT = "({harsh} | {insult}) !{plain_sense}"
_FRAMES = Frames(*_MESSAGES, _INSULT)
_WEIGHTS = FAULTS | IMPATIENCE
_FAULTS, _SIGNS = Frames(*FAULTS), Frames(*_WEIGHTS)
_EXCLAIMING = "{attitude} | {mock_praise} | again"
# What, just before the words, takes the sting out of them: "it is not your fault", "if you feel that...".
_DISARMED = (
    "((not | never | no | nor | hardly | nothing | none of _ (is | was) | no (need | reason) to) {filling}* "
    "| (feel | feels | feeling | felt | worry | worried | fear) ~4 | ({condition} | whether) !again ~2) /"
)
_DENIED = "(not | never | no | nothing | nobody | without) ~5 /"
_LONGEST_SNEER = 32
_SHORT = 14
_LONGEST_EXCLAMATION = 5
_FOR_THE_READER = 3
_FOR_AN_EXCLAMATION = 3


def find(subject: Subject) -> Iterable[Finding]:
    document = subject.document
    framed = {sentence: list(_framed(document, sentence)) for sentence in _FRAMES.likely_in(document)}
    others = (sentence for sentence in document.sentences if not framed.get(sentence))
    sneers = (_sneer(document, sentence) for sentence in others) if _FAULTS.may_match(document.vocabulary) else ()
    return sorted(chain(*framed.values(), *sneers), key=attrgetter("start"))


def _framed(document: Document, sentence: Sentence) -> Iterable[Finding]:
    for said in utterances(document, sentence):
        found = (
            said.finding(start, clause_end(said.text, end), _MESSAGES.get(frame, _BELITTLES))
            for frame in _FRAMES.candidates(said.words)
            for start, end in (_insults(said) if frame == _INSULT else said.spans_of(frame))
            if not has(_DISARMED, said.up_to(start)) and is_asserted(said, start)
        )
        yield from islice(found, 1)


def _insults(said: Utterance) -> Iterable[Span]:
    """Harsh words with nobody but the reader to land on."""
    for start, end in said.spans_of(_INSULT if said.addresses_reader else _SLUR):
        if has("{elsewhere} | {another_world}", said.text):
            return
        if not has(_DENIED, said.up_to(start).replace(" can not", "")):
            yield start, end


def _sneer(document: Document, sentence: Sentence) -> Iterable[Finding]:
    words = sentence.words
    is_addressed = not READER.isdisjoint(words)
    if len(words) > (_LONGEST_SNEER if is_addressed else _SHORT) or not _FAULTS.may_match(words):
        return
    # A long sentence gathers signs by chance.
    weight = _FOR_THE_READER * is_addressed + (sentence.ending == "?") - max(0, len(words) - _SHORT) // 4
    previous = document.sentence_at(sentence.start - 1)
    if previous and len(previous.words) <= _LONGEST_EXCLAMATION and has(_EXCLAIMING, line(previous.words)):
        weight += _FOR_AN_EXCLAMATION
    signs = list(_SIGNS.candidates(words))
    may_sneer = weight + sum(max(0, _WEIGHTS[sign]) for sign in signs) >= SNEER
    for said in utterances(document, sentence) if may_sneer else ():
        faults = [start for start, _ in said.spans(_FAULTS) if not has(_DISARMED, said.up_to(start))]
        rest = said.text
        # A word counts once, for the first sign that it is.
        for sign in signs:
            rest, count = pattern(sign).subn(" _", rest)
            weight += _WEIGHTS[sign] * bool(count)
        if faults and weight >= SNEER and is_asserted(said, faults[0]):
            yield said.finding(0, len(said.text) - 1, _BELITTLES)
