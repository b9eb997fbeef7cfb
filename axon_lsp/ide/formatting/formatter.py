"""The edits that lay out a file, or some of its lines."""

from collections.abc import Iterator

from axon_lsp.ide.formatting.gaps import Gap, IsPinned, SegmentGaps
from axon_lsp.ide.formatting.lines import Break
from axon_lsp.ide.formatting.untouchable import pinned_lines, unparsed_segments
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.style import style_of
from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.syntax.tree import Edit, Segment
from axon_lsp.workspace.rewrite import difference
from axon_lsp.workspace.source_file import SourceFile


def format_document(file: SourceFile, indent: str | None = None) -> list[Edit]:
    """In order, and each as small as it can be. With no `indent`, the file keeps its own."""
    return format_range(file, 0, len(file.text), indent)


def format_range(file: SourceFile, start: int, end: int, indent: str | None = None) -> list[Edit]:
    """Those of the document's edits that place a token or a comment of the lines from `start` to `end`."""
    text, lines = file.text, file.document.lines
    style = style_of(file.document, indent)
    last_line, column = lines.position(end)
    if column == 0 and start < end < len(text):
        last_line -= 1
    start, end = lines.line_span(lines.position(start)[0])[0], lines.line_span(last_line)[1]
    edits = []
    for origin, gap in _gaps(file, start, end):
        old = text[origin + gap.start : origin + gap.end]
        new = style.newline * gap.breaks + style.indent * gap.level if gap.breaks else " " * gap.spaces
        if old != new and start <= origin + gap.end <= end:
            edits.append(difference(old, new, origin + gap.start))
    return edits


def _gaps(file: SourceFile, start: int, end: int) -> Iterator[tuple[int, Gap]]:
    document = file.document
    unparsed, pinned = unparsed_segments(file.analysis), pinned_lines(file.analysis)
    # One segment more is laid out, because whether it is tall decides the blank line after it.
    first = max(document.segment_at(start).index - 1, 0)
    depth, previous, was_tall = 0, None, False
    for segment in document.segments:
        origin = document.start_of(segment)
        if origin > end:
            return
        depth = 0 if segment.kind == "end" else max(depth - (segment.kind == "close"), 0)
        if segment.index >= first and segment not in unparsed and not segment.faults:
            laid_out = SegmentGaps(segment, depth, _pin_test(document, origin, pinned))
            is_tall = laid_out.is_tall or segment.kind in ("open", "close")
            lead = _lead(laid_out, segment, previous, is_tall or was_tall)
            yield from ((origin, gap) for gap in (*lead, *laid_out.gaps))
            was_tall = is_tall
        else:
            was_tall = False
        depth += segment.kind == "open"
        previous = segment


def _pin_test(document: Document, origin: int, pinned: set[int]) -> IsPinned:
    return lambda offset: bool(pinned) and document.lines.position(origin + offset)[0] in pinned


def _lead(laid_out: SegmentGaps, segment: Segment, previous: Segment | None, beside_tall: bool) -> list[Gap]:
    opens, closes = previous is not None and previous.kind == "open", segment.kind == "close"
    if previous is None or segment.kind == "end":
        line_break = Break.AS_WRITTEN
    elif opens or closes:
        line_break = Break.NEVER if opens and closes else Break.ALWAYS
    else:
        line_break = Break.WITH_BLANK_LINE if beside_tall else Break.ALWAYS
    gaps = laid_out.lead(line_break, at_edge=opens or closes, closes=closes)
    if segment.kind == "end":
        gaps[-1].breaks = 1
    if previous is None:
        gaps[0].start += segment.text.startswith(BYTE_ORDER_MARK)
        gaps[0].breaks = gaps[0].spaces = 0
    return gaps
