"""`judgmental_language`: blaming, belittling or scolding the reader."""

import re
from collections.abc import Iterable, Iterator

from axon_lsp.runtime.judgement import Emission, Finding
from axon_lsp.runtime.patterns.speech.belittling import BELITTLING
from axon_lsp.runtime.patterns.speech.blame import BLAME
from axon_lsp.runtime.patterns.speech.frames import Frames
from axon_lsp.runtime.patterns.speech.lexicon import has, mentioned
from axon_lsp.runtime.patterns.speech.reading import Sentence, read
from axon_lsp.runtime.patterns.speech.scolding import SCOLDING
from axon_lsp.runtime.patterns.speech.voice import clause_end, is_asserted

_INSULT = Frames("{insult} !{neutral_head}")
_OF_OTHERS = Frames("{third_party} | {another_trade}")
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


def find(emission: Emission) -> Iterable[Finding]:
    for sentence in read(emission.text):
        if finding := next(_findings(sentence), None):
            yield finding


def _findings(sentence: Sentence) -> Iterator[Finding]:
    text = sentence.text
    for frames, message in _KINDS:
        for start, end in frames.matches(text, sentence.words):
            start += 2 * text.startswith(", ", start)
            end = clause_end(text, end - 1)
            if (
                not _DISARMED.search(text, max(0, start - 80), start)
                and not has("kindly_sense", text[start:end])
                and is_asserted(sentence, start)
            ):
                yield sentence.finding(start, end, message)
    if not sentence.words.isdisjoint(("you", "your", "yourself")):
        for start, end in _INSULT.matches(text, sentence.words):
            if not (
                has("elsewhere", text) or has("kindly_sense", text) or _OF_OTHERS.found(text, sentence.words)
            ) and is_asserted(sentence, start):
                yield sentence.finding(start, end, _BELITTLES)
        if _sneers(sentence) and is_asserted(sentence, len(text)):
            yield sentence.finding(1, len(text), _BELITTLES)


def _sneers(sentence: Sentence) -> bool:
    def shows(name: str) -> bool:
        return bool(mentioned(name, sentence.text, sentence.words))

    if not shows("slip") or has("softening", sentence.text.replace(" can not ", " ")):
        return False
    return sum(map(shows, ("sneer_attitude", "sneer_repetition", "sneer_triviality"))) > 1
