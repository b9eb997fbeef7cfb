"""Parses the one segment that starts at an offset. The result depends on no text before that offset."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import regex
from parsimonious.exceptions import ParseError

from axon_lsp.language import words
from axon_lsp.syntax import pieces
from axon_lsp.syntax.expressions import leaf
from axon_lsp.syntax.extent import line_indent, scan_extent
from axon_lsp.syntax.grammar import declaration_rule
from axon_lsp.syntax.limits import MAX_DECLARATION_TOKENS, MAX_ERRORS, MAX_NESTING
from axon_lsp.syntax.reader import GaveUp, Mismatch, Reader, TooDeep, TooManyFaults
from axon_lsp.syntax.recovery import Recovery
from axon_lsp.syntax.recursion import with_room_to_recurse
from axon_lsp.syntax.spares import Leap, Spares
from axon_lsp.syntax.tokens import Lexer, Source, Token
from axon_lsp.syntax.tree import Fault, Node, Segment, SegmentKind

_BRACE_RUN = regex.compile(rf"(?:\s*+\}}){{1,{MAX_NESTING + 1}}}+\s*+")


@with_room_to_recurse
def parse_segment(source: Source, origin: int, spares: Spares) -> Segment:
    segment = _SegmentParser(source, origin, spares).parse()
    if len(segment.text) < pieces.LONG_FLOW or (segment.node.kind, segment.node.text) != ("declaration", "flow"):
        return segment
    segment.stretches = pieces.stretches_of(segment, source, origin, spares.series())
    if spares.stretches and _most_tokens(segment) > MAX_DECLARATION_TOKENS:
        # What was taken over was not counted.
        return parse_segment(source, origin, Spares())
    return segment


def _most_tokens(segment: Segment) -> int:
    most = len(segment.text)
    for stretch in segment.stretches if most > MAX_DECLARATION_TOKENS else ():
        most -= stretch[-1].node.end - stretch[0].node.start - sum(piece.token_count for piece in stretch)
    return most


def unread_rest(source: Source, origin: int) -> Segment:
    """All that follows too many faults."""
    text = source.text[origin:]
    start = len(text) - len(text.lstrip())
    fault = Fault(start, start, f"After more than {MAX_ERRORS:,} syntax errors, the rest of the file is not read.")
    return Segment("junk", text, Node("junk", start, len(text), "", broken=True), len(text) + 1, (fault,))


@cache
def _declaration_line() -> "regex.Pattern[str]":
    return regex.compile(r"\s*+\K(?:(?<=\n)\L<keywords>[ \t]++\w|\Z)|\s++(*SKIP)(*FAIL)", keywords=words.top_level())


class _SegmentParser:
    def __init__(self, source: Source, origin: int, spares: Spares) -> None:
        self._text = source.text
        self._origin = origin
        self._lexer = Lexer(source)
        self._first = self._lexer.lex(origin)
        indent = line_indent(self._text, origin, self._first.start)
        if indent is None:
            lead = self._text[origin : self._first.start].lstrip("\ufeff")
            indent = len(lead) - len(lead.lstrip(" \t"))
        self._indent = indent
        self._spares = spares if self._first.text == "flow" else Spares()

    def parse(self) -> Segment:
        first, origin = self._first, self._origin
        if first.kind == "EOF":
            return self._segment("end", first.end, leaf("end", first, origin))
        if first.text == "}" and not self._too_many_closers():
            return self._segment("close", first.end, leaf("close", first, origin))
        if first.text in words.EPISTEMIC and (brace := self._lexer.lex(first.end)).text == "{":
            node = Node("open", first.start - origin, brace.end - origin, first.text, (leaf("keyword", first, origin),))
            return self._segment("open", brace.end, node)
        try:
            return self._strict() or self._recovered(self._spares.leaps())
        except TooDeep as refusal:
            return self._past_limit(refusal.token, f"This is nested more than {MAX_NESTING} levels deep.")
        except TooManyFaults as refusal:
            return self._refused(max(fault.end for fault in refusal.faults), refusal.faults)
        except GaveUp:
            return self._past_limit(first, f"This declaration has more than {MAX_DECLARATION_TOKENS:,} tokens.")

    def _too_many_closers(self) -> bool:
        run = _BRACE_RUN.match(self._text, self._first.start)
        assert run
        self._lexer.reach = max(self._lexer.reach, run.end() + 1)
        return run[0].count("}") > MAX_NESTING

    def _segment(self, kind: SegmentKind, end: int, node: Node) -> Segment:
        return Segment(kind, self._text[self._origin : end], node, self._lexer.reach - self._origin)

    def _strict(self) -> Segment | None:
        self._strict_failed = False
        if self._first.text not in words.top_level():
            return None
        reader = Reader(self._text, self._origin, self._indent, self._lexer.lex)
        reader.tokens[self._origin] = self._first
        reader.spares = self._spares.stretches
        try:
            rule = declaration_rule(self._first.text)
            found = rule.match_core(reader, self._origin, defaultdict(dict), ParseError(self._text))
        except Mismatch:
            found = None
        except (GaveUp, TooDeep):
            # Either may be the mere effect of a lost closer; recovery reports a limit that is really passed.
            return None
        self._strict_failed = found is None and not reader.holds_anchor
        if found is None or not self._ends_well(reader, found.end):
            return None
        return self._segment("declaration", found.end, found.node)

    def _ends_well(self, reader: Reader, end: int) -> bool:
        """False only where the program is certainly invalid, and the fault probably lies in this declaration."""
        if reader.holds_anchor and self._text[end - 1] == "}":
            # The closer of an enclosing epistemic block was taken for a lost one.
            before_closer = self._text[self._origin : end - 1]
            indent = len(before_closer) - len(before_closer.rstrip(" \t"))
            if before_closer.rstrip(" \t").endswith("\n") and indent < self._indent:
                return False
        following = reader.tokens.get(end) or self._lexer.lex(end)
        if following.kind == "EOF" or following.text == "}" or following.text in words.top_level():
            return True
        indent_after = line_indent(self._text, end, following.start)
        is_closed = self._text[end - 1] == "}"
        return indent_after is not None and indent_after <= self._indent and (is_closed or following.kind != "PUNCT")

    def _recovered(self, leaps: Mapping[int, Leap]) -> Segment:
        try:
            extent = scan_extent(self._lexer, self._origin, self._indent, leaps)
            recovery = Recovery(self._text, self._origin, self._indent, extent)
            node = recovery.read_declaration()
        except (GaveUp, TooDeep, TooManyFaults):
            if not leaps:
                raise
            return self._recovered({})
        if recovery.leaps_missed:
            return self._recovered({})
        faults = recovery.faults
        if not faults and self._strict_failed:
            message = f"This {self._first.text} runs on into what follows it. Check that it is complete."
            faults = [Fault(self._first.start, self._first.end, message)]
        is_declaration = node.kind != "junk"
        segment = self._segment("declaration" if is_declaration else "junk", extent.end, node)
        segment.faults = self._in_order(faults)
        segment.cuts = {
            (repair.token or repair.fault).start - self._origin: repair.end - self._origin
            for _, repair in extent.repairs
            if (repair.token and repair.token.kind == "STR") or self._text[repair.fault.start] in "#/"
        }
        return segment

    def _in_order(self, faults: list[Fault]) -> tuple[Fault, ...]:
        return tuple(self._relative(fault) for fault in sorted(faults, key=lambda fault: fault.start))

    def _relative(self, fault: Fault) -> Fault:
        origin = self._origin
        fix = fault.fix and fault.fix.moved(-origin)
        return Fault(fault.start - origin, fault.end - origin, fault.message, fix)

    def _past_limit(self, token: Token, reason: str) -> Segment:
        message = f"{reason} That is past axon-lsp's limit, so the declaration is not checked. Split it up."
        return self._refused(token.end, [Fault(token.start, token.end, message)])

    def _refused(self, offset: int, faults: list[Fault]) -> Segment:
        """Skips to the next line that starts with a declaration."""
        following = _declaration_line().search(self._text, offset)
        assert following
        self._lexer.reach = max(self._lexer.reach, following.end() + 1)
        end = offset + len(self._text[offset : following.start()].rstrip())
        name = self._lexer.lex(self._first.end)
        named = self._first.text in words.top_level() and name.kind == "ID"
        children = (leaf("name", name, self._origin),) if named else ()
        span = self._first.start - self._origin, end - self._origin
        segment = self._segment("junk", end, Node("junk", *span, self._first.text * named, children, broken=True))
        segment.faults = self._in_order(faults)
        return segment
