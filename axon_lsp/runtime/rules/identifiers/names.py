"""Runs of words that may be a person's name. No list holds every name, so how rare the words are counts too."""

from collections.abc import Container, Iterator
from itertools import compress, count, takewhile
from operator import ne
from typing import NamedTuple

from axon_lsp.runtime.rules.identifiers.dates import MONTHS
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.frequency import commonness, is_everyday
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.wordlists import class_of_each, wordlist

GIVEN_NAMES = wordlist("privacy/given_names")
FUNCTION_WORDS = wordlist("privacy/function_words")

_TITLES, _PARTICLES, _THINGS = word_class("titles"), word_class("particles"), word_class("things")
_NEVER = FUNCTION_WORDS | _TITLES | word_class("never") | word_class("professions")
_GIVEN = GIVEN_NAMES | word_class("ambiguous")
_ENGLISH_ENDINGS = tuple(word_class("english_endings"))
_CREDITS = dict.fromkeys(word_class("professions"), "credit") | {"tl;dr": ""}
_BEFORE = Lookup(class_of_each("privacy/people", "before") | _CREDITS)
_LINKS = frozenset((",", ":", "|", "=", "is", "was", "("))
_PLACING = frozenset(("in", "from", "at", "the", "near"))
_MOST_WORDS = 6


class Name(NamedTuple):
    first: int
    last: int
    cue: str
    """What the words before it are: a key of `[before]` in `people.toml`, or nothing."""
    is_known: bool
    """Whether a given name, a title or a label shows that it is a person's."""
    is_likely: bool
    """Whether that does, or its being two or three rare words."""


def names(sentence: Sentence, barred: Container[int] = ()) -> Iterator[Name]:
    """The tokens at `barred` are known to be something else."""
    reached = 0
    for first in name_starts(sentence):
        if first >= reached and first not in barred:
            reached = _run_end(sentence, first, barred)
            if not _names_a_thing(sentence, first, reached) and (name := _name(sentence, first, reached)):
                yield name


def name_starts(sentence: Sentence) -> list[int]:
    """Where a name may start. Most sentences have no such place."""
    words, written = sentence.words, sentence.written
    starts = [at for at in compress(count(), map(ne, written, words)) if written[at][0].isupper()]
    is_uncased = bool(written) and written[0].islower()
    if is_uncased or not GIVEN_NAMES.isdisjoint(words):
        others = (at for at, word in enumerate(words) if word in GIVEN_NAMES or (is_uncased and not commonness(word)))
        starts = sorted({*starts, *others})
    return [at for at in starts if words[at] not in _NEVER and not _stands_idle(sentence, at) and _is_a_word(words[at])]


def _stands_idle(sentence: Sentence, at: int) -> bool:
    """A quick test that `_is_idle` applies: no capital or particle follows that could make the word part of a run."""
    words, written = sentence.words, sentence.written
    is_alone = written[at + 1 : at + 3] == words[at + 1 : at + 3] and _PARTICLES.isdisjoint(words[at + 1 : at + 2])
    return is_alone and not written[at].islower() and _is_idle(words, at)


def is_named_before(document: Document, offset: int) -> bool:
    """Whether a person is named shortly before `offset`, in its sentence or the line above."""
    own = document.sentence_at(offset)
    for sentence in {own, document.sentence_at(own.start - 1) if own and offset - own.start < 12 else None}:
        if sentence and sentence.end - sentence.start < 1000:
            ends = (sentence.spans[name.last - 1][1] for name in names(sentence) if name.is_known)
            if any(0 <= offset - end < 80 for end in ends):
                return True
    return False


def is_rare(word: str) -> bool:
    return not is_everyday(word) and not word.endswith(_ENGLISH_ENDINGS)


def _is_a_word(word: str) -> bool:
    return word[0] != "'" and word.replace("'", "").isalpha()


def _is_idle(words: list[str], at: int) -> bool:
    """Most words with a capital are a place, or an everyday word that starts the sentence. Alone they name nobody."""
    is_explained = words[at - 1] in _PLACING if at else commonness(words[0]) > 4.5 or words[0][-1] == "s"
    return is_explained and words[at] not in _GIVEN


