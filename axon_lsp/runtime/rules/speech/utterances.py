"""A document's sentences as frames see them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from axon_lsp.runtime.rules.speech.frames import Frames, has, line, pattern
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import tokenise
from axon_lsp.runtime.values.judgement import Finding

# A longer sentence is taken in overlapping pieces, which bounds the work of whatever looks along one.
LONGEST = 120
_OVERLAP = 20
NEIGHBOURHOOD = 2
"""How many sentences on each side can set a sentence's subject."""
_LONGEST_KEY = 80
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")
_TAG_OF_A_COMMAND = ", (okay | ok | alright | yeah | (would | will) you) $"
READER = frozenset(("you", "your", "yours", "yourself", "u", "ur"))


@dataclass(slots=True, eq=False)
class Utterance:
    document: Document
    sentence: Sentence
    skipped: int
    """How many of the sentence's tokens come before `words`."""
    words: list[str]
    text: str
    """The `line` of `words`."""
    _lead: str | None = field(default=None, init=False)

    @property
    def lead(self) -> str:
        """The line of its table's header, of what introduces its list, or of its JSON key."""
        if self._lead is None:
            lead = lead_of(self.sentence) or self._own_question()
            words = lead.words[-LONGEST:] if lead else key_words(self.sentence)
            self._lead = line(words) if words else ""
        return self._lead

    def _own_question(self) -> Sentence | None:
        """One that the writer asks only to answer it: `My pick? This one.`"""
        start = self.sentence.start
        previous = self.document.sentence_at(start - 1) if self.document.text.endswith("? ", 0, start) else None
        return previous if previous and previous.words[:1] in (["my"], ["your"]) else None

    @property
    def is_question(self) -> bool:
        return self.sentence.ending == "?" and not has(_TAG_OF_A_COMMAND, self.text)

    @property
    def addresses_reader(self) -> bool:
        return not READER.isdisjoint(self.words)

    def spans(self, frames: Frames) -> Iterator[Span]:
        return frames.spans(self.text, self.words)

    def spans_of(self, frame: str) -> Iterator[Span]:
        return (match.span() for match in pattern(frame).finditer(self.text))

    def up_to(self, position: int) -> str:
        """The last few words of its cell before `position`, closed by a `/` for a frame to end on."""
        return f"{self.text[max(0, position - 80) : position].rpartition('|')[2]} | "

    def place(self, position: int) -> Span:
        """In the document's text, of the word that follows the space at `position`."""
        return self.sentence.spans[self.skipped + min(self.text.count(" ", 0, position), len(self.words) - 1)]

    def finding(self, start: int, end: int, message: str) -> Finding:
        start = end - len(self.text[start:end].lstrip(" ,;:|-")) - 1
        last = self.text[:end].rstrip(" ,;:|(-").rfind(" ")
        return self.document.finding(self.place(start)[0], self.place(max(start, last))[1], message)


def utterances(document: Document, sentence: Sentence) -> Iterator[Utterance]:
    for skipped in range(0, len(sentence.words), LONGEST - _OVERLAP):
        words = sentence.words[skipped : skipped + LONGEST]
        yield Utterance(document, sentence, skipped, words, line(words))
        if skipped + LONGEST >= len(sentence.words):
            return


def lead_of(sentence: Sentence) -> Sentence | None:
    lead_in = sentence.lead_in if sentence.lead_in and sentence.lead_in.ending == ":" else None
    return sentence.header or lead_in or (sentence.heading if sentence.block.kind == "item" else None)


def key_words(sentence: Sentence) -> list[str]:
    key = _CAMEL_CASE.sub(" ", (sentence.passage.key or "")[:_LONGEST_KEY])
    return tokenise(key, 0, len(key))[1] if key else []
