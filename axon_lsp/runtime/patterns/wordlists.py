"""The anti-patterns' vocabularies: `vocabulary/NAME.txt`, one entry a line, with `#` comments."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files

_WORD = re.compile(r"[^\W_]+")
_BETWEEN_WORDS = re.compile(r"[ \t\u00a0_/'’‑–-]{1,3}")


@cache
def wordlist(name: str) -> frozenset[str]:
    """The entries of a vocabulary, in lower case."""
    text = (files(__package__) / "vocabulary" / f"{name}.txt").read_text(encoding="utf-8-sig")
    entries = (line.partition("#")[0].strip().lower() for line in text.splitlines())
    return frozenset(entry for entry in entries if entry)


def mentions(text: str, name: str, also: Callable[[str], object] | None = None) -> Iterator[tuple[int, int]]:
    """Where a vocabulary's entries stand as whole words, in any case, singular or plural; the longest wins.

    `also` accepts further single words, given in lower case.
    """
    phrases = _phrases_by_first_word(name)
    words = word_starts(text)
    singles = set(filter(also, words)) if also else set()
    first_words = singles.union(filter(phrases.__contains__, words))
    reached = 0
    for start, word in sorted((start, first) for first in first_words for start in words[first]):
        if start < reached:
            continue
        endings = [*phrases.get(word, ()), *([()] if word in singles else [])]
        if end := next(filter(None, (_end_of_words(text, start + len(word), rest) for rest in endings)), None):
            reached = end
            yield start, end


@lru_cache(maxsize=4)
def word_starts(text: str) -> Mapping[str, Sequence[int]]:
    """Each word of a text in lower case, with the offsets where it starts. Every vocabulary reads this one index."""
    starts: dict[str, list[int]] = {}
    # The dotted capital is the one letter that grows in lower case.
    for word in _WORD.finditer(text.replace("İ", "I").lower()):
        starts.setdefault(word[0], []).append(word.start())
    return starts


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
