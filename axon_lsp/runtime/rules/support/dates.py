"""Where a date starts and ends among a sentence's words, so that its day, month and year go together."""

from itertools import takewhile

from axon_lsp.runtime.rules.support.lexicon import GRAMMAR

_MONTHS = frozenset(" ".join(GRAMMAR["months"]).split())
_LONGEST_TAIL = 3
"""In tokens after the month: "May 4, 1921"."""


def date_around(words: list[str], at: int) -> tuple[int, int] | None:
    nearby = range(max(0, at - _LONGEST_TAIL), min(at + 2, len(words)))
    for month in (each for each in nearby if words[each] in _MONTHS):
        tail = takewhile(lambda word: word == "," or word[:1].isdigit(), words[month + 1 : month + 1 + _LONGEST_TAIL])
        start, end = month - (month > 0 and words[month - 1][:1].isdigit()), month + 1 + len([*tail])
        if start <= at < end:
            return start, end - (words[end - 1] == ",")
    return None
