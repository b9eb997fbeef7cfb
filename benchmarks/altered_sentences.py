"""Copies a sentence of a real passage with one thing changed, by rules that share nothing with the checker.

The rules are blunt: some copies stay true, as when the "if" that is dropped meant "whether", so none reaches 1.
"""

import re
from collections.abc import Callable, Iterable, Iterator

_SENTENCE = re.compile(
    r"(?:^|(?<=[a-z]{3}\. )|(?<= \. ))[A-Z](?:[^.?!\n]|\.(?=\w)){40,260}\.(?= [A-Z]|$)", re.MULTILINE
)
_HEDGE = re.compile(
    r"(?<![Yy]ou )\b(?:(?:may|might) (?!be\b|not\b|have\b|or\b)|(?:sometimes|usually|typically|probably) )"
)
_LEADING_CONDITION = re.compile(r"(?:If|Unless) (?!you (?:want|need))[^,]+, (?:then )?(\w.{25,})")
_NOT = re.compile(r"\b(is|are|was|were|will|should|must|do|does|did|has|have)(?: not|n't)\b(?! only| limited| just)")
_NUMBER = re.compile(r"(?<![\w.,/-])\d+(?:[.,]\d+)*(?![\w/-])")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}(?: [A-Z][a-z]+)*(?= [a-z]| ?[,.])")
_LIST = re.compile(r"(\w+, [a-z]+(?: [a-z]+)?)(,? (?:and|or) [a-z]+)")
_STRANGERS = ("seizures", "parking", "copper", "jury duty")


def _without_its_condition(sentence: str) -> str:
    match = _LEADING_CONDITION.match(sentence)
    return match[1][0].upper() + match[1][1:] if match else sentence


def _second_for_first(pattern: re.Pattern[str], sentence: str) -> str:
    match list(pattern.finditer(sentence)):
        case [first, second, *_] if first[0] not in second[0] and second[0] not in first[0]:
            return sentence[: first.start()] + second[0] + sentence[first.end() :]
    return sentence


CHANGES: dict[str, Callable[[str], str]] = {
    "its hedge dropped": lambda sentence: _HEDGE.sub("", sentence, count=1),
    "its condition dropped": _without_its_condition,
    "its `not` dropped": lambda sentence: _NOT.sub(r"\1", sentence, count=1),
    "one of its numbers for another": lambda sentence: _second_for_first(_NUMBER, sentence),
    "one of its names for another": lambda sentence: _second_for_first(_NAME, sentence),
    "an item added to its list": lambda sentence: _LIST.sub(
        rf"\1, {_STRANGERS[len(sentence) % 4]}\2", sentence, count=1
    ),
}


def copies(passages: Iterable[str], change: Callable[[str], str]) -> Iterator[tuple[str, list[str]]]:
    """Each changed sentence, with its passage as the evidence."""
    homes = {sentence: passage for passage in passages for sentence in _SENTENCE.findall(passage)}
    return ((copy, [passage]) for sentence, passage in homes.items() if (copy := change(sentence)) != sentence)
