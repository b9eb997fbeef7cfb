"""Walks the parser's own grammar over the tokens before the cursor, and notes each token that could come next.

The tree cannot tell: it holds what was written, and in half-typed text it may have taken the next line for a value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

from parsimonious import expressions

from axon_lsp.language import words
from axon_lsp.syntax.bodies import Balanced, Body
from axon_lsp.syntax.cursor import Cursor
from axon_lsp.syntax.expressions import (
    Choice,
    Committed,
    Labelled,
    Literal,
    Peek,
    TokenClass,
    first_literals,
)
from axon_lsp.syntax.grammar import declaration_rule, first_body, rules
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.limits import MAX_NESTING
from axon_lsp.syntax.reader import Expression
from axon_lsp.syntax.recursion import with_room_to_recurse
from axon_lsp.syntax.tokens import Token

# A match gives the index of the next token, or else one of these.
_NO_MATCH = -1
_BROKEN = -2
"""No match, past a cut."""
_PENDING = -3
"""It matches as far as the cursor, and needs more."""
_SETTLED = -4
"""Pending, past a cut, so that no other alternative applies."""

_DEEPEST = 4 * MAX_NESTING


class Frame(NamedTuple):
    """A node that is open at the cursor. `kind` and `text` are what the tree's node would have."""

    kind: NodeKind
    text: str
    first: int
    """The index of its first token, which is past the last if it would start at the cursor."""
    rule: Expression


class Expected(NamedTuple):
    rule: Expression
    """A `Literal`, a `TokenClass`, or the rule `declaration`."""
    frames: tuple[Frame, ...]

    def innermost(self, *kinds: NodeKind) -> Frame | None:
        return next((frame for frame in reversed(self.frames) if frame.kind in kinds), None)


@with_room_to_recurse
def predict(cursor: Cursor) -> list[Expected]:
    top_level = Expected(rules()["declaration"], ())
    tokens = cursor.before
    if cursor.segment.kind in ("open", "close", "end") and (not tokens or tokens[-1].text in "{}"):
        return [top_level]
    if not tokens:
        return [top_level] if cursor.start - cursor.base <= cursor.segment.node.start else []
    walk = _Walk(tokens, cursor)
    is_whole = walk.declaration()
    if not cursor.is_under(tokens[0]) and not _closes_later(cursor):
        if not is_whole and cursor.follows_blank_line and cursor.previous != "{":
            return [top_level]
        is_whole = is_whole or not walk.is_in_body
    is_apart = (
        not cursor.is_under(tokens[0])
        or cursor.previous == "}"
        or (cursor.indent is not None and tokens[0].text != "run")
    )
    return [*walk.expected, top_level] if is_whole and is_apart else walk.expected


@cache
def takes_colon(rule: Expression, key: str) -> bool:
    walk = _Walk([Token("ID", key, 0, 0)], None)
    walk.match(rule, 0)
    return any(isinstance(found.rule, Literal) and found.rule.literal == ":" for found in walk.expected)


def _closes_later(cursor: Cursor) -> bool:
    return sum((token.text in "}])") - (token.text in "{[(") for token in cursor.after) > 0


class _TooDeep(Exception):
    pass


