"""Finds the place of a lost bracket or brace by trial, where the layout did not give it away."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from axon_lsp.analysis.blocks import Blocks
from axon_lsp.analysis.editing.site import Site, Span
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.lost_marks import add_closer, margin_of_line
from axon_lsp.syntax.tokens import Token, tokens_and_comments
from axon_lsp.syntax.tree import Edit, Fix, Segment

_MOST_TRIALS = 60
_MOST_CHARACTERS_TRIED = 100_000
_MOST_SEGMENTS = 50
_LONGEST_TRIED = 20_000
"""An editor asks for fixes whenever the cursor is on a mark, so they must come quickly."""


def close_block(site: Site) -> Fix:
    """For an epistemic block: after what is indented under it, or if nothing is, after all that follows."""
    document, opener = site.module.document, site.span(site.segment.node)
    later = [site.span(segment.node, segment) for segment in document.segments[site.segment.index + 1 : -1]]
    margin = margin_of_line(site.text, opener.start)

    def is_under(span: Span) -> bool:
        return (
            len(margin_of_line(site.text, span.start)) > len(margin) or "\n" not in site.text[opener.end : span.start]
        )

    inside = list(takewhile(is_under, later)) or later
    return add_closer(site.text, "}", opener.end, inside[-1].end if inside else opener.end, opener.start)


class Trial:
    """The text that one lost mark can have spoilt, on which edits are tried."""

    def __init__(self, site: Site) -> None:
        self._segments = _spoilt(site)
        self._origin = site.module.document.start_of(self._segments[0])
        self._text = "".join(segment.text for segment in self._segments)
        self._fault = site.module.document.start_of(site.segment) + site.offset - self._origin

    @property
    def is_affordable(self) -> bool:
        return len(self._text) <= _LONGEST_TRIED

    def mends(self, fix: Fix) -> bool:
        return self._waste(fix.moved(-self._origin).edits) == 0

    def lost_mark(self) -> Fix | None:
        """At a place near the fault where all then parses, and the compiler skips the least."""
        tokens = [token for token in tokens_and_comments(self._text) if token.kind != "COMMENT"]
        most = min(_MOST_TRIALS, _MOST_CHARACTERS_TRIED // len(self._text))
        for mark in _missing(tokens):
            edits = sorted(_insertions(mark, tokens), key=lambda edit: abs(edit.start - self._fault))
            best: tuple[int, Edit] | None = None
            # Of two places that parse, the wider bracket is the likelier: `[a, b]`, not `a, [b]`.
            for edit in sorted(edits[:most]) if mark in "{[(" else edits[:most]:
                waste = self._waste([edit])
                if waste is not None and (best is None or waste < best[0]):
                    best = waste, edit
                if waste == 0:
                    break
            if best:
                at = self._origin + best[1].start
                return Fix(f"Add the missing `{mark}`", (Edit(at, at, best[1].text),))
        return None

    def _waste(self, edits: Iterable[Edit]) -> int | None:
        """How many items the compiler would pass over. None if the text would not parse."""
        text = self._text
        for start, end, inserted in sorted(edits, reverse=True):
            text = text[:start] + inserted + text[end:]
        document = Document(text)
        blocks = Blocks({segment for segment in document.segments if segment.kind in ("open", "close")})
        if document.broken or blocks.unclosed or blocks.stray_closers:
            return None
        nodes = (node for segment in document.segments for node in segment.node.walk())
        return sum(node.kind in ("stray", "skipped") and node.text != "," for node in nodes)


def _spoilt(site: Site) -> list[Segment]:
    segments, strays = site.module.document.segments, set(site.module.blocks.stray_closers)

    def is_debris(segment: Segment) -> bool:
        return segment in strays or (segment.kind == "junk" and segment.node.name is None)

    first = last = site.segment.index
    while first and is_debris(segments[first]) and last - first < _MOST_SEGMENTS:
        first -= 1
    while last + 1 < len(segments) and is_debris(segments[last + 1]) and last - first < _MOST_SEGMENTS:
        last += 1
    return segments[first : last + 1]


def _missing(tokens: list[Token]) -> Iterator[str]:
    counts = Counter(token.text for token in tokens)
    for opener, closer in ("{}", "[]", "()"):
        if abs(counts[opener] - counts[closer]) == 1:
            yield min(opener, closer, key=counts.__getitem__)


def _insertions(mark: str, tokens: list[Token]) -> Iterator[Edit]:
    if mark == "[":
        return (Edit(token.start, token.start, mark) for token in tokens)
    return (Edit(token.end, token.end, f" {mark}" if mark in "{}" else mark) for token in tokens)
