"""The one reading of a text, made lazily and once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Set
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

from axon_lsp.runtime.text.outline import outlined_sentences
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.visible import Styled, Visible
from axon_lsp.runtime.values.judgement import Finding

T = TypeVar("T")

_START = attrgetter("start")
_MOST_CITATIONS = 100
"""For one sentence."""


class Document:
    """All that is learnt of a text is kept here and nowhere else, so it goes when the document does."""

    def __init__(self, original: str, citable: Set[str] = frozenset()) -> None:
        """`citable` has the names by which the text may cite a chunk, each a `plain_name`."""
        self.original = original
        self.citable = citable
        self._derived: dict[Callable[[Document], Any], Any] = {}

    @cached_property
    def visible(self) -> Visible:
        return Visible(self.original, self.citable)

    @cached_property
    def text(self) -> str:
        """What a reader sees, then what the markup hid. JSON keeps its keys and its punctuation."""
        return self.visible.text

    @cached_property
    def sentences(self) -> list[Sentence]:
        """In order. Of JSON, those of each value; a key is its passage's."""
        bold = {(start, end) for start, end, style in self.visible.styles if style == "bold"}
        found = [each for passage in self.visible.passages for each in outlined_sentences(self.text, passage, bold)]
        worded = (
            [each for each in found if each.words and each.passage.kind != "hidden"] if self.visible.citations else []
        )
        for place, citation in self.visible.citations if worded else ():
            following = bisect_left(worded, place, key=_START)
            owner = worded[max(0, following - 1)]
            # A marker belongs to the sentence before it, even from the next line, unless it opens an entry.
            if (
                following < len(worded)
                and owner.end < place
                and not self.text[place : worded[following].start].strip(" ")
            ):
                block = worded[following].block
                if (block.kind == "item" and block.start < place) or (
                    citation.form != "evidence" and self.text[place - 1] == "\n"
                ):
                    owner = worded[following]
            owner.citations += (citation,) * (len(owner.citations) < _MOST_CITATIONS)
        return found

    @cached_property
    def vocabulary(self) -> set[str]:
        return set(chain.from_iterable(sentence.words for sentence in self.sentences))

    def sentence_at(self, offset: int) -> Sentence | None:
        """The last one that starts at or before `offset`."""
        number = bisect_right(self.sentences, offset, key=_START)
        return self.sentences[number - 1] if number else None

    def styles_in(self, sentence: Sentence) -> list[Styled]:
        """The bold runs, code spans and links that start in the sentence."""
        styles = self.visible.styles
        return styles[bisect_left(styles, (sentence.start,)) : bisect_left(styles, (sentence.end,))]

    def finding(self, start: int, end: int, message: str) -> Finding:
        """A finding on `text[start:end]`, with the offsets of the original."""
        return Finding(*self.visible.original_span(start, end), message)

    def derived(self, make: Callable[["Document"], T]) -> T:
        """`make(self)`, worked out once, for what several rules learn from one text."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made
