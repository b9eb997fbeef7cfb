"""Reads past text that does not lex, as its author most likely meant it."""

import unicodedata
from typing import NamedTuple

import regex

from axon_lsp.language.prose import quoted
from axon_lsp.syntax.lost_quotes import TRAILER, end_of_unclosed, unopened_string, wrapped_end
from axon_lsp.syntax.tokens import Lexer, Token
from axon_lsp.syntax.tree import Edit, Fault, Fix

_REST_OF_LINE = regex.compile(r"[^\r\n]*+")
_QUOTE = regex.compile(r'\\.|(")')
_FOREIGN_STRING = regex.compile(
    r"""“[^\r\n“”"]*+(?:"[^\r\n“”":]*+"[^\r\n“”":]*+)++”|[“”„«][^\r\n“”»"]*+[“”»"]|['‘’`][^\r\n]*?['‘’`](?!\w)"""
)
_CLOSED_BY_CURLY = regex.compile(r'"[^\r\n”“"]*+[”“](?=[\s,\])}]|\Z)')
# What probably follows the lost quote, matched backwards from the next string.
_BEFORE_NEXT_STRING = regex.compile(r"(?r)(?:,?+[ \t]++\w++:[ \t]*+\[?|[ \t]=[ \t]|,[ \t]*+(?:\w++[ \t]*+=[ \t]*+)?)")
_PROSE_FIELD = regex.compile(r"\w++:[ \t]++\w[^{\[]*+$")
_LONGEST_FOREIGN_STRING = 10_000
_ADVICE = {
    ";": "AXON has no `;`. Remove it.",
    "&": "AXON has no `&`. To join conditions, write `and`.",
    "|": "AXON has no `|`. To join conditions, write `or`.",
    "!": "AXON has no `!`. To negate a condition, write `not`.",
}


class Repair(NamedTuple):
    fault: Fault
    token: Token | None
    """What to read in its place; None to read nothing."""
    end: int
    certain: bool = True
    """The rest of the line means what it seems to, so a further failure there is a fault of its own."""


def lexical_faults(repairs: list[tuple[int, Repair]]) -> list[Fault]:
    """On a line with a lost quote, the odd characters are only the prose that it should have enclosed."""
    guessed = {line: repair for line, repair in reversed(repairs) if not repair.certain}
    guessed |= {line: repair for line, repair in repairs if not repair.certain and repair.token}
    return [repair.fault for line, repair in repairs if guessed.get(line, repair) is repair]


def _line_end(lexer: Lexer, offset: int) -> int:
    found = _REST_OF_LINE.match(lexer.text, offset)
    assert found
    lexer.reach = max(lexer.reach, found.end() + 1)
    return found.end()


def _has_odd_quotes(text: str, start: int, end: int) -> bool:
    return sum(1 for found in _QUOTE.finditer(text, start, end) if found[1]) % 2 == 1


