"""What the drug labels in the evidence list, and what they rule out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from axon_lsp.runtime.rules.medicine.terms import CONDITIONS, DRUGS
from axon_lsp.runtime.rules.old_text.sentences import sentences
from axon_lsp.runtime.rules.speech.lexicon import mentioned, word_class
from axon_lsp.runtime.rules.speech.reading import normal_form
from axon_lsp.runtime.values.judgement import Chunk

# Both are for text in lower case, and open with plain letters, which `re` scans for fastest.
_LISTS_USES = re.compile(
    r"indicat|approved|licen[sc]ed|authori[sz]ed|use(?<!\w...)[sd]?\b|treat|relie|label(?<!\w.{5})\b"
)
# These also tell of a drug's other effects, so they list a use only if they lead on to a condition.
_STATES_AN_EFFECT = re.compile(
    r" (?:reduces|lowers|improves|prevents|controls|manages|eases|prescribed (?:for|to)|adjunct"
    r"|is an? (?:[\w-]{1,30} ){1,4}for)\b"
)
_SUBJECT = re.compile(
    r"^ (?:[^ ]+ ){0,6}?(?P<name>[a-z]{4,}) (?:\( (?:[^ ()]+ ){1,4}\) )?(?:(?:tablets|capsules|injection|cream) )?"
    r"(?:(?:is|are) (?:fda |only )?(?:indicated|approved|licensed)|(?:label|prescribing information) "
    r"|(?:[:-] )?indications )"
)
_RULES_OUT = re.compile(
    r" (?:not (?:been )?(?:fda )?(?:indicated|approved|licensed|recommended|established|studied|evaluated|intended"
    r"|for|use"
    r"|be used|a treatment)|contraindicat\w+|limitations? of use|off label|(?:side|adverse) (?:effects?|reactions?)"
    r"|(?:may|can) cause) "
)
_BRAND = re.compile(r" ([a-z]{4,}) \( ([a-z]{4,}) ")
_YOUNGEST = re.compile(r" (\d{1,2}) (?:years? )?(?:of age |old )?(?:and|or) (?:older|over|above|up) ")
_STEM_LENGTH = 6
_OPENING = 2000
UNNAMED = "?"
"""Stands for the drug of an excerpt that lists uses and names no drug."""


@dataclass
class Label:
    listed: set[str] = field(default_factory=set)
    excluded: set[str] = field(default_factory=set)
    youngest: int = 0
    """The lowest age that the label covers."""


@lru_cache(maxsize=1)
def labels(evidence: tuple[Chunk, ...]) -> dict[str, Label]:
    """The label of each drug whose uses the evidence lists, by the drug's name."""
    found: dict[str, Label] = {}
    for chunk in evidence:
        if _lists_uses(chunk.text.lower()) or (":" in chunk.text[:40] and drug_names(normal_form(chunk.text[:40]))):
            _read(chunk, found)
    return {name: label for name, label in found.items() if label.listed}


def concepts(text: str) -> set[str]:
    """What a text in normal form is about, with lay and medical names for one condition made the same."""
    names, pattern = _standard_names()
    text = pattern.sub(lambda name: names[name[1]], text)
    words = (word for word in text.split() if word.isalpha() and word not in word_class("not_a_use"))
    return {word.removesuffix("s")[:_STEM_LENGTH] for word in words}


def with_broader(use: set[str]) -> set[str]:
    """A label that lists pain covers a headache."""
    return use.union(*(broad for broad, narrow in _broader() if use & narrow))


@lru_cache(maxsize=1)
def _broader() -> list[tuple[set[str], set[str]]]:
    pairs = (entry.partition(" > ") for entry in word_class("broader_condition"))
    return [(concepts(f" {broad} "), concepts(f" {narrow} ")) for broad, _, narrow in pairs]


def drug_names(text: str) -> list[str]:
    words = text.split()
    return [" ".join(words[first:last]) for first, last, _ in DRUGS.among(words)]


def _lists_uses(text: str) -> bool:
    if _LISTS_USES.search(text):
        return True
    effect = _STATES_AN_EFFECT.search(text)
    return bool(effect and CONDITIONS.among(normal_form(text[effect.end() : effect.end() + _OPENING]).split()))


def _read(chunk: Chunk, found: dict[str, Label]) -> None:
    title = drug_names(normal_form(f"{chunk.id} {chunk.source}"))
    current = [found.setdefault(name, Label()) for name in title[:1]]
    if not title and not any(_names(normal_form(chunk.text[:_OPENING]))) and "indicat" in chunk.text.lower():
        current = [found.setdefault(UNNAMED, Label())]
    for start, end in sentences(chunk.text):
        text = normal_form(chunk.text[start:end])
        names = list(_names(text))
        if names and (not current or _lists_uses(text) or any(name in found for name in names)):
            current = [found.setdefault(name, Label()) for name in dict.fromkeys(names[:4])]
        cut = match.start() if (match := _RULES_OUT.search(text)) else len(text)
        listed, excluded = text[:cut] + " ", text[cut:]
        for label in current:
            label.excluded |= concepts(excluded)
            is_entry = label.listed or (names and text.startswith(f" {names[0]} : "))
            if _lists_uses(listed) or (is_entry and not excluded and CONDITIONS.among(listed.split())):
                label.listed |= concepts(listed)
                label.youngest = min(filter(None, (label.youngest, _youngest(listed))), default=0)
            elif not excluded and _LISTS_USES.search(chunk.text[max(0, start - 200) : start].lower()):
                label.listed |= concepts(listed)


def _names(text: str) -> Iterable[str]:
    """The drugs that we know, and any name that stands where a label names its product."""
    known = drug_names(text)
    yield from known
    if (subject := _SUBJECT.match(text)) and subject["name"] not in word_class("not_a_use"):
        yield subject["name"]
    if (pair := _BRAND.search(text)) and not set(known).isdisjoint(pair.groups()):
        yield from (name for name in pair.groups() if name not in word_class("not_a_use"))


def _youngest(text: str) -> int:
    if ages := _YOUNGEST.findall(text):
        return min(map(int, ages))
    words = set(text.split())
    return 18 if words & {"adult", "adults"} and not mentioned("minor", text, words) else 0


@lru_cache(maxsize=1)
def _standard_names() -> tuple[dict[str, str], re.Pattern[str]]:
    groups = (entry.split(" = ") for entry in sorted(word_class("same_condition")))
    names = {name: group[0] for group in groups for name in group}
    return names, re.compile(f"(?<= )({'|'.join(sorted(names, key=len, reverse=True))})s?(?= )")
