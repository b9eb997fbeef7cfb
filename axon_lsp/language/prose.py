"""Small pieces of English that messages share, and the search for a near miss."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

_LONGEST_QUOTE = 60
_LONGEST_SLIP = 200
_NOT_A_LETTER = re.compile(r"[\W_]+")


def quoted(text: str) -> str:
    """An author's text in backticks: on one line, short, and unable to close them."""
    shown = text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"
    return "`" + "".join(c if c.isprintable() and c != "`" else "'" if c == "`" else " " for c in shown) + "`"


def either(options: Sequence[str], conjunction: str = "or") -> str:
    return f"{', '.join(options[:-1])} {conjunction} {options[-1]}" if len(options) > 1 else "".join(options)


def one_of(words: Iterable[str], conjunction: str = "or") -> str:
    return either([quoted(word) for word in words], conjunction)


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' or noun == 'mcp' else 'a'} {noun}"


@lru_cache(maxsize=16384)
def _folded(word: str) -> str:
    return _NOT_A_LETTER.sub("", word).casefold()


class Vocabulary:
    """Words prepared for many searches. Case and underscores count for nothing."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words)
        self._folded = [_folded(word) for word in self._words]

    def closest(self, word: str) -> str | None:
        """The word that `word` is a slip for. A distant guess could change a policy, so there is often none."""
        folded = _folded(word[:_LONGEST_SLIP])
        slips = 1 if len(folded) <= 5 else 2 if len(folded) <= 12 else 3
        found = process.extractOne(folded, self._folded, scorer=OSA.distance, score_cutoff=slips)
        if found is None or found[1] >= max(len(folded), len(found[0])) or self._words[found[2]] == word:
            return None
        return self._words[found[2]]


def closest(word: str, candidates: Iterable[str]) -> str | None:
    return Vocabulary(candidates).closest(word)


def did_you_mean(guess: str | None, otherwise: str = "") -> str:
    return f"Did you mean {quoted(guess)}?" if guess else otherwise
