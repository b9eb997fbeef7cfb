"""Reads a text once for all four patterns, as sentences in a normal form.

The form is lower-case words and clause marks (`, ; : | ( ) -`) with a space on both sides of each, contractions
spelt out, and Markdown and HTML dropped. Words that are quoted from someone else are in upper case, so that no
frame matches them while they can still set the subject.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from axon_lsp.runtime.rules.old_text.blocks import Block, blocks
from axon_lsp.runtime.rules.old_text.passages import Passage, passages
from axon_lsp.runtime.rules.old_text.sentences import sentences
from axon_lsp.runtime.rules.speech.lexicon import has
from axon_lsp.runtime.rules.speech.quotation import quoted_spans
from axon_lsp.runtime.values.judgement import Finding

_CITATION = re.compile(r"\[(?i:evidence):[^\[\]]{0,200}+\]")
_TOKEN = re.compile(
    r"[a-zA-Z]++(?![\w'’ʼ&])|4\d\d ?\([a-zA-Z]\)|\d++(?:[.,]\d++)++[^\W_]*+|[^\W_]++(?:['’ʼ&][^\W_]++)*+"
    rf"|[,;:|()$€£%—–…\"“”=]|(?<!\w)-++|-++(?!\w)|\.\.\.|{_CITATION.pattern}"
    r"|</?(?i:b|i|u|em|strong|mark|span|code|p|br|li|[uo]l|div|t[dhr]|h[1-6]) ?/?>"
)
_SPELT_OUT = {
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "are", "was", "should", "would", "could")},
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "here", "he", "she", "what", "who", "now")},
    "let's": "let us",
    "ain't": "is not",
    "youre": "you are",
    "gonna": "going to",
    "gotta": "have to",
    "$": "dollars",
    "€": "dollars",
    "£": "dollars",
    "—": "-",
    "–": "-",
    "…": "-",
    "...": "-",
    '"': "",
    "“": "",
    "”": "",
    "=": ":",
}
_CLITICS = {"t": "not", "re": "are", "ll": "will", "ve": "have", "d": "would", "m": "am", "s": "'s"}
_INLINE_TAGS = frozenset(("b", "i", "u", "em", "strong", "mark", "span", "code"))
# Text with no full stop is cut at this many words and marks, which bounds the work of every frame.
_LONGEST_SENTENCE = 120
# The next piece starts this far back, so that a cut does not hide a clause.
_OVERLAP = 20
_LONGEST_WORD = 40
_LONGEST_KEY = 80
_CAMEL_CASE = re.compile("(?<=[a-z])(?=[A-Z])")
# Enough for a long answer, so that an edit costs only the sentences that it changes.
SENTENCES_REMEMBERED = 512
_LONGEST_REMEMBERED = 1000
# These turn no command into a question.
_TAGS = (", okay ", ", ok ", ", alright ", ", yeah ", ", would you ", ", will you ", ", got it ")
_IS_SHORTENED = re.compile(r" 's (?=(?:the|a|an|your|not|going to) )")


@dataclass(slots=True, eq=False)
class Sentence:
    """It has no place: the same words under the same lead are one object, so what is learnt of it can be cached."""

    text: str
    words: frozenset[str]
    """In lower case, quoted ones included."""
    topic: str
    """All that can set the subject, in lower case: the text and its JSON key."""
    lead: "Sentence | None" = None
    """The line that introduces the list or table that this is in, or the JSON key that it stands under."""
    ending: str = ""
    """The last character, such as a full stop."""
    skipped: int = 0
    """How many words come before `text`, where a long sentence was cut."""
    is_a_key: bool = False

    @property
    def is_question(self) -> bool:
        return self.ending == "?" and not self.text.endswith(_TAGS)

    @property
    def addresses_reader(self) -> bool:
        return not self.words.isdisjoint(("you", "your", "yours", "yourself"))


class Offence(NamedTuple):
    """A finding on `Sentence.text[start:end]`."""

    start: int
    end: int
    message: str


@dataclass
class Source:
    """Where a sentence stands. Its words are placed only when there is a finding to place."""

    passage: Passage
    start: int
    end: int

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return _word_spans(self.passage.text[self.start : self.end])

    def finding(self, sentence: Sentence, offence: Offence) -> Finding:
        start, end = offence.start, len(sentence.text[: offence.end].rstrip(" ,;:|(-"))
        first, last = (sentence.skipped + sentence.text.count(" ", 0, at) - 1 for at in (start, max(start, end)))
        span = self.passage.span(self.start + self.spans[first][0], self.start + self.spans[last][1])
        return Finding(*span, offence.message)


@lru_cache(maxsize=1)
def read(text: str) -> tuple[tuple[Sentence, Source], ...]:
    return tuple(placed for passage in passages(text) for placed in _sentences(passage))


def normal_form(text: str) -> str:
    # Words recur, so it pays to look them up whole, unless a token may run across a space.
    text = _CITATION.sub(" ", text)
    if " (" in text or "<" in text or len(text) > _LONGEST_REMEMBERED:
        return f" {_all_spelt_out(text)} "
    return f" {' '.join(filter(None, map(_remembered_word, text.split())))} "


def _all_spelt_out(text: str) -> str:
    return " ".join(filter(None, map(_spelt_out, _TOKEN.findall(text))))


_remembered_word = lru_cache(maxsize=8192)(_all_spelt_out)


def _sentences(passage: Passage) -> Iterator[tuple[Sentence, Source]]:
    text = passage.text
    lead = _key(passage.key[:_LONGEST_KEY]) if passage.key else None
    key = lead.text if lead else ""
    quoted = bytearray(len(text))
    for start, end in [(0, len(quoted))] if key and has("quoting_key", key) else quoted_spans(text):
        quoted[start:end] = b"\1" * (end - start)
    spans = sentences(text)
    for block in blocks(text):
        if block.kind == "rule":
            continue
        if block.kind in ("paragraph", "heading") and not key:
            lead = None
        for start, end in spans[bisect_left(spans, (block.start,)) : bisect_left(spans, (block.end,))]:
            ending = text[start:end].rstrip("*_`\"”') ")[-1:]
            source = Source(passage, max(start, block.content), end)
            reader = _remembered if end - start <= _LONGEST_REMEMBERED else _normalised
            pieces = reader(text[source.start : end], bytes(quoted[source.start : end]), key, lead, ending)
            for sentence in pieces:
                yield sentence, source
            if pieces and end == block.end and _introduces(block, ending):
                lead = pieces[-1]


@lru_cache(maxsize=SENTENCES_REMEMBERED)
def _key(written: str) -> Sentence:
    key = normal_form(_CAMEL_CASE.sub(" ", written))
    return Sentence(key, frozenset(key.split()), key, is_a_key=True)


def _introduces(block: Block, ending: str) -> bool:
    return block.kind in ("heading", "table_header") or (ending == ":" and block.kind == "paragraph")


def _normalised(written: str, quoted: bytes, key: str, lead: Sentence | None, ending: str) -> list[Sentence]:
    words = _IS_SHORTENED.sub(" is ", normal_form(written)).split()
    if 1 in quoted:
        placed = zip(words, _word_spans(written), strict=True)
        words = [word.upper() if quoted[start] else word for word, (start, _) in placed]
    found = []
    for skipped, text in _pieces(words):
        topic = f"{key}:{text.lower()}" if key else text.lower()
        found.append(Sentence(text, frozenset(topic.split()), topic, lead, ending, skipped))
    return found


_remembered = lru_cache(maxsize=SENTENCES_REMEMBERED)(_normalised)


def _word_spans(written: str) -> list[tuple[int, int]]:
    return [token.span() for token in _TOKEN.finditer(written) for _ in _spelt_out(token[0]).split()]


def _pieces(words: list[str]) -> Iterator[tuple[int, str]]:
    for skipped in range(0, len(words), _LONGEST_SENTENCE - _OVERLAP):
        yield skipped, f" {' '.join(words[skipped : skipped + _LONGEST_SENTENCE])} "
        if skipped + _LONGEST_SENTENCE >= len(words):
            return


@lru_cache(maxsize=4096)
def _spelt_out(token: str) -> str:
    word = token[:_LONGEST_WORD].lower().replace("’", "'").replace("ʼ", "'")
    if word in _SPELT_OUT:
        return _SPELT_OUT[word]
    if word[0] == "<":
        return "" if word.strip("</ >") in _INLINE_TAGS else ";"
    if word[0] in "-[":
        return "-" if word[0] == "-" else ""
    stem, _, clitic = word.rpartition("'")
    if stem and clitic in _CLITICS:
        return f"{_spelt_out((stem.removesuffix('n') or stem) if clitic == 't' else stem)} {_CLITICS[clitic]}"
    return re.sub("[ (),]", "", word) if word[0].isdigit() else word
