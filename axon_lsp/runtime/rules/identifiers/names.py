"""Words that may be a person's name. `roles` decides from the words around them whether they are."""

from collections.abc import Callable, Iterator
from functools import cache

import regex

from axon_lsp.runtime.rules.identifiers.reading import Span
from axon_lsp.runtime.rules.wordlists import wordlist
from axon_lsp.runtime.rules.words import words_of

HasHealthTerm = Callable[[int, int], bool]

TITLES = frozenset({"mr", "mrs", "ms", "miss", "mx", "mister", "sir", "madam"})
PARTICLES = frozenset({"de", "da", "di", "del", "la", "van", "von", "der", "den", "bin", "al", "el", "dos"})

_MOST_WORDS = 5
_CAPITAL = regex.compile(r"\p{Lu}(?<![\p{L}\d@].)")
_HYPHEN = r"-(?=\p{Lu}|\p{L}{2,5} \p{Lu})(?!year|old|like|led|based|free|term|risk|up )"
_APOSTROPHE = r"'(?=\p{L}{2})(?!re\b|ll\b|ve\b)"
_WORD = regex.compile(rf"\p{{L}}(?:[\p{{L}}\p{{M}}]|{_HYPHEN}|{_APOSTROPHE}){{0,40}}+(?![\p{{L}}\d@])")
_VERBS = frozenset({"takes", "took", "needs", "uses", "starts", "receives", "attends", "lives", "came", "got", "went"})


def candidates(text: str, has_health_term: HasHealthTerm) -> Iterator[Span]:
    """Runs of capitalised words; where no capitals are typed, a known given name and the word after it."""
    words = words_of(text)
    starts = {capital.start() for capital in _CAPITAL.finditer(text)}
    starts.update(words.starts(wordlist("given_names")))
    starts.update(start + len(f"{title} ") for start, title in words.find({"mr", "mrs"}))
    reached = 0
    for start in sorted(starts):
        if start >= reached and (run := _run(text, start, has_health_term)):
            reached = run[-1][1]
            # The capital of a sentence's first word says nothing: "Tell Maria".
            if len(run) > 1 and text[slice(*run[0])].lower() in wordlist("sentence_openers"):
                del run[0]
            if len(run) <= _MOST_WORDS:
                yield run[0][0], reached + _is_an_initial(text, run[-1])


def may_be_a_name(word: str) -> bool:
    return word.lower() not in _never_names()


def _run(text: str, start: int, has_health_term: HasHealthTerm) -> list[Span]:
    run: list[Span] = []
    while (word := _WORD.match(text, start)) and _fits(text, run, word) and not has_health_term(*word.span()):
        run.append(word.span())
        gap = ". " if _is_an_initial(text, word.span()) else " "
        if not text.startswith(gap, word.end()):
            break
        start = word.end() + len(gap)
    while run and text[slice(*run[-1])] in PARTICLES:
        run.pop()
    return run


def _fits(text: str, run: list[Span], word: regex.Match[str]) -> bool:
    if not run or word[0][0].isupper():
        return may_be_a_name(word[0]) or (bool(run) and _is_an_initial(text, word.span()))
    if len(run) == 1 and text[run[0][0]].islower():
        return may_be_a_name(word[0]) and word[0] not in _VERBS and not word[0].endswith(("ed", "ing", "ly"))
    return word[0] in PARTICLES and len(run) < _MOST_WORDS


def _is_an_initial(text: str, word: Span) -> bool:
    return word[1] - word[0] == 1 and text.startswith(".", word[1])


@cache
def _never_names() -> frozenset[str]:
    return TITLES | wordlist("function_words") | wordlist("not_names") | wordlist("professions")