class Repairer:
    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self._text = lexer.text
        self._line_end = -1
        self._unopened: tuple[int, int] | None = None
        self._balanced_until = -1
        self._odd_until = -1
        """Passing a whole string leaves the rest of its line as odd as it was, so a line is counted once."""
        self._unpaired_until: dict[str, int] = {}
        """How far a search for each mark's partner has failed, so that a run of them is searched once."""

    def _enter_line(self, token: Token) -> None:
        """A lost opening quote shows only after the words that it should have enclosed, so the line is read ahead."""
        text = self._text
        self._line_end = end = _line_end(self._lexer, token.start)
        if text.find('"', token.start, end) < 0:
            if not _PROSE_FIELD.match(text, token.start, end):
                return
            end = self._wrapped_end(token)
        is_item = token.previous is not None and token.previous.text in ("[", ",", "(")
        if text.count('"', token.start, end) % 2 or text.find("\\", token.start, end) >= 0:
            self._unopened = unopened_string(text, token.start, end, is_item=is_item)

    def repair(self, token: Token) -> Repair | None:
        """Give it each token in turn, placed."""
        if token.start > self._line_end:
            self._enter_line(token)
        if self._unopened and self._unopened[0] == token.start:
            return self._unopened_string(*self._unopened)
        if token.kind not in ("STR", "BAD"):
            return None
        if token.kind == "STR":
            return self._suspect_string(token)
        return self._unclosed_string(token) if token.text == '"' else self._bad_character(token)

    def _suspect_string(self, token: Token) -> Repair | None:
        """A string that lexes, but whose closing quote is the opening quote of another."""
        text = self._text
        if token.end > self._line_end:
            rest_is_odd = _has_odd_quotes(text, token.end, _line_end(self._lexer, token.end))
            opens_another = rest_is_odd or regex.match(r"[\w$]", text, pos=token.end)
            return self._unclosed_string(token) if opens_another else None
        if token.start < self._balanced_until or not regex.match(r"[^\s,\])}:]", text, pos=token.end):
            return None
        if token.start >= self._odd_until and not _has_odd_quotes(text, token.end, self._line_end):
            self._balanced_until = self._line_end
            return None
        self._odd_until = self._line_end
        gap = _BEFORE_NEXT_STRING.match(text, token.start + 1, token.end - 1)
        if gap is None:
            return None
        self._balanced_until = self._line_end
        return self._cut_string(token.start, gap.start())

    def _unclosed_string(self, token: Token) -> Repair:
        start = token.start
        if curly := _CLOSED_BY_CURLY.match(self._text, start):
            return self._foreign_string(start, curly.end())
        follows, line_end = token.previous.text if token.previous else "", self._line_end
        if follows in (":", "="):
            line_end = self._wrapped_end(token)
        return self._cut_string(start, end_of_unclosed(self._text, start, line_end, follows=follows))

    def _wrapped_end(self, token: Token) -> int:
        end = wrapped_end(self._text, self._line_end, token.indent)
        _line_end(self._lexer, min(end + len("\r\n"), len(self._text)))
        return end

    def _unopened_string(self, start: int, end: int) -> Repair:
        fix = Fix('Add the opening `"`', (Edit(start, start, '"'),))
        message = 'This `"` closes a string that was never opened. Add the opening `"`, or remove this one.'
        token = Token("STR", '"' + self._text[start:end], start, end)
        return Repair(Fault(end - 1, end, message, fix), token, end, certain=False)

    def _cut_string(self, start: int, end: int) -> Repair:
        fix = Fix('Add the closing `"`', (Edit(end, end, '"'),))
        fault = Fault(start, start + 1, 'This string is never closed. Add the closing `"`, or remove this one.', fix)
        return Repair(fault, Token("STR", self._text[start:end] + '"', start, end), end, certain=False)

    def _foreign_string(self, start: int, end: int) -> Repair:
        content = self._text[start + 1 : end - 1]
        mark = start if self._text[start] != '"' else end - 1
        sort = "a curly quote" if self._text[mark] in "“”„‘’" else "not a quote in AXON"
        message = f'{quoted(self._text[mark])} is {sort}. AXON strings use straight double quotes: `"`.'
        edits = (Edit(start, start + 1, '"'), Edit(end - 1, end, '"'))
        inner = [Edit(at, at, "\\") for at in range(start + 1, end - 1) if self._text[at] == '"']
        is_safe = "\\" not in content and not inner
        fix = (
            None
            if inner and "\\" in content
            else Fix("Use straight double quotes", (edits[0], *inner, edits[1]), is_safe)
        )
        return Repair(Fault(mark, mark + 1, message, fix), Token("STR", f'"{content}"', start, end), end)

    def _bad_character(self, token: Token) -> Repair:
        text, start, end = self._text, token.start, token.end
        if token.text == "/*":
            fault = Fault(start, end, "This comment is never closed. Add `*/` where it ends.")
            trailer = TRAILER.match(text, end, self._line_end)
            assert trailer
            return Repair(fault, None, trailer.start(), certain=False)
        if token.text == "#":
            fix = Fix("Start the comment with `//`", (Edit(start, end, "//"),), safe=True)
            return Repair(Fault(start, end, "AXON comments start with `//`, not `#`.", fix), None, self._line_end)
        if token.text.endswith("."):
            fault = Fault(start, end, f"A digit must follow the point. Write {quoted(token.text + '0')}.")
            return Repair(fault, Token("FLOAT", token.text + "0", start, end), end, certain=False)
        character = token.text[0]
        if start >= self._unpaired_until.get(character, 0):
            limit = min(self._line_end, start + _LONGEST_FOREIGN_STRING)
            if foreign := _FOREIGN_STRING.match(text, start, limit):
                return self._foreign_string(start, foreign.end())
            if character in "'‘’`":
                self._unpaired_until[character] = limit
        while text.startswith(character, end):
            end += 1
        self._lexer.reach = max(self._lexer.reach, end + 1)
        if character.isprintable() and not character.isspace() and not unicodedata.combining(character):
            message = _ADVICE.get(character, f"{quoted(character)} can only stand inside a string or a comment.")
            removal = Fix("Remove `;`", (Edit(start, end, ""),), safe=True) if character == ";" else None
            return Repair(Fault(start, end, message, removal), None, end, certain=character == ";")
        described = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
        is_space = character.isspace()
        advice = "Replace it with a plain space" if is_space else "Remove it"
        fix = Fix(advice, (Edit(start, end, " " * (end - start) if is_space else ""),), safe=is_space)
        message = f"AXON does not allow the character {described} outside strings and comments. {advice}."
        return Repair(Fault(start, end, message, fix), None, end, certain=is_space)
