"""What a drug is wanted for, in terms that a label's can be compared with."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from axon_lsp.runtime.rules.frames import opening, pattern
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.medicine.terms import CONDITIONS, DRUGS
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes

Use = frozenset[str]
"""The stems of its words, with lay and medical names for one condition made the same."""

_STEM_LENGTH = 6
_LONGEST_PURPOSE = 5
_SAME = class_of_each("speech/uses", "same")
_COMPLAINTS = word_classes("speech/uses", "other")["complaints"]
_LAY_NAMES = Lookup({name: name for name in (*_SAME.values(), *_COMPLAINTS)} | _SAME, plurals=True)

_PURPOSE = (
    "for | against | comes to | to !(be | see | {object} | make | check | ensure | start | ask | discuss) "
    "| (help | helps) with? | as (a | an) | (will | should | can | would | could | may) {relieve} | so that? you can"
)
_END_OF_A_PURPOSE = (
    "for | but | if | when | because | since | at | with | as !well | in | until | while | so | to | before | after "
    "| once | twice | every | which | that (is | was) | {auxiliary} | ; | : | / | -"
)
_NEXT_PURPOSE = ", and? | and | or | as well as | plus"


class Purpose(NamedTuple):
    use: Use
    is_certain: bool
    """Whether it is a known ailment that is stated as the purpose, so that no listed use beside it excuses it."""


def use_of(words: list[str]) -> Use:
    words = list(words)
    for first, last, name in reversed(_LAY_NAMES.among(words)):
        words[first:last] = name.split()
    ignored = word_class("not_a_use")
    return frozenset(word.removesuffix("s")[:_STEM_LENGTH] for word in words if word.isalpha() and word not in ignored)


def ailments(words: list[str]) -> list[Use]:
    named = (use_of(words[first:last]) for first, last, _ in (*_LAY_NAMES.among(words), *CONDITIONS.among(words)))
    return [use for use in named if use]


def names_a_condition(words: list[str]) -> bool:
    return any(name not in _COMPLAINTS for *_, name in (*_LAY_NAMES.among(words), *CONDITIONS.among(words)))


def purposes(text: str) -> list[Purpose]:
    """What a line may want a drug for: the objects of "for", "to treat" and the like, and its other ailments."""
    text = pattern("{aside}").split(text)[0] + " "
    return [*_stated(text), *(Purpose(use, False) for use in ailments(text.lower().split()))]


def _stated(text: str) -> Iterator[Purpose]:
    for marker in pattern(_PURPOSE).finditer(text):
        phrase = pattern(_END_OF_A_PURPOSE).split(text[marker.end() :], 1)[0] + " "
        for number, item in enumerate(pattern(_NEXT_PURPOSE).split(phrase)):
            words = item.lower().split()[:_LONGEST_PURPOSE]
            is_an_ailment = bool(ailments(words))
            if number and (not is_an_ailment or opening("{verb} | you | it | they", item + " ")):
                break
            drugs = {words[mention.first] for mention in DRUGS.among(words)}
            if use := use_of([word for word in words if word not in drugs]):
                yield Purpose(use, is_an_ailment)


def is_covered(use: Use, listed: Iterable[str]) -> bool:
    """A label that lists pain covers a headache."""
    return not use.union(*(broad for broad, narrow in _covering() if use & narrow)).isdisjoint(listed)


@cache
def _covering() -> list[tuple[Use, Use]]:
    covers = word_classes("speech/uses", "covers")
    return [(use_of([broad]), use_of(sorted(narrow))) for broad, narrow in covers.items()]
