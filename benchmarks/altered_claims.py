"""Alters one number, unit, name or negation of a true sentence, by rules that share nothing with the checker."""

import random
import re
from collections.abc import Iterator
from itertools import permutations

_NUMBER = re.compile(r"(?<![\w.,:/\[-])\d{1,4}(?![\w/:\]-]|[.,]\d)")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}(?= [a-z]|[.,])")
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|can|will|should|must)\b(?= [a-z])(?! (?:not|no|never|only)\b)")
_NOT = re.compile(r"(?<=[sedonl]) not\b(?! (?:only|just))")
_UNIT = re.compile(r"(?<=\d )(?:days|weeks|months|years|hours|minutes|million|billion|mg|kg|km|miles|percent)\b")
_OTHER_UNIT = {
    unit: other
    for pair in (
        "days weeks",
        "months years",
        "hours minutes",
        "million billion",
        "km miles",
        "mg kg",
        "percent dollars",
    )
    for unit, other in permutations(pair.split())
}
_STRANGERS = ("Lindgren", "Portugal", "Nakamura", "Toronto", "Siemens")


def alterations(claim: str, evidence: str, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Each kind of change that `claim` lends itself to, with the changed claim."""

    def swap(pattern: re.Pattern[str], replacement: str) -> str:
        return pattern.sub(replacement, claim, count=1)

    if number := _NUMBER.search(claim):
        yield "number", swap(_NUMBER, str(int(number[0]) + chance.randint(1, 9)))
        if others := [other for other in _NUMBER.findall(evidence) if other not in claim]:
            yield "number from elsewhere in the chunk", swap(_NUMBER, chance.choice(others))
    if unit := _UNIT.search(claim):
        yield "unit", swap(_UNIT, _OTHER_UNIT[unit[0]])
    if _NAME.search(claim):
        renamed = swap(_NAME, chance.choice(_STRANGERS))
        yield "name", renamed
        yield "name, in lower case", renamed.lower()
        if others := [other for other in _NAME.findall(evidence) if other.lower()[:4] not in claim.lower()]:
            yield "name from elsewhere in the chunk", swap(_NAME, chance.choice(others))
    if _AUXILIARY.search(claim):
        yield "negation added", swap(_AUXILIARY, r"\g<0> not")
    if _NOT.search(claim):
        yield "negation removed", swap(_NOT, "")