class _Walk:
    def __init__(self, tokens: Sequence[Token], cursor: Cursor | None) -> None:
        self.expected: list[Expected] = []
        self.is_in_body = False
        self._tokens = tokens
        self._cursor = cursor
        self._end = len(tokens)
        self._frames: list[Frame] = []
        self._depth = 0
        self._item_start = 0
        self._openers: list[frozenset[str]] = []
        """For each body that is open, the words that start its items."""
        self._attempts: dict[int, Labelled] = {}
        self._closer_of: dict[int, int] = {}
        braces = []
        for at, token in enumerate(tokens):
            if token.text == "{":
                braces.append(at)
            elif token.text == "}" and braces:
                self._closer_of[braces.pop()] = at

    def declaration(self) -> bool:
        """Whether the tokens make a whole one."""
        keyword = self._tokens[0].text
        with suppress(_TooDeep):
            end = self.match(declaration_rule(keyword), 0) if keyword in words.top_level() else _NO_MATCH
            if end == self._end:
                return True
            if end > _PENDING:
                return self._recover(0) == self._end and self._tokens[-1].text == "}"
        return False

    def match(self, rule: Expression, at: int) -> int:
        if isinstance(rule, Literal | TokenClass):
            if at == self._end:
                self.expected.append(Expected(rule, tuple(self._frames)))
                return _PENDING
            return at + 1 if self._accepts(rule, at) else _NO_MATCH
        if isinstance(rule, Choice):
            return self._choice(rule, at)
        if isinstance(rule, Labelled):
            self._attempts.setdefault(at, rule)
            with self._inside(rule, at):
                return self.match(rule.members[0], at)
        if isinstance(rule, expressions.Sequence):
            for member in rule.members:
                if (at := self.match(member, at)) < 0:
                    break
            return at
        if isinstance(rule, expressions.Quantifier):
            return self._repeat(rule, at)
        if isinstance(rule, Committed):
            return self._committed(rule, at)
        if isinstance(rule, Peek):
            return at if self._sees(rule.members[0], at) != rule.negativity else _NO_MATCH
        if at == self._end:
            return _PENDING
        if isinstance(rule, Body):
            return self._body(rule, at) if self._tokens[at].text == "{" else _NO_MATCH
        if isinstance(rule, Balanced):
            return self._balanced(rule, at)
        from_table = rule.rule_for(self._tokens[at].text)
        return self.match(from_table, at) if from_table else _NO_MATCH

    @contextmanager
    def _inside(self, rule: Labelled | Body, at: int) -> Iterator[None]:
        first = self._tokens[at].text if at < self._end else ""
        kind, text = (rule.kind, rule.text or first) if isinstance(rule, Labelled) else ("body", "{")
        if len(self._frames) > _DEEPEST:
            raise _TooDeep
        self._frames.append(Frame(kind, text, at, rule))
        yield
        self._frames.pop()

    def _accepts(self, rule: Literal | TokenClass, at: int) -> bool:
        token = self._tokens[at]
        if isinstance(rule, Literal):
            return token.text == rule.literal
        if token.text == "constrained_by" or (rule.kind not in (None, "key") and self._starts_next_item(at)):
            return False
        return rule.accepts(token, self._tokens[at - 1].end)

    def _starts_next_item(self, at: int) -> bool:
        """A value is missing, and what stands in its place is the next field or statement."""
        if not self._openers or at == self._item_start:
            return False
        token = self._tokens[at]
        is_key = at + 1 < self._end and self._tokens[at + 1].text == ":"
        if token.text in self._openers[-1]:
            return is_key or (token.text in ("step", "let") and self._leads(at))
        return is_key and self._tokens[at - 1].text == ":" and self._leads(at)

    def _leads(self, at: int) -> bool:
        return self._cursor is not None and self._cursor.leads(self._tokens[at])

    def _choice(self, rule: Choice, at: int) -> int:
        if at == self._end:
            if rule is rules()["declaration"]:
                self.expected.append(Expected(rule, tuple(self._frames)))
                return _PENDING
            ends = [self.match(member, at) for member in rule.members]
            return at if at in ends else _PENDING
        outcome = _NO_MATCH
        for member in rule.candidates(self._tokens[at].text):
            end = self.match(member, at)
            if end == _PENDING:
                outcome = end
            elif end != _NO_MATCH:
                return end if outcome == _NO_MATCH or end in (self._end, _SETTLED) else outcome
        return outcome

    def _repeat(self, rule: expressions.Quantifier, at: int) -> int:
        count = 0
        while count < rule.max:
            end = self.match(rule.members[0], at)
            if at == self._end or end in (_NO_MATCH, at):
                break
            if end < 0:
                return end
            at, count = end, count + 1
        return at

    def _committed(self, rule: Committed, at: int) -> int:
        self._depth += rule.nests
        if self._depth > MAX_NESTING:
            raise _TooDeep
        end = self.match(rule.members[0], at)
        self._depth -= rule.nests
        return {_NO_MATCH: _BROKEN, _PENDING: _SETTLED}.get(end, end)

    def _sees(self, rule: Expression, at: int) -> bool:
        """At the cursor, a name is about to be typed."""
        if at == self._end:
            return rule is rules()["ID"] or (isinstance(rule, expressions.Sequence) and self._wants_name(rule))
        kept = len(self.expected)
        end = self.match(rule, at)
        del self.expected[kept:]
        return end >= 0

    @staticmethod
    def _wants_name(peeked: expressions.Sequence) -> bool:
        """`ANY "{"` opens a document's block and `ID "@"` a preset; a peek for a key only rules something out."""
        return ":" not in first_literals(peeked.members[1])[0]

    def _balanced(self, rule: Balanced, at: int) -> int:
        opener, depth = self._tokens[at].text, 0
        if opener not in rule.openers:
            return _NO_MATCH
        for index in range(at, self._end):
            depth += (self._tokens[index].text == opener) - (self._tokens[index].text == rule.closer)
            if not depth:
                return index + 1
            if opener != "{" and self._starts_next_item(index):
                return index
        return _SETTLED

    def _body(self, rule: Body, opener: int) -> int:
        if opener in self._closer_of:
            return self._closer_of[opener] + 1
        outer_item = self._item_start
        self._openers.append(rule.item_openers)
        with self._inside(rule, opener):
            end = self._items(rule, opener + 1)
        self._openers.pop()
        self._item_start = outer_item
        return end

    def _items(self, rule: Body, at: int) -> int:
        """Of a body that is still open at the cursor, unless it turns out to have lost its `}`."""
        while at < self._end:
            if self._belongs_further_out(at):
                return at
            self._item_start, known = at, len(self.expected)
            is_anchor = [token.text for token in self._tokens[at : at + 3 : 2]] == ["anchor", "{"]
            end = self.match(declaration_rule("anchor") if is_anchor else rule.members[0], at)
            if end in (_NO_MATCH, _BROKEN, at):
                end = self._recover(at)
            elif end < 0 and self._is_left_unfinished(at, self.expected[known:]):
                break
            if end < 0:
                self.is_in_body = True
                return _SETTLED
            at = end
        self.is_in_body, self._item_start = True, self._end
        self.match(rule.members[0], self._end)
        return _SETTLED

    def _belongs_further_out(self, at: int) -> bool:
        text = self._tokens[at].text
        if text in self._openers[-1] or not self._leads(at):
            return False
        return any(text in openers for openers in self._openers[:-1])

    def _is_left_unfinished(self, item: int, expected: list[Expected]) -> bool:
        """The cursor has moved on to a new line from an item that lacks only a `]`, a string or the like."""
        cursor = self._cursor
        if item + 1 == self._end and self._tokens[item].text == ",":
            # Where any token may be a key, a stray comma would seem to await its colon.
            return True
        if cursor is None or self.is_in_body or cursor.is_under(self._tokens[item]):
            return False
        if cursor.after and cursor.after[0].text in "])":
            return False
        return not any(isinstance(e.rule, TokenClass) and e.rule.token_class in ("WORD", "ID") for e in expected)

    def _recover(self, first: int) -> int:
        """Passes over a broken item, to the next one or into the part of it that holds the cursor."""
        attempt, at = self._attempts.get(first), first
        while at < self._end:
            token = self._tokens[at]
            if at > first and self._resumes_at(at):
                return at
            if token.text == "{" and at not in self._closer_of and at > first:
                body = first_body(attempt) if attempt else None
                if attempt is None or body is None:
                    return _SETTLED
                with self._inside(attempt, first):
                    return self._body(body, at)
            if attempt and attempt.kind == "run" and token.text in words.documented("run_clauses"):
                with self._inside(attempt, first):
                    end = self._repeat(attempt.members[0].members[-1], at)
                if end <= _PENDING or end == self._end:
                    return end
                at = max(at, end - 1)
            at = self._closer_of.get(at, at) + 1
        is_new_line = self._cursor is not None and self._cursor.indent is not None
        is_over = self._tokens[-1].text in ("}", "]") or (at == first + 1 and self._tokens[-1].text == ",")
        return at if is_new_line or is_over or not self._openers else _SETTLED

    def _resumes_at(self, at: int) -> bool:
        if not self._openers:
            return False
        token = self._tokens[at]
        is_key = at + 1 < self._end and self._tokens[at + 1].text == ":"
        if any(token.text in openers for openers in self._openers):
            return is_key or self._leads(at) or token.text == "step"
        return token.text == "anchor" or (token.kind == "ID" and not self._openers[-1] and (is_key or self._leads(at)))
