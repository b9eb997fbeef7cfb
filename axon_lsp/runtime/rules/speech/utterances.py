"""A document's sentences as frames see them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from axon_lsp.runtime.rules.frames import Frames, has, line, pattern
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.values.judgement import Finding

# A longer sentence is taken in overlapping pieces, which bounds the work of whatever looks along one.
LONGEST = 120
_OVERLAP = 20
NEIGHBOURHOOD = 2
"""How many sentences on each side can set a sentence's subject."""
_TAG_OF_A_COMMAND = ", (okay | ok | alright | yeah | (would | will) you) $"
READER = frozenset(("you", "your", "yours", "yourself", "u", "ur"))


@dataclass(eq=False)
class Utterance:
    document: Document
    sentence: Sentence
    skipped: int
    """How many of the sentence's tokens come before `words`."""
    words: list[str]
    text: str
    """The `line` of `words`."""

    @cached_property
    def lead(self) -> str:
        """The line of its table's header, of what introduces its list, of its JSON key, or of "My pick?" before it."""
        lead, start = lead_of(self.sentence), self.sentence.start
        asked = self.document.sentence_at(start - 1) if self.document.text.endswith("? ", 0, start) else None
        if not lead and asked and asked.words[:1] in (["my"], ["your"]):
            lead = asked
        words = lead.words[-LONGEST:] if lead else name_words(self.sentence.passage.key)
        return line(words) if words else ""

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
