"""What the formatter must leave as it is: text that does not parse, and the lines that ignore comments silence."""

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.syntax.style import has_line_break, margin_at
from axon_lsp.syntax.tree import Segment


def unparsed_segments(analysis: FileAnalysis) -> set[Segment]:
    """Those with a fault, and those that may be parts of them. Their indents show where a brace is lost."""
    broken = {*analysis.broken, *analysis.blocks.stray_closers, *analysis.blocks.unclosed}
    if not broken:
        return set()
    groups: list[list[Segment]] = []
    depth = 0
    for segment in analysis.document.segments[:-1]:
        if not groups or not (depth or _may_continue(groups[-1], segment, broken)):
            groups.append([])
        groups[-1].append(segment)
        depth = max(depth + (segment.kind == "open") - (segment.kind == "close"), 0)
    return {segment for group in groups if not broken.isdisjoint(group) for segment in group}


def _may_continue(group: list[Segment], segment: Segment, broken: set[Segment]) -> bool:
    """A `}` too many ends a flow early, and leaves the rest of it at the top level."""
    if segment.kind == "close":
        return True
    could_be_inner = segment.kind == "junk" or segment.node.kind in ("let", "run")
    if not has_line_break(segment.text[: segment.node.start]):
        return could_be_inner or group[-1] in broken
    return could_be_inner and _indent(segment) > _indent(group[0])


def _indent(segment: Segment) -> int:
    return len(margin_at(segment.text, segment.node.start) or "")


def pinned_lines(analysis: FileAnalysis) -> set[int]:
    """Splitting or joining one of these would change what an ignore comment silences."""
    document = analysis.document
    pinned: set[int] = set()
    for segment, ignores in analysis.ignores.items():
        for offset in (document.start_of(segment) + ignore.start for ignore in ignores):
            line = document.lines.position(offset)[0]
            pinned.update((line, line + (margin_at(document.text, offset) is not None)))
    return pinned
