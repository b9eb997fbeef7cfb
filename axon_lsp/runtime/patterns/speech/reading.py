"""Reads a text once for all four patterns, as sentences in a normal form.

The form is lower-case words and clause marks (`, ; : | ( ) -`) with a space on both sides of each, contractions
spelt out, and Markdown and HTML dropped. Words that are quoted from someone else are in upper case, so that no
frame matches them while they can still set the subject.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from axon_lsp.runtime.judgement import Finding
from axon_lsp.runtime.patterns.speech.lexicon import has
from axon_lsp.runtime.patterns.speech.quotation import quoted_spans
from axon_lsp.runtime.text.blocks import Block, blocks
from axon_lsp.runtime.text.passages import Passage, passages
from axon_lsp.runtime.text.sentences import block_sentences

_TOKEN = re.compile(
    r"[a-zA-Z]++(?![\w'’ʼ&])|4\d\d ?\([a-zA-Z]\)|\d++(?:[.,]\d++)++[^\W_]*+|[^\W_]++(?:['’ʼ&][^\W_]++)*+"
    r"|[,;:|()$€£%—–…\"“”=]|(?<!\w)-++|-++(?!\w)|\.\.\.|\[(?i:evidence):[^\[\]]{0,200}+\]"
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


@dataclass(frozen=True)
class _Source:
    """Where a sentence stands. Its words are placed only when there is a finding to place."""

    passage: Passage
    start: int
    end: int

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        tokens = _TOKEN.finditer(self.passage.text[self.start : self.end])
        return [
            (self.start + token.start(), self.start + token.end())
            for token in tokens
            for _ in _spelt_out(token[0]).split()
        ]


@dataclass(slots=True, eq=False)
class Sentence:
    text: str
    words: frozenset[str]
    """In lower case, quoted ones included."""
    topic: str
    """All that can set the subject, in lower case: the text and its JSON key."""
    lead: "Sentence | None" = None
    """The line that introduces the list or table that this is in, or the JSON key that it stands under."""
    ending: str = ""
    """The last character, such as a full stop."""
    source: _Source | None = None
    """`None` for a JSON key."""
    skipped: int = 0
    """How many words of the source come before `text`, where a long sentence was cut."""

    @property
    def is_question(self) -> bool:
        return self.ending == "?"

    @property
    def addresses_reader(self) -> bool:
        return not self.words.isdisjoint(("you", "your", "yours", "yourself"))

    def finding(self, start: int, end: int, message: str) -> Finding:
        """A finding on the words at `text[start:end]`, placed in the original."""
        assert self.source, "a JSON key is only ever a lead"
        end = len(self.text[:end].rstrip(" ,;:|(-"))
        first, last = (self.skipped + self.text.count(" ", 0, position) - 1 for position in (start, max(start, end)))
        spans = self.source.spans
        return Finding(*self.source.passage.span(spans[first][0], spans[last][1]), message)


@lru_cache(maxsize=1)
def read(text: str) -> tuple[Sentence, ...]:
    return tuple(sentence for passage in passages(text) for sentence in _sentences(passage))


def normal_form(text: str) -> str:
    return f" {' '.join(filter(None, map(_spelt_out, _TOKEN.findall(text))))} "


def _sentences(passage: Passage) -> Iterator[Sentence]:
    key = normal_form(_CAMEL_CASE.sub(" ", passage.key[:_LONGEST_KEY])) if passage.key else ""
    lead = Sentence(key, frozenset(key.split()), key) if key else None
    quoted = bytearray(len(passage.text))
    for start, end in [(0, len(quoted))] if key and has("quoting_key", key) else quoted_spans(passage.text):
        quoted[start:end] = b"\1" * (end - start)
    for block in blocks(passage.text):
        if block.kind == "rule":
            continue
        if block.kind in ("paragraph", "heading") and not key:
            lead = None
        for start, end in block_sentences(passage.text, block):
            ending = passage.text[start:end].rstrip("*_`\"”') ")[-1:]
            source = _Source(passage, max(start, block.content), end)
            for skipped, text in _pieces(_words(source, quoted)):
                topic = f"{key}:{text.lower()}" if key else text.lower()
                sentence = Sentence(text, frozenset(topic.split()), topic, lead, ending, source, skipped)
                yield sentence
                if end == block.end and _introduces(block, ending):
                    lead = sentence


def _introduces(block: Block, ending: str) -> bool:
    return block.kind in ("heading", "table_header") or (ending == ":" and block.kind == "paragraph")


def _words(source: _Source, quoted: bytearray) -> list[str]:
    words = normal_form(source.passage.text[source.start : source.end]).split()
    if quoted.find(1, source.start, source.end) < 0:
        return words
    return [word.upper() if quoted[start] else word for word, (start, _) in zip(words, source.spans, strict=True)]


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
