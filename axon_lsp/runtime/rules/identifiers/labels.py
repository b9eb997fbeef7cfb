"""What the words before a value, its JSON key or its column say that it is."""

import re
from functools import cache
from typing import NamedTuple

from axon_lsp.runtime.rules.identifiers.reading import Reading
from axon_lsp.runtime.rules.wordlists import wordlist

_NEXT_WORD = re.compile(r" ([a-z]{1,20}s)\b")
_WORD_AND_COMMA = re.compile(r"[A-Za-z], ")
_LONGEST_LABEL = 3
_FARTHEST_LABEL = 9
_NUMBER_WORDS = frozenset({"number", "numbers", "no", "num", "id"})


class Identifier(NamedTuple):
    start: int
    end: int
    kind: str
    """What a message calls it, with its article."""


class Label(NamedTuple):
    kind: str = ""
    """A kind from `labels.txt`; empty when nothing labels the value."""
    is_direct: bool = False
    """True in "account: 1234" and "the account number for Ana is 1234", false in "the account was charged 1234"."""

    def names(self, *kinds: str) -> bool:
        return self.is_direct and self.kind in kinds


def label_at(reading: Reading, offset: int) -> Label:
    words = reading.words_before(offset)[-_FARTHEST_LABEL:]
    is_direct = True
    for end in range(len(words), 0, -1):
        if words[end - 1] in _last_words():
            phrases = (" ".join(words[start:end]) for start in range(max(0, end - _LONGEST_LABEL), end))
            if kind := next(filter(None, map(label_kinds().get, phrases)), None):
                is_subject = words[-1] in ("is", "was") and not _NUMBER_WORDS.isdisjoint(words[end - 1 : end + 1])
                # In "about your ticket, 555-0100 is her number" the comma ends what the label speaks of.
                is_cut_off = kind == "impersonal" and _WORD_AND_COMMA.fullmatch(reading.before(offset, 3))
                return Label(kind, (is_direct or is_subject) and not is_cut_off)
        is_direct = is_direct and words[end - 1] in wordlist("label_fillers")
    return Label()


def is_a_count(reading: Reading, end: int) -> bool:
    """Whether the number that ends here is followed by what it counts, as in "1073741824 bytes"."""
    word = _NEXT_WORD.match(reading.text, end)
    return word is not None and word[1] in wordlist("counted_words")


@cache
def _last_words() -> frozenset[str]:
    return frozenset(phrase.split()[-1] for phrase in label_kinds())


@cache
def label_kinds() -> dict[str, str]:
    entries = (entry.partition(": ") for entry in wordlist("labels"))
    return {phrase: kind for kind, _, phrases in entries for phrase in phrases.split(", ")}
