"""When every declaration parses but a brace is left over, the indentation tells which brace is at fault."""

from collections.abc import Iterator

from axon_lsp.syntax import messages
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.extent import line_indent, scan_extent
from axon_lsp.syntax.reader import GaveUp, TooDeep, TooManyFaults
from axon_lsp.syntax.tokens import Lexer, Source, Token
from axon_lsp.syntax.tree import Fault, Segment

_MOST_CHILDREN_SEARCHED = 200


def _indent(segment: Segment) -> int:
    return line_indent("\n" + segment.text, 0, segment.node.start + 1) or 0


def _misaligned_closers(segment: Segment) -> Iterator[tuple[Token, Token]]:
    """Each `{` whose `}` starts a line at another indent than the line of the `{`."""
    try:
        tokens = scan_extent(Lexer(Source(segment.text)), 0, _indent(segment)).tokens
    except (GaveUp, TooDeep, TooManyFaults):
        return
    openers: list[Token] = []
    for token in tokens:
        if token.text == "{":
            openers.append(token)
        elif token.text == "}" and openers:
            opener = openers.pop()
            if token.indent != opener.indent if token.leads else token.line > opener.line:
                yield opener, token


def explain_stray_closer(closer: Segment, previous: Segment | None) -> tuple[Segment, Fault]:
    if previous is not None and previous.kind == "declaration":
        for opener, brace in _misaligned_closers(previous):
            if brace.indent > opener.indent:
                return previous, messages.surplus_brace(brace)
    return closer, Fault(closer.node.start, closer.node.end, messages.SURPLUS_BRACE)


def explain_unclosed_block(opener: Segment, document: Document) -> tuple[Segment, Fault]:
    """A child that ends with a `}` to the left of its own keyword took the block's closer for the one it lost."""
    for child in document.segments[opener.index + 1 : opener.index + 1 + _MOST_CHILDREN_SEARCHED]:
        closer_indent = line_indent(child.text, child.node.start, len(child.text))
        if child.kind != "declaration" or child.faults:
            break
        if closer_indent is not None and closer_indent < _indent(child):
            lost = next((brace for brace, _ in _misaligned_closers(child)), None) or child.node.child("body")
            if lost is not None:
                return child, Fault(lost.start, lost.start + 1, messages.unclosed_text("{"))
    return opener, Fault(opener.node.end - 1, opener.node.end, messages.unclosed_text("{"))
