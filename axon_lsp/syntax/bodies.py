"""Expressions for what stands between brackets: bodies of items, and text that the compiler skips."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

from parsimonious import expressions

from axon_lsp.language.declarations import BodySpec
from axon_lsp.syntax.expressions import collect, first_literals
from axon_lsp.syntax.limits import MAX_NESTING, PIECE_NESTING
from axon_lsp.syntax.reader import Expression, Match, Mismatch, Reader, TooDeep
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Node

AnchorRule = Callable[[], Expression]


class Body(expressions.Compound):  # type: ignore[misc]
    """`"{" item* "}"`. It takes an anchor as an item anywhere, so that the analysis can say it is out of place."""

    openers = ("{",)

    def __init__(self, item: Expression, anchor_rule: AnchorRule, spec: BodySpec | None = None) -> None:
        super().__init__(item)
        self.anchor_rule = anchor_rule
        self.spec = spec

    @cached_property
    def item_openers(self) -> frozenset[str]:
        return frozenset(literal for literal in first_literals(self.members[0])[0] if literal[0].isalpha())

    def takes_spares(self, reader: Reader) -> bool:
        return self.members[0].name == "statement" and reader.depth <= PIECE_NESTING

    def item_rule(self, reader: Reader, token: Token, offset: int) -> Expression:
        if token.text == "anchor" and "anchor" not in self.item_openers and reader.at_anchor(token):
            reader.holds_anchor = True
            reader.swallow(token, offset)
            return self.anchor_rule()
        return self.members[0]

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> Match | None:
        opener = reader.token(offset)
        recovery = reader.recovery
        if opener.text != "{":
            if recovery is not None:
                recovery.expect(opener, ("`{`",))
            return None
        reader.depth += 1
        if reader.depth > MAX_NESTING:
            raise TooDeep(opener)
        items: list[Node] = []
        if recovery is not None:
            end = recovery.read_body(self, opener, opener.end, items)
        else:
            end = opener.end
            while (token := reader.token(end)).text != "}":
                if (spare := reader.spares.get(token.start)) and self.takes_spares(reader):
                    items += spare.nodes(reader.origin)
                    end = spare.end
                    continue
                found = self.item_rule(reader, token, end).match_core(reader, end, cache, error)
                if found is None:
                    raise Mismatch
                collect(found, items)
                end = found.end
            end = token.end
        reader.depth -= 1
        match = Match(offset, end, Node("body", opener.start - reader.origin, end - reader.origin, "{", tuple(items)))
        if recovery is not None:
            recovery.matched[offset] = match
        return match


class Balanced(expressions.Expression):  # type: ignore[misc]
    """Tokens that the compiler throws away, up to the matching closer. Only an anchor among them is kept."""

    def __init__(self, opener: str, closer: str, anchor_rule: AnchorRule) -> None:
        super().__init__()
        self.openers = (opener,)
        self.closer = closer
        self.anchor_rule = anchor_rule

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> Match | None:
        first = reader.token(offset)
        if first.text not in self.openers:
            return None
        recovery = reader.recovery
        anchors: list[Node] = []
        unclosed = [first]
        end = first.end
        while unclosed:
            token = reader.token(end)
            if recovery is not None and recovery.closes_skipped(unclosed[-1], token):
                unclosed.pop()
                continue
            if token.kind in ("BAD", "EOF"):
                raise Mismatch
            if token.kind == "KEYWORD":
                reader.swallow(token, end)
                if reader.at_anchor(token) and (anchor := self._anchor(reader, end, cache, error)):
                    collect(anchor, anchors)
                    end = anchor.end
                    continue
            elif token.text == self.closer:
                unclosed.pop()
            elif token.text == first.text:
                unclosed.append(token)
                if reader.depth + len(unclosed) > MAX_NESTING:
                    raise TooDeep(token)
            end = token.end
        span = first.start - reader.origin, end - reader.origin
        return Match(offset, end, Node("skipped", *span, first.text, tuple(anchors)))

    def _anchor(self, reader: Reader, offset: int, cache: Any, error: Any) -> Match | None:
        # The compiler takes any tokens here, so an anchor that does not parse is just more of them.
        depth = reader.depth
        try:
            anchor: Match | None = self.anchor_rule().match_core(reader, offset, cache, error)
        except Mismatch:
            reader.depth = depth
            return None
        reader.holds_anchor = True
        return anchor
