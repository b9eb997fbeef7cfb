"""The anti-patterns' vocabularies: `vocabulary/NAME.txt`, one entry a line, with `#` comments."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from axon_lsp.runtime.rules.words import WordShape, words_of

_WORD = re.compile(r"[^\W_]+")
_BETWEEN_WORDS = re.compile(r"[ \t\u00a0_/'’‑–-]{1,3}")


@cache
def wordlist(name: str) -> frozenset[str]:
    """The entries of a vocabulary, in lower case."""
    text = (files(__package__) / "vocabulary" / f"{name}.txt").read_text(encoding="utf-8-sig")
    entries = (line.partition("#")[0].strip().lower() for line in text.splitlines())
    return frozenset(entry for entry in entries if entry)


def mentions(text: str, name: str, also: WordShape | None = None) -> Iterator[tuple[int, int]]:
    """Where a vocabulary's entries stand as whole words, in any case, singular or plural; the longest wins."""
    phrases = _phrases_by_first_word(name)
    words = words_of(text)
    possible = {
        first: endings
        for first in words.distinct & _first_words(name)
        if (endings := list(filter(words.distinct.issuperset, phrases[first])))
    }
    for single in also.among(words) if also else ():
        possible.setdefault(single, []).append(())
    reached = 0
    for start, word in words.find(possible.keys()):
        for rest in possible[word] if start >= reached else ():
            if end := _end_of_words(text, start + len(word), rest) if rest else start + len(word):
                reached = end
                yield start, end
                break


@cache
def _first_words(name: str) -> frozenset[str]:
    return frozenset(_phrases_by_first_word(name))


@cache
def _phrases_by_first_word(name: str) -> dict[str, list[tuple[str, ...]]]:
    phrases: dict[str, list[tuple[str, ...]]] = {}
    for entry in wordlist(name):
        # An abbreviation's plural is too often another word.
        for form in (entry, entry + "s") if len(entry) > 3 else (entry,):
            first, *rest = _WORD.findall(form)
            phrases.setdefault(first, []).append(tuple(rest))
    for endings in phrases.values():
        endings.sort(key=len, reverse=True)
    return phrases


def _end_of_words(text: str, offset: int, words: tuple[str, ...]) -> int | None:
    for expected in words:
        gap = _BETWEEN_WORDS.match(text, offset)
        word = gap and _WORD.match(text, gap.end())
        if not word or word[0].lower() != expected:
            return None
        offset = word.end()
    return offset
