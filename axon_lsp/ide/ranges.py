"""What folds, and what a selection grows to."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from axon_lsp.ide.segment_cache import SegmentCache
from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE
from axon_lsp.syntax.lines import LineIndex
from axon_lsp.syntax.tokens import Token, tokens_and_comments
from axon_lsp.syntax.tree import Segment
from axon_lsp.workspace.source_file import SourceFile

Span = tuple[int, int]

_BLOCKS = frozenset({"body", "skipped"})
_LISTS_AND_CLAUSES = frozenset({"parameters", "arguments", "list", "field", "run", "clause", "role", "part", "let"})
_WORD = re.compile(r"\w+")
_LONGEST_WORD = 200


class Fold(NamedTuple):
    first_line: int
    last_line: int
    """Both from 0. The first stays in view, and so does a closing bracket that opens its line."""
    kind: Literal["comment", "imports"] | None = None


_folds: SegmentCache[list[Fold]] = SegmentCache()


def folds(file: SourceFile) -> list[Fold]:
    """In order, and at most one from any line."""
    document = file.document
    if len(document.text) > MAX_DOCUMENT_SIZE:
        return []
    found = list(_import_groups(file))
    for opener, closer in file.analysis.blocks.closer_of.items():
        start, end = document.start_of(opener) + opener.node.start, document.start_of(closer) + closer.node.end
        found.append(_fold(document.text, document.lines, start, end))
    for segment, own in _folds.all(file.analysis, _segment_folds).items():
        if own:
            line = document.lines.position(document.start_of(segment))[0]
            found += [Fold(line + first, line + last, kind) for first, last, kind in own]
    by_line = {fold.first_line: fold for fold in reversed(found) if fold.last_line > fold.first_line}
    return [by_line[line] for line in sorted(by_line)]


def _fold(text: str, lines: LineIndex, start: int, end: int) -> Fold:
    last, column = lines.position(end)
    closer_leads = text[end - column : end].lstrip() in ("}", "]", ")")
    return Fold(lines.position(start)[0], last - closer_leads)


def _segment_folds(segment: Segment) -> list[Fold]:
    """Blocks come first, so that they win over whatever else starts on their line."""
    text, lines = segment.text, LineIndex(segment.text)
    nodes = [n for n in segment.node.walk() if lines.position(n.start)[0] < lines.position(n.end)[0]]
    found = []
    for node in nodes:
        if node.kind in _BLOCKS:
            # Where `{` has a line of its own, the fold hangs from the header above it.
            header_end = node.start
            while header_end and text[header_end - 1].isspace():
                header_end -= 1
            found.append(_fold(text, lines, header_end, node.end))
    found += [_fold(text, lines, n.start, n.end) for n in nodes if n.kind in _LISTS_AND_CLAUSES or n.token == "STR"]
    return [*found, *_comment_folds(segment, lines)]


def _comment_folds(segment: Segment, lines: LineIndex) -> list[Fold]:
    """A block comment, or comments on lines of their own, one after another."""
    if "/" not in segment.text:
        return []
    found: list[Fold] = []
    # Any segment but the first begins on the last line of the one before.
    code_line = 0 if segment.index else -1
    for token in tokens_and_comments(segment.text, segment.cuts):
        first, last = lines.position(token.start)[0], lines.position(token.end)[0]
        if token.kind != "COMMENT":
            code_line = last
        elif first == code_line and first == last:
            continue
        elif found and found[-1].last_line + 1 == first != code_line:
            found[-1] = found[-1]._replace(last_line=last)
        else:
            found.append(Fold(first, last, "comment"))
    return found


def _import_groups(file: SourceFile) -> Iterator[Fold]:
    document = file.document
    groups: list[list[Segment]] = []
    for segment, subject in file.analysis.index.subjects("import"):
        if subject.node is segment.node:
            if not groups or groups[-1][-1].index + 1 != segment.index:
                groups.append([])
            groups[-1].append(segment)
    for first, *_, last in (group for group in groups if len(group) > 1):
        start, end = document.start_of(first) + first.node.start, document.start_of(last) + last.node.end
        yield Fold(document.lines.position(start)[0], document.lines.position(end)[0], "imports")


def selections(file: SourceFile, offset: int) -> list[Span]:
    """From the word at the cursor out to the whole file; each holds the one before."""
    document = file.document
    segment = document.segment_at(offset)
    base = document.start_of(segment)
    spans = [(base + start, base + end) for start, end in _spans_within(segment, offset - base)]
    for opener, closer in file.analysis.blocks.closer_of.items():
        spans.append((document.start_of(opener) + opener.node.start, document.start_of(closer) + closer.node.end))
    around = sorted({(start, end) for start, end in spans if start <= offset <= end}, key=lambda s: (s[1] - s[0], s))
    chain: list[Span] = []
    for start, end in (*around, (0, len(document.text))):
        if not chain or (start <= chain[-1][0] and chain[-1][1] <= end and (start, end) != chain[-1]):
            chain.append((start, end))
    return chain


def _spans_within(segment: Segment, offset: int) -> Iterator[Span]:
    text = segment.text
    if len(text) > MAX_DOCUMENT_SIZE:
        return
    yield from (word.span() for word in _WORD.finditer(text, max(offset - _LONGEST_WORD, 0), offset + _LONGEST_WORD))
    for node in segment.node.path_to(offset):
        yield node.start, node.end
        if node.kind == "body" and node.children:
            yield node.children[0].start, node.children[-1].end
    openers: list[Token] = []
    for token in tokens_and_comments(text, segment.cuts):
        if token.kind != "PUNCT" and token.start <= offset <= token.end:
            yield token.start, token.end
            if token.kind == "STR" and token.text.endswith('"') and len(token.text) > 2:
                yield token.start + 1, token.end - 1
        elif token.text in ("[", "("):
            openers.append(token)
        elif token.text in ("]", ")") and openers:
            yield openers.pop().start, token.end
