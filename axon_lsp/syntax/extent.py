"""Finds where a declaration that does not parse ends, and lays out its tokens for recovery."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import regex

from axon_lsp.language import words
from axon_lsp.syntax.lexical_repair import Repair, Repairer, lexical_faults
from axon_lsp.syntax.limits import (
    MAX_DECLARATION_TOKENS,
    MAX_ERRORS,
    MAX_NESTING,
    MAX_SWALLOWED_DECLARATIONS,
    PIECE_NESTING,
)
from axon_lsp.syntax.lost_quotes import field_keys
from axon_lsp.syntax.reader import GaveUp, TooDeep, TooManyFaults
from axon_lsp.syntax.spares import Leap
from axon_lsp.syntax.tokens import Lexer, Token

_INDENT = regex.compile(r"[ \t]*+")


@dataclass
class Extent:
    tokens: list[Token] = field(default_factory=list)
    repairs: list[tuple[int, Repair]] = field(default_factory=list)
    """Each with its line."""
    end: int = 0
    leaps: dict[int, Leap] = field(default_factory=dict)
    """Those taken, by their start. `tokens` has none of theirs."""

    @property
    def open_braces(self) -> int:
        """How many more `{` there are than `}`."""
        return sum((token.text == "{") - (token.text == "}") for token in self.tokens)


def line_indent(text: str, start: int, end: int) -> int | None:
    """The indent of the line that `end` is on, if that line begins after `start`."""
    line_start = max(text.rfind("\n", start, end), text.rfind("\r", start, end)) + 1
    if not line_start:
        return None
    indent = _INDENT.match(text, line_start)
    assert indent
    return len(indent[0])


class _Scanner:
    def __init__(self, lexer: Lexer, origin: int, indent: int, leaps: Mapping[int, Leap]) -> None:
        self._leaps = leaps
        self._faults = 0
        self._lexer = lexer
        self._repairer = Repairer(lexer)
        self._indent = indent
        self._extent = Extent(end=origin)
        self._starts_mid_line = (
            lexer.text.startswith(" ", origin) and line_indent(lexer.text, origin, lexer.lex(origin).start) is None
        )
        self._depth = 0
        self._brackets: list[Token] = []
        self._indented = False
        self._lines = 0
        self._candidate: tuple[int, int, int, int] | None = None
        """A declaration inside open braces: nested if they close later, else the first after a lost `}`."""
        self._outdented_candidates = 0

    def scan(self) -> Extent:
        extent, text = self._extent, self._lexer.text
        indent, leads = self._indent, True
        while (token := self._next_token()).kind != "EOF":
            started = bool(extent.tokens or extent.repairs)
            if started and (new_indent := line_indent(text, extent.end, token.start)) is not None:
                indent, leads = new_indent, True
                self._lines += 1
            self._place(token, indent, leads)
            if started and self._ends_before(token):
                break
            if repair := self._repairer.repair(token):
                self._note(repair)
                extent.end = repair.end
                if repair.token is None:
                    self._check_size()
                    continue
                token = repair.token
                self._place(token, indent, leads)
            self._take(token)
            leads = False
        if self._candidate:
            _, token_count, repair_count, extent.end = self._candidate
            del extent.tokens[token_count:], extent.repairs[repair_count:]
            extent.leaps = {start: leap for start, leap in extent.leaps.items() if start < extent.end}
        return extent

    def _next_token(self) -> Token:
        offset = self._extent.end
        leap = self._leaps.get(offset)
        if leap and leap.indent > self._indent and not self._brackets and abs(self._depth) <= PIECE_NESTING:
            self._extent.leaps[offset], offset = leap, leap.end
        return self._lexer.lex(offset)

    def _note(self, repair: Repair) -> None:
        repairs = self._extent.repairs
        self._faults += repair.certain or not repairs or repairs[-1][0] != self._lines
        repairs.append((self._lines, repair))
        if self._faults > MAX_ERRORS:
            raise TooManyFaults(lexical_faults(repairs))

    def _check_size(self) -> None:
        if len(self._extent.tokens) + len(self._extent.repairs) >= MAX_DECLARATION_TOKENS:
            raise GaveUp

    def _place(self, token: Token, indent: int, leads: bool) -> None:
        token.line, token.indent, token.leads, token.is_key = self._lines, indent, leads, False
        token.previous = self._extent.tokens[-1] if self._extent.tokens else None
        token.within = self._brackets[-1] if self._brackets else None

    def _take(self, token: Token) -> None:
        self._check_size()
        self._extent.tokens.append(token)
        self._extent.end = token.end
        self._indented = self._indented or token.indent > self._indent
        if token.text in ("(", "["):
            self._brackets.append(token)
        elif token.text in (")", "]") and self._brackets:
            self._brackets.pop()
        elif token.text in ("{", "}"):
            self._brackets.clear()
            self._depth += 1 if token.text == "{" else -1
            if self._candidate and self._depth < self._candidate[0]:
                self._candidate = None
        elif token.text == ":" and (key := token.previous) and (before := key.previous):
            known = key.text in field_keys()
            after_key = before.text in (":", "raise", "fallback") and key.text != "env" and (key.leads or known)
            in_list = key.within is not None and key.within.text == "[" and (known or key.leads)
            key.is_key = key.kind in ("ID", "KEYWORD") and (after_key or in_list)
            if key.is_key:
                self._brackets.clear()
        if len(self._brackets) > MAX_NESTING or abs(self._depth) > MAX_NESTING:
            raise TooDeep(token)

    def _ends_before(self, token: Token) -> bool:
        outdented = token.leads and token.indent <= self._indent
        after_close = self._depth <= 0 and token.previous is not None and token.previous.text == "}"
        if token.text == "}":
            # After a declaration that is whole, it closes a block around it, however that is laid out.
            is_whole = self._depth == 0 and after_close and token.previous and token.previous.indent <= self._indent
            if is_whole and (outdented or self._starts_mid_line):
                return True
            return token.leads and token.indent < self._indent
        if outdented and (after_close or token.previous is None):
            return token.text not in ("else", "in")
        if not (token.leads or after_close) or token.kind not in ("ID", "KEYWORD"):
            return False
        following = self._lexer.lex(token.end)
        if token.text not in words.top_level():
            misspelt = following.kind == "ID" and self._lexer.lex(following.end).text in ("{", "(")
            return outdented and misspelt and (self._depth <= 0 or self._indented) and token.kind == "ID"
        if following.text == ":":
            return False
        named = following.kind == "ID" or (token.text in words.EPISTEMIC and following.text == "{")
        if not (named or (outdented and (self._depth <= 0 or self._indented))):
            return False
        if token.text in words.documented("statements") or token.text in words.EPISTEMIC:
            # These also open statements, so only the layout tells.
            flat_body = self._depth > 0 and not self._indented and self._lines > 1
            holds_statements = bool(self._extent.tokens) and self._extent.tokens[0].text in ("flow", "daemon")
            if holds_statements and (flat_body or not outdented) and not (after_close and not token.leads):
                return False
            if not outdented and not after_close and token.text != "run":
                return False
        if self._depth <= 0 or (outdented and token.text != "anchor"):
            return True
        if self._candidate is None:
            extent = self._extent
            self._candidate = (self._depth, len(extent.tokens), len(extent.repairs), extent.end)
        self._outdented_candidates += outdented
        return self._outdented_candidates > MAX_SWALLOWED_DECLARATIONS


def scan_extent(lexer: Lexer, origin: int, indent: int, leaps: Mapping[int, Leap] | None = None) -> Extent:
    return _Scanner(lexer, origin, indent, leaps or {}).scan()