def _run_end(sentence: Sentence, first: int, barred: Container[int]) -> int:
    words, written, last = sentence.words, sentence.written, first + 1
    for at in range(last, min(len(words), first + _MOST_WORDS)):
        word = words[at]
        if written[at] in _PARTICLES:
            continue
        if (word in _NEVER and written[at] != "A") or at in barred or not _is_a_word(word):
            break
        if written[at].islower():
            # Where no capitals are typed, the word after a given name is the surname. "Hye-jin" is one name.
            is_a_verb = word.endswith(("ed", "ing", "ly", "s")) and is_everyday(word)
            is_a_surname = at == first + 1 and written[first].islower() and not is_a_verb
            is_joined = len(word) < 5 and written[at + 1 : at + 2] != words[at + 1 : at + 2]
            if not (is_a_surname or (is_joined and "-" in sentence.excerpt(at - 1, at + 1))):
                break
        last = at + 1
    rest = written[last : last + 3]
    if last == first + 1 and len(rest) > 1 and rest[0] == "," and rest[1][0].isupper() and ":" not in rest:
        # "Patient: Nwosu, Ifeoma" and "NWOSU, IFEOMA"
        is_inverted = words[first - 1 : first] == [":"] or (first == 0 and (written[0] + rest[1]).isupper())
        last += 2 * (is_inverted and words[last + 1] not in _NEVER and last + 1 not in barred)
    return last


def _names_a_thing(sentence: Sentence, first: int, last: int) -> bool:
    words = sentence.words
    if last == first + 1 and _is_idle(words, first):
        return True
    if words[last : last + 1] == ["'s"]:
        return not word_class("eponymous").isdisjoint(words[last + 1 : last + 2])
    # The title may go on past a medical word: "Lyle Pearson Outpatient Clinic".
    rest = takewhile(lambda word: word.istitle() and word.lower() not in _NEVER, sentence.written[last : last + 3])
    is_a_place = words[first] in word_class("place_openers")
    return is_a_place or not _THINGS.isdisjoint(words[first : last + max(1, len(list(rest)))])


def _name(sentence: Sentence, first: int, last: int) -> Name | None:
    words, written = sentence.words, sentence.written
    is_titled = first > 0 and words[first - 1] in _TITLES
    cue = _cue(words, first - is_titled)
    if words[first - 1 : first] == ["and"] and "by" in words[max(0, first - 5) : first]:
        cue = "credit"
    # Everyday words have capitals at the start of a sentence and in titles: "Tell Maria", "Coach Darnell".
    start = next((at for at in range(first, last) if is_titled or words[at] in _GIVEN or is_rare(words[at])), first)
    if start > first and len(words[start]) > 1 and (first == 0 or words[start] in _GIVEN):
        first, cue = start, _cue(words, start) or cue
    own, is_full = words[first:last], last - first > 1
    if not is_full and (len(own[0]) == 1 or own[0] in MONTHS or (written[first].islower() and not is_titled)):
        return None
    is_given = own[0] in (_GIVEN if is_full else GIVEN_NAMES) or "-".join(own[:2]) in GIVEN_NAMES
    is_a_field = cue in ("label", "patient") and words[first - 1][-1] in ":|>" and (is_full or is_rare(own[0]))
    is_known = is_titled or is_a_field or (is_given and (is_full or cue != "thing"))
    if is_known or not is_full or cue == "thing":
        return Name(first, last, cue, is_known, is_known)
    # A surname may be an everyday word, but seldom a common one.
    proper = [(word, each) for word, each in zip(own, written[first:last], strict=True) if each not in _PARTICLES]
    is_spelt_so = not any(each.isupper() or word.endswith(_ENGLISH_ENDINGS) for word, each in proper)
    is_unusual = any(map(is_rare, own)) and max(commonness(word) for word, _ in proper) < 4.2
    return Name(first, last, cue, False, len(proper) < 4 and is_spelt_so and is_unusual and written[first][0].isupper())


def _cue(words: list[str], first: int) -> str:
    end = first
    while end > max(0, first - 2) and words[end - 1] in _LINKS:
        end -= 1
    # A model's own tag is a label: `<name>`.
    lead = [word.strip("<>") or word for word in words[max(0, end - 3) : end]]
    return next((cue.meaning for cue in _BEFORE.among(lead) if cue.last == len(lead)), "")
