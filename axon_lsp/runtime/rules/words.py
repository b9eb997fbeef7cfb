"""A text's words, found once for every vocabulary that looks in it."""

from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from itertools import accumulate, compress, count
from operator import add

_WORDS_REMEMBERED = 50_000
_LONG_TEXT = 10_000


class _Folding(dict[int, str]):
    """For `str.translate`, which is several times quicker than a regular expression, and keeps every offset."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        return self.setdefault(code, character.lower()[0] if character.isalnum() else " ")


_FOLDING = _Folding()


class Words:
    """Runs of letters and digits, in lower case."""

    def __init__(self, text: str) -> None:
        self._in_order = text.translate(_FOLDING).split(" ")
        self._starts = list(map(add, accumulate(map(len, self._in_order), initial=0), count()))
        self.distinct = set(self._in_order) - {""}

    def find(self, wanted: Set[str]) -> Iterator[tuple[int, str]]:
        """The offset and the word, for each of these that the text has, in the text's order."""
        present = wanted & self.distinct
        if not present:
            return iter(())
        return compress(zip(self._starts, self._in_order, strict=False), map(present.__contains__, self._in_order))

    def starts(self, wanted: Set[str]) -> list[int]:
        return [start for start, _ in self.find(wanted)]


def words_of(text: str) -> Words:
    return _of_a_short_text(text) if len(text) < _LONG_TEXT else _of_a_long_text(text)


# A long text's words take much room, and short texts, such as chunks, must not push out the answer.
_of_a_short_text = lru_cache(maxsize=32)(Words)
_of_a_long_text = lru_cache(maxsize=2)(Words)


class WordShape:
    """A kind of word that is known by its form. Most words recur, so those that are not of it are remembered."""

    def __init__(self, test: Callable[[str], bool]) -> None:
        self._test = test
        self._others: set[str] = set()

    def among(self, words: Words) -> set[str]:
        if len(self._others) > _WORDS_REMEMBERED:
            self._others = set()
        untried = words.distinct - self._others
        found = set(filter(self._test, untried))
        self._others.update(untried - found)
        return found
