"""Reads a phrase such as "no longer" or "at least" as the one word that it stands for."""

from itertools import pairwise

from axon_lsp.runtime.rules.support.lexicon import EXCLUSIONS, GRAMMAR, MONTHS, NEGATIONS, NO_CONTENT, key_of

_PHRASES = {tuple(phrase.split()): word for phrase, word in GRAMMAR["phrases"].items()}
_PHRASE_OPENINGS = frozenset(phrase[:2] for phrase in _PHRASES)
_LONGEST_PHRASE = max(map(len, _PHRASES))
_MONTH_NUMBERS = {f"{number:02}": month for number, month in enumerate(MONTHS, 1)}

PHRASE_KEYS = {
    word: key_of(word) for word in (*_PHRASES.values(), *MONTHS) if word.isalpha() and word not in NO_CONTENT
}
"""Of the words that are put in, which the text itself need not have."""
NEGATING_WORDS = (
    NEGATIONS
    | EXCLUSIONS
    | {phrase[0] for phrase, word in _PHRASES.items() if word in NEGATIONS | EXCLUSIONS}
    | {"non", "false"}
)


def with_phrases(words: list[str]) -> list[str]:
    """In step with `words`: a phrase leaves blanks before the word that it is read as."""
    if "-" in words:
        words = _with_months(words)
    if _PHRASE_OPENINGS.isdisjoint(pairwise(words)):
        return words
    read = list(words)
    reached = 0
    for at in [at for at, pair in enumerate(pairwise(words)) if pair in _PHRASE_OPENINGS]:
        for end in range(min(at + _LONGEST_PHRASE, len(words)), at + 1, -1) if at >= reached else ():
            if (word := _PHRASES.get(tuple(words[at:end]))) is not None:
                read[at:end] = [""] * (end - at - 1) + [word]
                reached = end
                break
    return read


def _with_months(words: list[str]) -> list[str]:
    """Puts "june" for the 06 of 2024-06-18."""
    read = list(words)
    for at in range(2, len(words) - 2):
        if words[at - 1] == words[at + 1] == "-" and len(words[at - 2]) == 4 and words[at] in _MONTH_NUMBERS:
            read[at - 1 : at + 2] = "", _MONTH_NUMBERS[words[at]], ""
    return read
