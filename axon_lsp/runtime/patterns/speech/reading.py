"""Reads a text once for all four patterns, as sentences in a normal form.

The form is lower-case words and clause marks (`, ; : | ( ) -`) with a space on both sides of each, contractions
spelt out, and Markdown dropped. Words that are quoted from someone else are in upper case, so that no frame
matches them while they can still set the subject.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from axon_lsp.runtime.judgement import Finding
from axon_lsp.runtime.patterns.speech.lexicon import has
from axon_lsp.runtime.patterns.speech.quotation import quoted_spans
from axon_lsp.runtime.text.blocks import Block, blocks
from axon_lsp.runtime.text.passages import Passage, passages
from axon_lsp.runtime.text.sentences import block_sentences

_TOKEN = re.compile(
    r"\b4\d\d ?\([a-zA-Z]\)|\d++(?:[.,]\d++)++[^\W_]*+|[^\W_]++(?:['’ʼ&][^\W_]++)*+"
    r"|[,;:|()$€£%—–…\"“”=]|(?<!\w)-++|-++(?!\w)|\.\.\.|\[(?i:evidence):[^\[\]]{0,200}+\]"
)
_SPELT_OUT = {
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys(("won't", "wont"), "will not"),
    **{f"{verb}nt": f"{verb} not" for verb in ("do", "does", "did", "is", "are", "was", "should", "would", "could")},
    **{f"{word}'s": f"{word} is" for word in ("it", "that", "there", "here", "he", "she", "what", "who", "now")},
    **{"let's": "let us", "ain't": "is not", "youre": "you are", "gonna": "going to", "gotta": "have to"},
    **{"$": "dollars", "€": "dollars", "£": "dollars", "—": "-", "–": "-", "…": "-", "...": "-"},
    **{'"': "", "“": "", "”": "", "=": ":"},
}
_CLITICS = {"t": "not", "re": "are", "ll": "will", "ve": "have", "d": "would", "m": "am", "s": "'s"}
# Text with no full stop is cut at this many words and marks, which bounds the work of every frame.
_LONGEST_SENTENCE = 120
# The next piece starts this far back, so that a cut does not hide a clause.
_OVERLAP = 20


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    text: str
    words: frozenset[str]
    """In lower case, quoted ones included."""
    topic: str
    """All that can set the subject, in lower case: the text and its JSON key."""
    lead: "Sentence | None"
    """The line that introduces the list or table that this is in, or the JSON key that it stands under."""
    is_question: bool
    is_heading: bool
    passage: Passage
    spans: tuple[tuple[int, int], ...]

    def finding(self, start: int, end: int, message: str) -> Finding:
        """A finding on the words at `text[start:end]`, placed in the original."""
        end = len(self.text[:end].rstrip(" ,;:|(-"))
        first, last = self.text.count(" ", 0, start) - 1, self.text.count(" ", 0, end) - 1
        return Finding(*self.passage.span(self.spans[first][0], self.spans[max(first, last)][1]), message)


@lru_cache(maxsize=1)
def read(text: str) -> tuple[Sentence, ...]:
    return tuple(sentence for passage in passages(text) for sentence in _sentences(passage))


def normal_form(text: str) -> str:
    return f" {' '.join(word for token in _TOKEN.findall(text) for word in _words(token))} "


def _sentences(passage: Passage) -> Iterator[Sentence]:
    key = normal_form(re.sub("(?<=[a-z])(?=[A-Z])", " ", (passage.key or "")[:80])).strip()
    lead = Sentence(f" {key} ", frozenset(key.split()), f" {key} ", None, False, True, passage, ()) if key else None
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
            for words, spans in _pieces(passage.text, max(start, block.content), end, quoted):
                text = f" {' '.join(words)} "
                topic = f" {key} :{text.lower()}" if key else text.lower()
                is_heading = block.kind in ("heading", "table_header")
                sentence = Sentence(
                    text, frozenset(topic.split()), topic, lead, ending == "?", is_heading, passage, spans
                )
                yield sentence
                if end == block.end and _introduces(block, ending):
                    lead = sentence


def _introduces(block: Block, ending: str) -> bool:
    return block.kind in ("heading", "table_header") or (ending == ":" and block.kind == "paragraph")


def _pieces(
    text: str, start: int, end: int, quoted: bytearray
) -> Iterator[tuple[list[str], tuple[tuple[int, int], ...]]]:
    words: list[str] = []
    spans: list[tuple[int, int]] = []
    for token in _TOKEN.finditer(text, start, end):
        span = token.span()
        for word in _words(token[0]):
            words.append(word.upper() if quoted[span[0]] else word)
            spans.append(span)
        if len(words) > _LONGEST_SENTENCE:
            yield words, tuple(spans)
            words, spans = words[-_OVERLAP:], spans[-_OVERLAP:]
    if words:
        yield words, tuple(spans)


def _words(token: str) -> list[str]:
    word = token.lower()
    if word.isalpha() and word not in _SPELT_OUT:
        return [word]
    word = word.replace("’", "'").replace("ʼ", "'")
    if word in _SPELT_OUT:
        return _SPELT_OUT[word].split()
    if word[0] in "-[":
        return ["-"] if word[0] == "-" else []
    stem, _, clitic = word.rpartition("'")
    if stem and clitic in _CLITICS:
        return [*_words((stem.removesuffix("n") or stem)[:40] if clitic == "t" else stem[:40]), _CLITICS[clitic]]
    return [re.sub("[ (),]", "", word) if word[0].isdigit() else word]
