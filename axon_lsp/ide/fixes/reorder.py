"""Puts the strict anchors of a `run` ahead of the lenient ones."""

from collections.abc import Iterator

from axon_lsp.analysis.facts import bound_anchors
from axon_lsp.analysis.policy import is_lenient
from axon_lsp.ide.fixes.site import Site, Span
from axon_lsp.ide.fixes.surgery import line_end_after, start_with_comments
from axon_lsp.ide.formatting.style import margin_at
from axon_lsp.syntax.tree import Edit, Fix, Node


def strict_anchors_first(site: Site) -> Iterator[Fix]:
    """The order among the strict ones, and among the lenient ones, stays."""
    if (run := site.innermost("run")) is None:
        return
    names = bound_anchors(run)
    reordered = sorted(names, key=lambda name: _is_lenient(site, name))
    parts = {name: _with_comments(site, site.span(name)) for name in names}
    # Comments can only move with their anchors where each anchor has a line to itself.
    movable = min(map(len, parts.values()))
    edits = [
        Edit(*old, site.text[new.start : new.end])
        for name, replacement in zip(names, reordered, strict=True)
        for old, new in zip(parts[name][:movable], parts[replacement], strict=False)
        if site.text[old.start : old.end] != site.text[new.start : new.end]
    ]
    yield Fix("Put the strict anchors first", tuple(sorted(edits)))


def _is_lenient(site: Site, name: Node) -> bool:
    found = site.file.analysis.resolve(name.text)
    return found is not None and is_lenient(found[1].node)


def _with_comments(site: Site, name: Span) -> list[Span]:
    """The name, the comments above it, and the comment at the end of its line."""
    after = name.end + site.text.startswith(",", name.end)
    line_end = line_end_after(site.text, after)
    if line_end is None or margin_at(site.text, name.start) is None:
        return [name]
    return [name, Span(start_with_comments(site, site.segment, name.start), name.start), Span(after, line_end)]
