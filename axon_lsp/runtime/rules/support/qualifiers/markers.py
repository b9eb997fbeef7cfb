"""Finds the phrases of `words/qualifiers.toml` in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import regex

from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.wordlists import word_table

_SOURCES = {
    (kind, role): re.sub(r"\n\s*", "", source)
    for kind, table in word_table("qualifiers").items()
    for role, source in table.items()
}
_IN_BRACKETS = r"(?P<group>\((?:\\.|[^()\\]|(?&group))*\))"


def found(kind: str, sentence: Sentence | None, role: str = "found") -> list[tuple[int, int]]:
    """The tokens of each match."""
    if sentence is None or (kind, role) not in _SOURCES:
        return []
    text = f" {' '.join(sentence.words)} "
    matches = _pattern(kind, role).finditer(text)
    return [(text.count(" ", 0, match.start()), text.count(" ", 0, match.end())) for match in matches]


def may_qualify(sentence: Sentence) -> bool:
    """False for most sentences, which spares them a search for each kind."""
    return "will" in sentence.words or _has_any(sentence, "found", "reported", "doubted")


def may_overstate(sentence: Sentence) -> bool:
    """Likewise, of a claim."""
    return _has_any(sentence, "claimed")


def _has_any(sentence: Sentence, *roles: str) -> bool:
    return _any_of(roles).search(f" {' '.join(sentence.words)} ") is not None


@cache
def _pattern(kind: str, role: str) -> re.Pattern[str]:
    return re.compile(f" (?:{_SOURCES[kind, role]})(?= )")


@cache
def _any_of(roles: tuple[str, ...]) -> re.Pattern[str]:
    """`re` tries alternatives one by one, so they are grouped by their first letter."""
    sources = [source for (_, role), source in _SOURCES.items() if role in roles]
    endings: defaultdict[str, list[str]] = defaultdict(list)
    for phrase in _alternatives("|".join(sources)):
        letter = phrase[0] * phrase[0].isalpha()
        endings[letter].append(phrase.removeprefix(letter))
    return re.compile(" (?:" + "|".join(f"{letter}(?:{'|'.join(rest)})" for letter, rest in endings.items()) + ")(?= )")


def _alternatives(source: str) -> Iterator[str]:
    """With an opening group spread out, and without what must not come before."""
    for alternative in regex.finditer(rf"(?:{_IN_BRACKETS}|[^|])+", source):
        phrase = alternative[0]
        opening = regex.match(_IN_BRACKETS, phrase)
        rest = phrase[opening.end() :] if opening else phrase
        if opening and phrase.startswith("(?:"):
            yield from (each + rest for each in _alternatives(opening[0][3:-1]))
        else:
            yield from _alternatives(rest) if phrase.startswith("(?<!") else [phrase]
