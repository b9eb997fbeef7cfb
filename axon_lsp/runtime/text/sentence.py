"""A sentence, with its tokens and its place in the document."""

from axon_lsp.runtime.text.blocks import Block
from axon_lsp.runtime.text.edits import Citation, Span
from axon_lsp.runtime.text.passages import Passage
from axon_lsp.runtime.text.quantities import Quantity, read_quantities
from axon_lsp.runtime.text.tokens import token_spans, tokenise

_CLOSERS = "\"')] "


class Sentence:
    """`written`, `words` and `spans` have an entry for each token. Offsets are those of `Document.text`."""

    __slots__ = (
        "_spans",
        "_whole",
        "block",
        "citations",
        "end",
        "ending",
        "header",
        "heading",
        "introduces",
        "is_heading",
        "lead_in",
        "passage",
        "start",
        "words",
        "written",
    )

    def __init__(self, whole: str, start: int, end: int, block: Block, passage: Passage) -> None:
        self.start, self.end, self.block, self.passage = start, end, block, passage
        self.written, self.words = tokenise(whole, start, end)
        self.ending = whole[max(start, end - 8) : end].rstrip(_CLOSERS)[-1:]
        """The last character that closes no quote or bracket, such as a full stop."""
        self.citations: tuple[Citation, ...] = ()
        self.is_heading = block.kind == "heading"
        self.heading: Sentence | None = None
        self.lead_in: Sentence | None = None
        """The sentence that introduces this one's list or table."""
        self.header: Sentence | None = None
        self.introduces = False
        self._whole = whole
        self._spans: list[Span] | None = None

    @property
    def text(self) -> str:
        return self._whole[self.start : self.end]

    @property
    def spans(self) -> list[Span]:
        if self._spans is None:
            self._spans = token_spans(self._whole, self.start, self.end, len(self.words))
        return self._spans

    @property
    def quantities(self) -> list[Quantity]:
        return read_quantities(self.words)

    def span(self, first: int, last: int) -> Span:
        """Of the tokens `first:last`."""
        return self.spans[first][0], self.spans[last - 1][1]

    def tokens_within(self, start: int, end: int) -> list[int]:
        """Those that start between these offsets."""
        return [at for at, (first, _) in enumerate(self.spans) if start <= first < end]

    def excerpt(self, first: int, last: int) -> str:
        return self.written[first] if last == first + 1 else self._whole[slice(*self.span(first, last))]
