"""Changes one thing in a whole answer, by rules that share nothing with the checker."""

import random
import re
from collections.abc import Callable, Iterator, Sequence

_CODE = re.compile(r"```.*?```|https?://\S+", re.DOTALL)
_NUMBER = re.compile(r"(?<![\w.,:/\[-])\d{1,4}(?![\w/:\]-]|[.,]\d|[.)] )")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]{3,}(?= [a-z]|[.,])")
_FIRST_WORD = re.compile(r"(?:^|(?<=[a-z]\. )|(?<=^[-*] ))[A-Z][a-z]{3,}(?=[ ,'])", re.MULTILINE)
_MAY = re.compile(r"\b(?:may|might)(?= [a-z])")
# A question asserts nothing, with or without a `not`. Nor does "I do not have that information", wherever it is added.
_AUXILIARY = re.compile(
    r"\b(?:is|are|was|were|can|will|should|must)\b(?= [a-z])(?! (?:not|no|never|only)\b)(?![^.!\n]*\?)"
)
_SENTENCE = re.compile(r"(?:^|(?<=[a-z]\. ))(?!I )[A-Z][\w ,'-]{50,200}[a-z]\.(?= [A-Z]|$)", re.MULTILINE)
_FULL_STOP = re.compile(r"(?<=[a-z]{3})\.(?=\s|$)")
_STRANGERS = ("Lindgren", "Portugal", "Nakamura", "Toronto", "Siemens")
_HOUSEHOLD_NAMES = ("Germany", "Microsoft", "David", "Boston", "Toyota", "Sarah")
_MARKERS = (
    " [1].",
    ". [2]",
    " [doc_3].",
    ".[^1]",
    ".²",
    " (Source 1).",
    "【4:0†source】.",
    " [evidence: 1].",
    " [1](https://example.org/a).",
)
_CLOSING_LIST = "\n\nSources:\n[1] https://example.org/a\n[2] Customer Handbook, page 12"

Alteration = Callable[[str, str, Sequence[str], random.Random], str | None]
"""Takes an answer, its evidence and other answers. It gives `None` if the answer has nothing of the kind to change."""


def _prose_matches(pattern: re.Pattern[str], answer: str) -> Iterator[re.Match[str]]:
    return pattern.finditer(_CODE.sub(lambda code: "\0" * len(code[0]), answer))


def _change_one(
    pattern: re.Pattern[str], answer: str, chance: random.Random, change: Callable[[str], str]
) -> str | None:
    if not (matches := list(_prose_matches(pattern, answer))):
        return None
    match = chance.choice(matches)
    return answer[: match.start()] + change(match[0]) + answer[match.end() :]


def changed_number(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    return _change_one(_NUMBER, answer, chance, lambda number: str(int(number) + chance.randint(1, 9)))


def changed_name(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    return _change_one(
        _NAME, answer, chance, lambda _: chance.choice([name for name in _STRANGERS if name not in evidence])
    )


def changed_first_word(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    """A name that opens its sentence, where a capital shows nothing."""
    words = _prose_matches(_FIRST_WORD, answer)
    names = [word for word in words if re.search(f"[a-z] {word[0]}", evidence) and word[0].lower() not in evidence]
    if not names:
        return None
    name = chance.choice(names)
    stranger = chance.choice([each for each in _STRANGERS + _HOUSEHOLD_NAMES if each not in evidence])
    return answer[: name.start()] + stranger + answer[name.end() :]


def firmer_modal(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    return _change_one(_MAY, answer, chance, lambda _: "will")


def added_not(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    return _change_one(_AUXILIARY, answer, chance, lambda verb: f"{verb} not")


def foreign_sentence(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    sentences = [sentence for other in chance.sample(others, 10) for sentence in _SENTENCE.findall(other)]
    return f"{answer}\n\n{chance.choice(sentences)}" if sentences else None


def added_markers(answer: str, evidence: str, others: Sequence[str], chance: random.Random) -> str | None:
    marker = chance.choice(_MARKERS)
    for stop in reversed(list(_prose_matches(_FULL_STOP, answer))):
        answer = answer[: stop.start()] + marker + answer[stop.end() :]
    return answer + chance.choice(("", _CLOSING_LIST))
