"""Edits that add and remove items as their author would: in the file's layout, and with no comment lost."""

import re

from axon_lsp.analysis.editing.site import Site, Span
from axon_lsp.syntax.style import margin_at
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Edit, Segment

_LINE_TAIL = re.compile(r"[ \t]*(?://[^\r\n]*|/\*(?:(?!\*/)[^\r\n])*\*/[ \t]*)?(?=[\r\n]|\Z)")
_SPACE = re.compile(r"[ \t\r\n]*")


def line_end_after(text: str, offset: int) -> int | None:
    """The end of the line, if no more than a comment follows `offset` on it."""
    tail = _LINE_TAIL.match(text, offset)
    return tail.end() if tail else None


def start_with_comments(site: Site, segment: Segment, start: int) -> int:
    """Where the comments on the lines directly above `start` begin, leaving out those about the file."""
    origin = site.module.document.start_of(segment)
    for token in reversed(list(tokens_and_comments(site.text[origin:start], segment.cuts))):
        is_adjacent = site.text.count("\n", origin + token.end, start) < 2
        is_its_own = token.kind == "COMMENT" and not token.text.startswith(("//!", "/*!"))
        if not (is_adjacent and is_its_own and margin_at(site.text, origin + token.start) is not None):
            break
        start = origin + token.start
    return start


def add_after(site: Site, item: Span, additions: list[str], comma: str = "") -> list[Edit]:
    """On lines of their own if `item` has one, and otherwise beside it."""
    margin = margin_at(site.text, item.start)
    separator = " " if margin is None else site.style.newline + margin
    added = separator + (comma + separator).join(additions)
    line_end = None if margin is None else line_end_after(site.text, item.end)
    if line_end in (None, item.end) or not comma:
        return [Edit(line_end or item.end, line_end or item.end, comma + added)]
    assert line_end
    return [Edit(item.end, item.end, comma), Edit(line_end, line_end, added)]


def add_before(site: Site, segment: Segment, item: Span, addition: str) -> Edit:
    if (margin := margin_at(site.text, item.start)) is None:
        return Edit(item.start, item.start, addition + " ")
    start = start_with_comments(site, segment, item.start)
    return Edit(start, start, addition + site.style.newline + margin)


def remove(site: Site, span: Span, *, keep_comments: bool = True) -> Edit:
    """Takes the space on one side too, so that no empty line or double space is left."""
    text, (start, end) = site.text, span
    after = _SPACE.match(text, end)
    assert after
    inside = tokens_and_comments(text[start:end]) if keep_comments else ()
    if comments := [token.text for token in inside if token.kind == "COMMENT"]:
        line_break = site.style.newline + (margin_at(text, start) or site.style.indent)
        line_end = line_end_after(text, end)
        ends_line = line_end is not None and not text[end:line_end].strip()
        if ends_line:
            return Edit(start, end, line_break.join(comments))
        return Edit(start, after.end(), line_break.join((*comments, "")))
    before = text[len(text[:start].rstrip(" \t\r\n")) : start]
    breaks_before, breaks_after = (space.count("\n") for space in (before, after[0]))
    follows_opener = text.endswith(("{", "["), 0, start - len(before))
    precedes_closer = text.startswith(("}", "]"), after.end())
    if start == len(before):
        keeps_after = False
    elif bool(breaks_before) != bool(breaks_after):
        keeps_after = breaks_after > 0
    else:
        is_wider = (breaks_after, bool(after[0])) >= (breaks_before, True)
        keeps_after = precedes_closer or (is_wider and not follows_opener)
    return Edit(start - len(before), end, "") if keeps_after else Edit(start, after.end(), "")


def remove_from_list(site: Site, items: list[Span], index: int) -> list[Edit]:
    """With one of its commas. The list must have another item."""
    is_last = index == len(items) - 1
    left, right = items[index - is_last], items[index - is_last + 1]
    comma = left.end + next(t.start for t in tokens_and_comments(site.text[left.end : right.start]) if t.text == ",")
    if not is_last:
        return [remove(site, Span(left.start, comma + 1))]
    if not site.text[comma + 1 : right.start].strip(" \t"):
        return [Edit(comma, right.end, "")]
    return [Edit(comma, comma + 1, ""), remove(site, right)]


def declare_before(site: Site, segment: Segment, declaration: str) -> Edit:
    """At the top level, ahead of the declaration or epistemic block that holds `segment`, and of its comments."""
    outermost = _outermost(site, segment)
    start = start_with_comments(site, outermost, site.span(outermost.node, outermost).start)
    margin = margin_at(site.text, start)
    start -= len(margin or "")
    return Edit(start, start, site.style.newline * (margin is None) + declaration + site.style.newline * 2)


def declare_after(site: Site, segment: Segment, declaration: str) -> Edit:
    outermost = _outermost(site, segment)
    last = site.module.blocks.closer_of.get(outermost, outermost)
    line_end = line_end_after(site.text, site.span(last.node, last).end)
    if line_end is None or last.faults or last.kind == "open":
        return declare_before(site, segment, declaration)
    return Edit(line_end, line_end, site.style.newline * 2 + declaration)


def _outermost(site: Site, segment: Segment) -> Segment:
    pairs = site.module.blocks.closer_of.items()
    around = (opener for opener, closer in pairs if opener.index < segment.index < closer.index)
    return min(around, key=lambda opener: opener.index, default=segment)
