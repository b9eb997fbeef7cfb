"""Named classes of words, for frames. `text/words/speech/grammar.toml` describes their form."""

import re
from functools import cache
from itertools import product

from axon_lsp.runtime.text.wordlists import word_classes, word_table

_FILES = ("privacy/people", *(f"speech/{name}" for name in "grammar advice legal financial off_label tone".split()))
_SECTIONS = ("words", "nouns", "adjectives", "verbs")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)[aeiou][^aeiouwxy]$")


@cache
def word_class(name: str) -> frozenset[str]:
    """Of verbs, `name.ing` gives the gerunds and `name.any` every regular form."""
    name, _, form = name.partition(".")
    section, listed = _classes()[name]
    entries: set[str] = set()
    for entry in listed:
        if entry[0] == "{":
            entries |= word_class(entry[1:-1])
        else:
            entries.update(map(" ".join, product(*(word.split("/") for word in entry.split()))))
    if section == "nouns":
        return frozenset((*entries, *map(_with_s, entries)))
    if section == "adjectives":
        return frozenset(derived for entry in entries for derived in _derived(entry))
    split = (entry.partition(" ") for entry in entries)
    return frozenset(inflected + space + rest for verb, space, rest in split for inflected in _forms(verb, form))


@cache
def base_of_gerund() -> dict[str, str]:
    verbs = sorted({entry.partition(" ")[0] for entry in word_class("verb")})
    return {gerund: verb for verb in verbs for gerund in _forms(verb, "ing")}


@cache
def _classes() -> dict[str, tuple[str, frozenset[str]]]:
    return {
        name: (section, listed)
        for file in _FILES
        for section in word_table(file).keys() & _SECTIONS
        for name, listed in word_classes(file, section).items()
    }


def _with_s(word: str) -> str:
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh", "go")) else "s")


def _derived(adjective: str) -> tuple[str, ...]:
    stem = adjective[:-1] + "i" if _CONSONANT_Y.search(adjective) else adjective
    return adjective, stem + "ness", stem.removesuffix("e") + "est", stem + ("ally" if stem[-2:] == "ic" else "ly")


def _forms(verb: str, form: str) -> list[str]:
    """Doubling depends on stress, so both spellings are given: the wrong one is no word, and never matches."""
    if not form:
        return [verb]
    stems = [verb.removesuffix("e") if verb != "be" and not verb.endswith("ee") else verb]
    if _SHORT_SYLLABLE.search(verb):
        stems.append(verb + verb[-1])
    gerunds = [verb[:-2] + "ying"] if verb.endswith("ie") else [stem + "ing" for stem in stems]
    if form == "ing":
        return gerunds
    pasts = [verb[:-1] + "ied"] if _CONSONANT_Y.search(verb) else [stem.removesuffix("e") + "ed" for stem in stems]
    return [verb, _with_s(verb), *gerunds, *pasts]
