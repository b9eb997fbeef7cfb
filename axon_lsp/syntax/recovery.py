"""The second attempt at a declaration that does not parse: each fault once, and a tree of all the rest."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from parsimonious.exceptions import ParseError

from axon_lsp.language import words
from axon_lsp.language.prose import closest
from axon_lsp.syntax import messages
from axon_lsp.syntax.bodies import Body
from axon_lsp.syntax.expressions import Labelled, collect, leaf
from axon_lsp.syntax.extent import Extent
from axon_lsp.syntax.grammar import declaration_rule, first_body
from axon_lsp.syntax.habits import explain_habit
from axon_lsp.syntax.lexical_repair import lexical_faults
from axon_lsp.syntax.limits import MAX_ERRORS
from axon_lsp.syntax.lost_marks import unclosed
from axon_lsp.syntax.reader import Expression, Match, Mismatch, Reader, TooManyFaults
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Fault, Node


@dataclass
class _OpenBody:
    rule: Body
    opener: Token
    indent: int
    """Of the line on which the body's owner starts, where its `}` should line up."""
    item: Token
    lost_its_closer: bool = False
    """Its next item belongs to a body further out."""


class Recovery:
    def __init__(self, text: str, origin: int, indent: int, extent: Extent) -> None:
        self._extent = extent
        self._eof = self._end_token()
        self.reader = Reader(text, origin, indent, lambda _offset: self._eof)
        self.reader.recovery = self
        starts = [origin, *(token.end for token in extent.tokens)]
        self.reader.tokens = dict(zip(starts, [*extent.tokens, self._eof], strict=True))

        self.matched: dict[int, Match] = {}
        """The widest node matched from each offset: what is salvaged of a broken item."""
        self.attempted: dict[int, list[Labelled]] = {}
        self._cache: Any = defaultdict(dict)
        self._error = ParseError(text)
        self._failure = self._eof
        self._expected: list[str] = []
        self._bodies: list[_OpenBody] = []
        self._open_braces = extent.open_braces
        """Positive while some `}` is unaccounted for, negative while some `{` is."""
        self._indented = any(token.indent > indent for token in extent.tokens)
        self._settled = True
        """An item has parsed since the last fault, so the next failure is no echo of it."""
        self._uncertain_lines = {line for line, repair in extent.repairs if not repair.certain}
        self.faults = lexical_faults(extent.repairs)
        self.leaps_missed = set(extent.leaps)
        """If any is left at the end, its statements were no items of a block here, and the reading is void."""

    def _end_token(self) -> Token:
        last = self._extent.tokens[-1] if self._extent.tokens else None
        eof = Token("EOF", "", self._extent.end, self._extent.end)
        eof.line, eof.indent, eof.leads, eof.is_key = last.line + 1 if last else 0, -1, True, False
        eof.previous = last
        eof.within = last and (last if last.text in "([" else None if last.text in "{}" else last.within)
        if last and last.text in ")]" and eof.within:
            eof.within = eof.within.within
        return eof

    # What the grammar's expressions ask and tell.

    def expect(self, token: Token, expected: tuple[str, ...]) -> None:
        if token.start > self._failure.start or (token is self._eof and self._failure is not token):
            self._failure, self._expected = token, list(expected)
        elif token is self._failure:
            self._expected += expected

    def ends_item(self, token: Token) -> bool:
        """Whether a rule that takes any word should leave this one to what comes next."""
        if not self._bodies or token is self._bodies[-1].item:
            return False
        return token.is_key or (token.text == "}" and self._open_braces >= 0)

    def closes_skipped(self, opener: Token, token: Token) -> bool:
        """Whether skipped text ends before `token` for want of its closer, which is then reported."""
        if opener.text == "{":
            lost = self._open_braces > 0 and self._outdents(token, opener.indent)
            self._open_braces -= lost
        else:
            lost = self._outdents(token, opener.indent) and token.text not in ")]>"
        if lost or token is self._eof:
            self._report(unclosed(self.reader.text, opener, token.previous), opener.line)
        return lost or token is self._eof

    def read_body(self, rule: Body, opener: Token, offset: int, items: list[Node]) -> int:
        """Read items up to the closing brace, or to where it was lost; return the end."""
        owner = self._bodies[-1].item if self._bodies else self._extent.tokens[0]
        body = _OpenBody(rule, opener, min(owner.indent, opener.indent), opener)
        self._bodies.append(body)
        while True:
            token = body.item = self.reader.token(offset)
            if token is self._eof or self._lost_before(token, body):
                if self._open_braces > 0 or not self.faults:
                    fault = unclosed(self.reader.text, opener, token.previous, owner)
                    self._report(fault, opener.line, echo=not self._settled and token.leads is False)
                self._open_braces -= self._open_braces > 0
                break
            if token.text != "}":
                offset = self._read_item(rule.item_rule(self.reader, token, offset), offset, items)
                leap = self._extent.leaps.get(offset)
                if leap and leap.stretch.start == token.start and self._settled and rule.takes_spares(self.reader):
                    items += leap.nodes(self.reader.origin)
                    self.leaps_missed.discard(offset)
            elif self._is_surplus(token, body):
                self._open_braces += 1
                self._report(messages.surplus_brace(token), token.line, echo=not self._settled)
                offset = token.end
            else:
                offset = token.end
                break
        self._bodies.pop()
        return offset

    # Reading and salvaging items.

    def read_declaration(self) -> Node:
        origin = self.reader.origin
        first = self.reader.token(origin)
        found: list[Node] = []
        if first is self._eof:
            return Node("junk", self._extent.repairs[0][1].fault.start - origin, self._extent.end - origin, "")
        if first.text in words.top_level():
            end = self._read_item(declaration_rule(first.text), origin, found)
            if (rest := self.reader.token(end)) is not self._eof:
                self.expect(rest, ())
                habit = explain_habit(self._failure, self.reader.token)
                complaint = habit or messages.trailing(self.reader.text, first, rest, self._failure, self._expected)
                self._report(complaint, rest.line, echo=not self._settled)
                found[0].broken = True
        else:
            guess = closest(first.text, words.top_level()) if first.kind in ("ID", "KEYWORD") else None
            self._report(messages.not_a_declaration(first, self.reader.token(first.end), guess), first.line)
            found.append(self._misspelt_declaration(first, guess))
        found[0].end = self._extent.end - origin
        return found[0]

    def _misspelt_declaration(self, first: Token, guess: str | None) -> Node:
        """Keeps the name, so that its uses are not reported as well."""
        origin = self.reader.origin
        second = self.reader.token(first.end)
        name = first if second.text in ("{", "(") else second
        if name.kind != "ID" or self.reader.token(name.end).text not in ("{", "("):
            return Node("junk", first.start - origin, 0, "", broken=True)
        kind = guess if guess and name is second else ""
        return Node("junk", first.start - origin, 0, kind, (leaf("name", name, origin),), broken=True)

    def _read_item(self, rule: Expression, offset: int, items: list[Node]) -> int:
        first = self.reader.token(offset)
        self._failure, self._expected = first, []
        depth, fault_count = self.reader.depth, len(self.faults)
        try:
            found = rule.match_core(self.reader, offset, self._cache, self._error)
        except Mismatch:
            found = None
        if found is not None:
            collect(found, items)
            self._settled = self._settled or (len(self.faults) == fault_count and self._is_known(first))
            return int(found.end)
        self.reader.depth = depth
        return self._salvage(first, offset, items)

    def _salvage(self, first: Token, offset: int, items: list[Node]) -> int:
        failure, expected = self._failure, self._expected
        body = self._bodies[-1] if self._bodies else None
        known = body is None or self._is_known(first) or first.text == "anchor"
        attempts = self.attempted.get(offset, []) if known else []
        if body and not known and self._belongs_further_out(first):
            # `read_body` sees this next, and reports the brace.
            body.lost_its_closer = True
            first.leads = True
            return offset
        second = self.reader.token(first.end)
        habit = explain_habit(first, self.reader.token) or explain_habit(failure, self.reader.token)
        fault = habit or messages.broken_item(
            self.reader.text, first, second, failure, expected, body.rule if body else None, self.reader.token
        )
        fresh = known and (first.leads or second.text == ":") and self._open_braces == 0
        self._report(fault, failure.line, first.line, echo=not (self._settled or fresh))

        children, end = self._matched_parts(first, offset, failure)
        inner = (
            next(filter(None, map(first_body, attempts)), None) if "body" not in [c.kind for c in children] else None
        )
        end = self._skip(first, end, failure, "`{`" in expected, inner, children)
        origin = self.reader.origin
        kind, text = (attempts[0].kind, attempts[0].text or first.value) if attempts else ("junk", first.value)
        items.append(Node(kind, first.start - origin, end - origin, text, tuple(children), broken=True))
        return end

    def _matched_parts(self, first: Token, offset: int, failure: Token) -> tuple[list[Node], int]:
        parts = [leaf("keyword", first, self.reader.origin)]
        offset = first.end
        while (token := self.reader.token(offset)).start < failure.start and token is not self._eof:
            match = self.matched.get(offset)
            if match and match.node and match.end > offset:
                parts.append(match.node)
                offset = match.end
            else:
                offset = token.end
        return parts, offset

    def _skip(
        self, first: Token, offset: int, failure: Token, wanted_brace: bool, inner: Body | None, parts: list[Node]
    ) -> int:
        """Pass over the rest of a broken item, reading its body if it still has one."""
        depth = 0
        if wanted_brace and self._open_braces < 0 and failure.text != "}" and failure.previous:
            self._open_braces += 1
            if inner:
                return self._read_inner(inner, failure.previous, offset, parts)
            depth = 1
        elif first.text == "{":
            depth, self._open_braces = (0, self._open_braces - 1) if self._open_braces > 0 else (1, self._open_braces)
        while (token := self.reader.token(offset)) is not self._eof:
            if token.text == "{":
                if token is failure and self._open_braces > 0:
                    self._open_braces -= 1
                elif inner and not depth:
                    return self._read_inner(inner, token, token.end, parts)
                else:
                    depth += 1
            elif token.text == "}":
                if depth:
                    depth -= 1
                elif not self._bodies or self._is_surplus(token, self._bodies[-1], failed=token is failure):
                    self._open_braces += self._open_braces < 0
                else:
                    break
            elif not depth and self._resumes_at(token, first):
                break
            offset = token.end
        return offset

    def _read_inner(self, rule: Body, opener: Token, offset: int, parts: list[Node]) -> int:
        items: list[Node] = []
        self.reader.depth += 1
        end = self.read_body(rule, opener, offset, items)
        self.reader.depth -= 1
        start = (opener.start if opener.text == "{" else offset) - self.reader.origin
        parts.append(Node("body", start, end - self.reader.origin, "{", tuple(items)))
        return end

    # What the layout says.

    def _is_known(self, token: Token) -> bool:
        if not self._bodies:
            return True
        openers = self._bodies[-1].rule.item_openers
        return token.text in openers or (not openers and token.kind == "ID")

    def _resumes_at(self, token: Token, broken: Token) -> bool:
        if not self._bodies or token.kind not in ("ID", "KEYWORD"):
            return False
        following = self.reader.token(token.end)
        if token.leads and (token.indent <= broken.indent or not broken.leads):
            return self._is_known(token) or following.text == ":" or self.reader.at_anchor(token)
        opens_item = following.text == ":" or (token.text == "step" and following.kind == "ID")
        return opens_item and token.text in self._bodies[-1].rule.item_openers

    def _outdents(self, token: Token, indent: int) -> bool:
        lined_up = token.indent == indent and token.text != "}"
        return self._indented and token.leads and (token.indent < indent or lined_up)

    def _lost_before(self, token: Token, body: _OpenBody) -> bool:
        if body.lost_its_closer:
            return True
        return self._open_braces > 0 and len(self._bodies) > 1 and self._outdents(token, body.indent)

    def _belongs_further_out(self, token: Token) -> bool:
        return self._open_braces > 0 and any(token.text in body.rule.item_openers for body in self._bodies[:-1])

    def _is_surplus(self, brace: Token, body: _OpenBody, failed: bool = False) -> bool:
        if self._open_braces >= 0:
            return False
        if len(self._bodies) == 1:
            return not (brace.leads and brace.indent <= body.indent)
        return brace.indent > body.indent if brace.leads else failed or brace.line > body.opener.line

    def _report(self, fault: Fault, *lines: int, echo: bool = False) -> None:
        if not echo and self._uncertain_lines.isdisjoint(lines):
            self.faults.append(fault)
            if len(self.faults) > MAX_ERRORS:
                raise TooManyFaults(self.faults)
        self._settled = False
