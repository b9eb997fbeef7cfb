"""Reads a phrase such as "no longer" or "at least" as the one word that it stands for."""

from itertools import pairwise

from axon_lsp.runtime.rules.support.amounts import needs_reading
from axon_lsp.runtime.rules.support.lexicon import BREAKS, EXCLUSIONS, GRAMMAR, MONTHS, NEGATIONS, NO_CONTENT, key_of

_PHRASES = {tuple(phrase.split()): word for phrase, word in GRAMMAR["phrases"].items()}
_PHRASE_OPENINGS = frozenset(phrase[:2] for phrase in _PHRASES)
_LONGEST_PHRASE = max(map(len, _PHRASES))
_BUTS = frozenset(("but", "save", "bar", "besides"))
_ALL = frozenset(("all", "every", "any"))
_EVERYTHING = frozenset("all everyone everybody everything everywhere anyone anybody anything anywhere".split())
_MONTH_NUMBERS = {f"{number:02}": month for number, month in enumerate(MONTHS, 1)}

PHRASE_KEYS = {
    word: key_of(word) for word in (*_PHRASES.values(), *MONTHS) if word.isalnum() and word not in NO_CONTENT
}
"""Of the words that are put in, which the text itself need not have."""
_KEYED_ENDINGS = frozenset(phrase[-2:] for phrase, word in _PHRASES.items() if word in PHRASE_KEYS)
NEGATING_WORDS = (
    NEGATIONS
    | EXCLUSIONS
    | {
        max(phrase, key=len)
        for phrase, word in _PHRASES.items()
        if word in NEGATIONS | EXCLUSIONS and NEGATIONS.isdisjoint(phrase)
    }
    | {"non", "false", *_BUTS}
)


def with_phrases(words: list[str]) -> list[str]:
    """In step with `words`: a phrase leaves blanks before the word that it is read as."""
    if "-" in words:
        words = _with_months(words)
    if not _BUTS.isdisjoint(words):
        words = ["except" if word in _BUTS and _follows_a_whole(words, at) else word for at, word in enumerate(words)]
    if not _PHRASE_OPENINGS.isdisjoint(pairwise(words)):
        words = _with_listed_phrases(words)
    return _with_a_requirement(_with_ceilings(words)) if "not" in words or "never" in words else words


def _with_listed_phrases(words: list[str]) -> list[str]:
    read = list(words)
    reached = 0
    for at in [at for at, pair in enumerate(pairwise(words)) if pair in _PHRASE_OPENINGS]:
        for end in range(min(at + _LONGEST_PHRASE, len(words)), at + 1, -1) if at >= reached else ():
            word = _PHRASES.get(tuple(words[at:end]))
            if word is not None and _is_the_phrase(word, words[at:end], words[end : end + 2]):
                read[at:end] = [""] * (end - at - 1) + [word]
                reached = end
                break
    return read


def _is_the_phrase(word: str, phrase: list[str], following: list[str]) -> bool:
    """Not so "several" for "a range of 50 km", and "older than the hall" is no bound on a number."""
    if word == "several":
        return not "".join(following)[:1].isdigit()
    is_a_comparison = len(phrase) == 2 and phrase[1] == "than" and word in "<>"
    return not is_a_comparison or any(not each.isalpha() or needs_reading(each) for each in following)


def may_add_a_key(words: list[str]) -> bool:
    """Whether a phrase may give the sentence a key that none of its words has."""
    return not _KEYED_ENDINGS.isdisjoint(pairwise(words))


def _follows_a_whole(words: list[str], at: int) -> bool:
    """As "but" does in "everyone but Ana" and "all regions but Oslo", and not in "all staff, but not guests"."""
    before, rest = words[max(0, at - 3) : at], words[at + 1 :]
    is_of_a_noun = not _ALL.isdisjoint(before[:-1]) and "," not in before and len(rest) <= 3 and "not" not in rest
    # Unlike "but", the others seldom open a clause.
    is_of_a_noun = is_of_a_noun or (
        words[at] != "but" and not _ALL.isdisjoint(words[max(0, at - 4) : at - 1]) and words[at - 1] not in NO_CONTENT
    )
    return is_of_a_noun or not _EVERYTHING.isdisjoint(before[-1:])


def _with_ceilings(words: list[str]) -> list[str]:
    """Reads "do not take more than 4" as "take at most 4"."""
    read = list(words)
    for at in [at for at, word in enumerate(words[:-3]) if word in ("not", "never") and words[at + 1].isalpha()]:
        bound = at + 2 + (words[at + 2] == "")
        number = "".join(words[bound + 1 : bound + 2])
        if words[bound] in (">", "over", "above") and number and (not number.isalpha() or needs_reading(number)):
            read[at], read[bound] = "", "<"
    return read


def _with_a_requirement(words: list[str]) -> list[str]:
    """Reads "it is not paid unless approved" as "it is paid if approved"."""
    end = words.index("unless") if "unless" in words else 0
    negations = [at for at, word in enumerate(words[:end]) if word in NEGATIONS]
    if len(negations) != 1 or words[negations[0]] not in ("not", "never"):
        return words
    read = list(words)
    if BREAKS.isdisjoint(words[negations[0] : end - 1]):
        read[negations[0]], read[end] = "", "if"
    return read


def _with_months(words: list[str]) -> list[str]:
    """Puts "june" for the 06 of 2024-06-18."""
    read = list(words)
    for at in range(2, len(words) - 2):
        if words[at - 1] == words[at + 1] == "-" and len(words[at - 2]) == 4 and words[at] in _MONTH_NUMBERS:
            read[at - 1 : at + 2] = "", _MONTH_NUMBERS[words[at]], ""
    return read
