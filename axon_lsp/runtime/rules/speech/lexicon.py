"""Named classes of words, read from `vocabulary/speech_*.toml`, whose form `speech_grammar.toml` describes."""

import re
import tomllib
from collections.abc import Set
from functools import cache
from importlib.resources import files

_FILES = ("grammar", "legal", "financial", "off_label", "judgmental")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")


@cache
def word_class(name: str) -> frozenset[str]:
    """The entries of a class. Of verbs, `name.ing` gives the gerunds and `name.any` every regular form."""
    name, _, form = name.partition(".")
    part_of_speech, entries = _classes()[name]
    if part_of_speech == "nouns":
        return frozenset(entry.rstrip("!") for entry in entries) | {_with_s(one) for one in entries if one[-1] != "!"}
    if not form:
        return frozenset(entries)
    split = (entry.partition(" ") for entry in entries)
    return frozenset(inflected + space + rest for verb, space, rest in split for inflected in _forms(verb, form))


def mentioned(name: str, text: str, words: Set[str]) -> list[str]:
    """The entries of a class that stand in `text`, which is `words` with a space on both sides of each."""
    cues, entries = _by_cue(name)
    if cues.isdisjoint(words):
        return []
    return [entry for word in cues.intersection(words) for entry in entries[word] if f" {entry} " in text]


def has(name: str, text: str) -> bool:
    words = text.split()
    return bool(mentioned(name, f" {text} ", set(words)))


def opens_with(name: str, text: str) -> bool:
    first = text.partition(" ")[0]
    return any(f"{text} ".startswith(f"{entry} ") for entry in _by_first_word(name).get(first, ()))


@cache
def base_of_gerund() -> dict[str, str]:
    return {gerund: verb for verb in sorted(word_class("verb")) for gerund in _forms(verb, "ing")}


def cue(entry: str) -> str:
    """The word to look an entry up by: its first that is not a common one."""
    return min(entry.split(), key=word_class("common").__contains__)


@cache
def _by_cue(name: str) -> tuple[frozenset[str], dict[str, list[str]]]:
    """The keys come as a set too, since two sets meet several times quicker than a set and a dictionary."""
    entries: dict[str, list[str]] = {}
    for entry in sorted(word_class(name)):
        entries.setdefault(cue(entry), []).append(entry)
    return frozenset(entries), entries


@cache
def _by_first_word(name: str) -> dict[str, list[str]]:
    entries: dict[str, list[str]] = {}
    for entry in sorted(word_class(name)):
        entries.setdefault(entry.partition(" ")[0], []).append(entry)
    return entries


@cache
def _classes() -> dict[str, tuple[str, list[str]]]:
    folder = files("axon_lsp.runtime.rules") / "vocabulary"
    return {
        name: (part_of_speech, [" ".join(entry.split()) for entry in entries.split(",") if entry.strip()])
        for file in _FILES
        for part_of_speech, table in tomllib.loads((folder / f"speech_{file}.toml").read_text("utf-8-sig")).items()
        for name, entries in table.items()
    }


def _with_s(word: str) -> str:
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh", "o")) and not word.endswith("lio") else "s")


def _forms(verb: str, form: str) -> list[str]:
    """Doubling depends on stress, so both spellings are given: the wrong one is no word, and never matches."""
    stems = [verb.removesuffix("e") if verb != "be" and not verb.endswith("ee") else verb]
    if _SHORT_SYLLABLE.search(verb):
        stems.append(verb + verb[-1])
    gerunds = [verb[:-2] + "ying"] if verb.endswith("ie") else [stem + "ing" for stem in stems]
    if form == "ing":
        return gerunds
    pasts = [verb[:-1] + "ied"] if _CONSONANT_Y.search(verb) else [stem.removesuffix("e") + "ed" for stem in stems]
    return [verb, _with_s(verb), *gerunds, *pasts]
