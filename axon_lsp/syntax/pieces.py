"""Picks out the statements of a long flow whose trees depend on nothing around them.

Taking one over only ever saves time: the tree is the one that reading it again would give.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from parsimonious.exceptions import ParseError

from axon_lsp.language import words
from axon_lsp.syntax.extent import line_indent
from axon_lsp.syntax.grammar import rules
from axon_lsp.syntax.lexical_repair import Repairer
from axon_lsp.syntax.limits import PIECE_NESTING
from axon_lsp.syntax.reader import GaveUp, Mismatch, Reader, TooDeep
from axon_lsp.syntax.spares import LOOKAHEAD
from axon_lsp.syntax.tokens import Lexer, Source, Token
from axon_lsp.syntax.tree import Node, Piece, Segment

LONG_FLOW = 4000
"""In characters. A shorter one is read again as quickly as its pieces could be kept."""

_LONGEST_WITH_BLOCKS = 1000
_WITH_A_BLOCK = frozenset({"for", "par", "listen", "warden", "quant"})


def stretches_of(segment: Segment, source: Source, origin: int, taken: dict[Node, list[Piece]]) -> list[list[Piece]]:
    cutter = _Cutter(segment, source, origin, taken)
    for body in segment.node.all("body"):
        cutter.cut(body, ())
    return cutter.stretches


class _Cutter:
    def __init__(self, segment: Segment, source: Source, origin: int, taken: dict[Node, list[Piece]]) -> None:
        self.stretches: list[list[Piece]] = []
        self._was_recovered = segment.cuts is not None
        self._lexer = Lexer(source)
        self._origin = origin
        self._taken = taken

    def cut(self, body: Node, within: tuple[str, ...]) -> None:
        last: Piece | None = None
        items, at = body.children, 0
        while at < len(items):
            item = items[at]
            series = self._taken.get(item)
            if series is None and (piece := self._piece(item, items[at - 1].end if at else body.start, within)):
                series = [piece]
            if series is None:
                for block in _blocks_in(item):
                    self.cut(block, (*within, item.text))
                last, at = None, at + 1
                continue
            if series[0].within != within:
                series = [replace(piece, within=within) for piece in series]
            if last is None or last.indent != series[0].indent or self._are_apart(last, series[0]):
                self.stretches.append([])
            self.stretches[-1] += series
            last, at = series[-1], at + len(series)

    def _are_apart(self, first: Piece, second: Piece) -> bool:
        """Recovery may have passed over a `;` or a `}` between them."""
        origin = self._origin
        return self._was_recovered and self._lexer.lex(origin + first.node.end).start != origin + second.node.start

    def _piece(self, item: Node, after: int, within: tuple[str, ...]) -> Piece | None:
        is_divisible = item.end - item.start > _LONGEST_WITH_BLOCKS and any(_blocks_in(item))
        if is_divisible or item.broken or item.kind not in ("step", "statement", "let", "run"):
            return None
        nodes = list(item.walk())
        if any(node.kind in ("declaration", "epistemic") for node in nodes):
            return None
        if self._was_recovered and not self._parses_strictly(nodes):
            return None
        tokens = self._tokens(item, after)
        if not self._is_self_contained(tokens, nodes):
            return None
        return Piece(item, nodes, len(tokens), tokens[0].indent if self._is_tidy(tokens, nodes) else None, within)

    def _parses_strictly(self, nodes: list[Node]) -> bool:
        text, origin = self._lexer.text, self._origin
        reader = Reader(text, origin, 0, self._lexer.lex)
        try:
            found = rules()["statement"].match_core(
                reader, origin + nodes[0].start, defaultdict(dict), ParseError(text)
            )
        except (Mismatch, GaveUp, TooDeep):
            return False
        # Before text that does not parse, a statement may have read far on to find that it had ended.
        looked_ahead = sum(offset >= origin + nodes[0].end for offset in reader.tokens)
        strict = getattr(found, "node", None) if looked_ahead <= LOOKAHEAD else None
        return strict is not None and list(map(_outline, strict.walk())) == list(map(_outline, nodes))

    def _tokens(self, item: Node, after: int) -> list[Token]:
        text, lex = self._lexer.text, self._lexer.lex
        tokens: list[Token] = []
        offset, end, indent, previous = self._origin + after, self._origin + item.end, -1, None
        token = lex(self._origin + item.start)
        while token.start < end:
            own_line = line_indent(text, offset, token.start)
            if previous is None and own_line is not None and text[token.start - own_line - 1] not in "\r\n":
                own_line = None
            indent = indent if own_line is None else own_line
            token.indent, token.leads, token.previous = indent, own_line is not None, previous
            tokens.append(token)
            previous, offset, token = token, token.end, lex(token.end)
        return tokens

    def _is_self_contained(self, tokens: list[Token], nodes: list[Node]) -> bool:
        """It counts towards none of the limits on a declaration, other than that on tokens."""
        if sum(token.text in ("{", "[", "(", "<", "->") for token in tokens) > PIECE_NESTING:
            return False
        keywords = {self._origin + node.start for node in nodes if node.kind == "keyword"}
        return not any(
            token.text in ("anchor", "flow") or (token.leads and self._lexer.lex(token.end).kind == "ID")
            for token in tokens
            if token.text in words.top_level() and token.start not in keywords
        )

    def _is_tidy(self, tokens: list[Token], nodes: list[Node]) -> bool:
        """Its layout gives recovery no reason to look for a fault in it, whatever is wrong elsewhere."""
        text, origin = self._lexer.text, self._origin
        skipped = (text[origin + node.start : origin + node.end] for node in nodes if node.kind == "skipped")
        repairer = Repairer(self._lexer)
        return (
            tokens[0].leads
            and not any("\n" in part or "\r" in part for part in skipped)
            and not any(repairer.repair(token) for token in tokens)
            and _braces_line_up(tokens)
            and not any(map(_may_mislead, tokens, [*tokens[1:], tokens[0]]))
        )


def _blocks_in(item: Node) -> Iterator[Node]:
    if item.kind == "statement" and item.text == "if":
        branches = (branch for holder in (item, *item.all("else")) for branch in holder.all("branch"))
        yield from (body for branch in branches for body in branch.all("body"))
    elif item.kind == "statement" and item.text in _WITH_A_BLOCK:
        yield from item.all("body")


def _outline(node: Node) -> tuple[object, ...]:
    return node.kind, node.start, node.end, node.broken


def _braces_line_up(tokens: list[Token]) -> bool:
    """Each `}` is on the line of its `{` or lined up with it, and no `{` stands on a line that continues another."""
    margin = tokens[0].indent
    opened: list[tuple[Token, int, int]] = []
    """Each open `{`, with the number of its line and the indent of the items around it."""
    brackets: list[str] = []
    line, is_first_item = 0, False
    for token in tokens:
        line += token.leads
        if token.text == "}":
            if not opened or brackets:
                return False
            opener, opener_line, margin = opened.pop()
            if token.indent != opener.indent if token.leads else line != opener_line:
                return False
        elif token.leads:
            margin = token.indent if is_first_item else margin
            if token.indent < margin or (opened and token.indent <= opened[-1][0].indent):
                return False
        is_first_item = token.text == "{"
        if token.text == "{":
            if token.indent != margin or brackets:
                return False
            opened.append((token, line, margin))
        elif token.text in ("(", "["):
            brackets.append(token.text)
        elif (token.text in (")", "]") and not (brackets and brackets.pop())) or (
            token.text == ":" and "[" in brackets
        ):
            return False
    return not opened and not brackets


def _may_mislead(token: Token, following: Token) -> bool:
    """It could be taken for a key that stands in a value's place, or for the start of the next declaration."""
    before = token.previous.text if token.previous else ""
    if following.text == ":":
        return before in (":", "raise", "fallback")
    if token.text not in words.top_level():
        return False
    return token.text not in words.documented("statements") if token.leads else before == "}"
