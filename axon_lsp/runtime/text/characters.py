"""Gives each character one spelling: escapes and entities undone, odd spaces, dashes, quotes and digits made plain."""

import html
import re
import unicodedata
from collections.abc import Iterator

from axon_lsp.runtime.text.edits import Edit

_PLAIN = {
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n"),
    "μ": "µ",
    "⁄": "/",
}
_ESCAPED = {"n": "\n", "t": "\t", "r": ""}
_INVISIBLE = "\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# `re` skips quickly to where a match may start only if the pattern opens with a literal or one character class.
_SPELLING = re.compile(
    rf"[\\&\r{_INVISIBLE}](?:(?<![\\&\r])|(?<=\r)(?=\n)|(?<=&)#?[0-9a-zA-Z]{{1,12}}+;"
    r"|(?<=\\)(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[ntr!-/:-@\[-`{-~]))"
)
_INVISIBLE_CHARACTER = re.compile(f"[{_INVISIBLE}]")
_SCRIPT_CHANGE = re.compile(rf"(?<=[{_UNSPACED}])(?=[0-9A-Za-z０-９])|(?<=[0-9A-Za-z０-９])(?=[{_UNSPACED}])")
_HAS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ODD_RUN = re.compile(r"[^\0-\n\r-\x7f][^\0-\n\r-\x7f]*+")
_ACCENTS = re.compile("[\u0300-\u036f]")


def respellings(text: str, start: int, end: int) -> Iterator[Edit]:
    for match in _SPELLING.finditer(text, start, end):
        if (shown := _undone(match[0])) != match[0]:
            yield Edit(*match.span(), _INVISIBLE_CHARACTER.sub("", shown))
    # Chinese and Japanese put no space around a number or a Latin word, which would then have no edge.
    if not text.isascii() and _HAS_UNSPACED.search(text, start, end):
        yield from (Edit(*gap.span(), " ") for gap in _SCRIPT_CHANGE.finditer(text, start, end))


def _undone(spelling: str) -> str:
    if spelling[0] == "&":
        return html.unescape(spelling)
    if spelling[0] != "\\":
        return ""
    if spelling[1] == "u":
        return bytes.fromhex(spelling.replace("\\u", "")).decode("utf-16-be", "replace")
    return _ESCAPED.get(spelling[1], spelling[1])


def made_plain(text: str) -> str:
    """One character for each, so that offsets hold."""
    text = text.replace("\r", "\n")
    if text.isascii():
        return text
    table = {ord(odd): plain for odd in set("".join(_ODD_RUN.findall(text))) if (plain := _plain(odd)) != odd}
    return _ODD_RUN.sub(lambda run: run[0].translate(table), text) if table else text


def _plain(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if character.isspace():
        return " "
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    is_a_variant = unicodedata.decomposition(character).startswith(("<wide>", "<font>", "<small>"))
    usual = unicodedata.normalize("NFKC", character) if is_a_variant else character
    return usual if len(usual) == 1 else character


def without_accents(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))
