"""When every declaration parses but a brace is left over, the indentation tells which brace is at fault."""

from collections.abc import Iterator

from axon_lsp.syntax import messages
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.extent import line_indent, scan_extent
from axon_lsp.syntax.lost_marks import add_closer, never_closed, unclosed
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
    return closer, messages.stray_closer(Token("PUNCT", "}", closer.node.start, closer.node.end))


def explain_unclosed_block(opener: Segment, document: Document) -> tuple[Segment, Fault]:
    """A child that ends with a `}` to the left of its own keyword took the block's closer for the one it lost."""
    for child in document.segments[opener.index + 1 : opener.index + 1 + _MOST_CHILDREN_SEARCHED]:
        closer_indent = line_indent(child.text, child.node.start, len(child.text))
        if child.kind != "declaration" or child.faults:
            break
        if closer_indent is not None and closer_indent < _indent(child):
            for lost, taken in _misaligned_closers(child):
                return child, unclosed(child.text, lost, taken.previous)
            if body := child.node.child("body"):
                end = len(child.text[: body.end - 1].rstrip())
                fix = add_closer(child.text, "}", body.start + 1, end, child.node.start)
                return child, Fault(body.start, body.start + 1, never_closed("{"), fix)
    return opener, Fault(opener.node.end - 1, opener.node.end, never_closed("{"))
