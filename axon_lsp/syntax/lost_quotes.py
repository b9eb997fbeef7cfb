"""Where a string that lacks one of its quotes was meant to start and to end."""

from functools import cache

import regex

from axon_lsp.language import words
from axon_lsp.language.declarations import declarations

# What probably follows a lost closing mark, matched backwards from the end of the line.
TRAILER = regex.compile(r"(?r)[ \t,\])}]*+")

_NEXT_FIELD = regex.compile(r"[ \t][a-z_]++:[ \t]")
_NEXT_ARGUMENT = regex.compile(r",[ \t]*+\w++[ \t]*+=")
_REST_OF_STATEMENT = regex.compile(r"[ \t](?:as[ \t]++\w|->|\{(?![^ \t\r\n]))")
_CONTINUATION = regex.compile(r"(?:\r\n?|\n)([ \t]++)(?![a-z_]++:|[}\])]|//)[^\r\n]++")
_MOST_LINES = 50
_QUOTE_OR_COMMENT = regex.compile(r'\\.|(?P<quote>")|(?P<comment>(?<![^ \t])/[/*])')
_STRING = regex.compile(r'"(?:[^"\\\r\n]++|\\.)*+"')
_LOOKS_CLOSING = regex.compile(r'(?<=[^\s:(\[,=])"(?=[\s,\])}]|\Z)')
_KEY = regex.compile(r"(?<!\w)(\w++):[ \t]++\[?[ \t]*+(?=\S)")
_OTHER_LEADS = [
    regex.compile(pattern)
    for pattern in (
        r"^[ \t]*+(?:,[ \t]*+(?:\w++[ \t]*+=)?|=)[ \t]*+",
        r"\b(?:return|listen|where|until|when)[ \t]++",
        r"[ \t][=!]?=[ \t]++",
        r"(?r)[(\[][ \t]*+(?=[^)\]]*+$)",
        r"\w:[ \t]++\[?",
    )
]
"""What else a string can follow, the surest first."""
_LAST_WORD = regex.compile(r"(?r)\S++")
_OPENERS = {"}": "{", "]": "[", ")": "("}


@cache
def field_keys() -> frozenset[str]:
    keys = (key for spec in declarations().values() for key in spec.by_key)
    return frozenset(keys).union(words.documented("step_items"), ("where", "query", "seed", "order_by"))


def wrapped_end(text: str, line_end: int, indent: int) -> int:
    """The end of the further-indented lines over which a text is wrapped."""
    for _ in range(_MOST_LINES):
        line = _CONTINUATION.match(text, line_end)
        if line is None or len(line[1]) <= indent:
            break
        line_end = line.end()
    return line_end


def end_of_unclosed(text: str, start: int, line_end: int, *, follows: str) -> int:
    """Of the string that opens at `start`: before the closers that end its line, and any field in front of them."""
    trailer = TRAILER.match(text, start + 1, line_end)
    assert trailer
    end = trailer.start()
    for at in range(end, line_end):
        mark = text[at]
        if mark not in _OPENERS or text.count(_OPENERS[mark], start, at) <= text.count(mark, start, at):
            break
        end = at + 1
    following = _NEXT_ARGUMENT.search(text, start, end) if follows == "=" else None
    if follows not in (":", "=", ",", "(", "[", "return"):
        following = _REST_OF_STATEMENT.search(text, start, line_end)
    following = following or (_NEXT_FIELD.search(text, start, end) if "}" in text[end:line_end] else None)
    return start + max(len(text[start : following.start()].rstrip(" \t,")), 1) if following else end


def unopened_string(text: str, start: int, end: int, *, is_item: bool) -> tuple[int, int] | None:
    """The span of a string in the line `start:end` whose opening quote is lost. `is_item`: it starts in a list."""
    after = start
    while found := _QUOTE_OR_COMMENT.search(text, start, end):
        if found["comment"]:
            return None
        start = found.end()
        if found["quote"]:
            if _LOOKS_CLOSING.match(text, found.start()) and _pairs_up(text, start, end):
                return _opening(text, after, found.start(), is_item and text[after - 1] != '"'), start
            if (whole := _STRING.match(text, found.start(), end)) is None:
                return None
            after = start = whole.end()
    return None


def _pairs_up(text: str, start: int, end: int) -> bool:
    return sum(1 for found in _QUOTE_OR_COMMENT.finditer(text, start, end) if found["quote"]) % 2 == 0


def _opening(text: str, start: int, quote: int, is_item: bool) -> int:
    """Where the text before a closing quote starts, which is after the last thing that a string can follow."""
    before = text[start:quote]
    first_line = before.splitlines()[0] if before else ""
    keys = [key for key in _KEY.finditer(first_line) if key[1] in field_keys()]
    if keys:
        return start + keys[-1].end()
    if is_item:
        return start
    if lead := next(filter(None, (pattern.search(first_line) for pattern in _OTHER_LEADS)), None):
        return start + lead.end()
    word = _LAST_WORD.match(before)
    return start + word.start() if word else quote
