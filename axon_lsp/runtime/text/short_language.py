"""Finds records and sentences that are too short for `language` to place, by whose everyday words they have."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

from axon_lsp.runtime.text.characters import without_accents
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.frequency import bands, commonness
from axon_lsp.runtime.text.language import JOINERS, language_of_script
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.text.wordlists import wordlist

_LANGUAGES = ("es", "fr", "de", "pt", "it", "nl", "pl", "sv", "da", "no", "ro", "cs", "tr", "id")
_GIVEN_NAMES = wordlist("privacy/given_names")
_CODE_MARKS = frozenset(":/=|<>$")
# On the Zipf scale.
_RARE, _EVERYDAY, _COMMON, _GRAMMATICAL = 3.6, 4.0, 5.0, 5.3
_LONGEST_SENTENCE, _LONGEST_RECORD, _MOST_STATEMENTS = 10, 60, 2000


class _Word(NamedTuple):
    word: str
    is_key: bool
    is_plain: bool
    """Whether its lower case shows that it is no name."""


def short_foreign(document: Document) -> list[tuple[list[str], Sentence]]:
    """Each with the languages that it may be in, likeliest first: so few words often fit two neighbours."""
    return list(_short_foreign(document))


def _short_foreign(document: Document) -> Iterator[tuple[list[str], Sentence]]:
    record: list[Sentence] = []
    for sentence in islice(document.derived(Statements).sentences, _MOST_STATEMENTS):
        block = sentence.block
        if sentence.passage.kind == "hidden" or block.language not in ("", "text", "markdown", "yaml", "xml"):
            continue
        is_a_field = ":" in sentence.words[:-1][:4] or "".join(sentence.words[:1]).startswith("<")
        if record and (not is_a_field or sum(len(each.words) for each in record) > _LONGEST_RECORD):
            yield from _as_a_record(record)
            record = []
        record += [sentence] * is_a_field
        if codes := _of_a_sentence(sentence):
            yield codes, sentence
    yield from _as_a_record(record)


def _of_a_sentence(sentence: Sentence) -> list[str]:
    """It needs a word of that language's grammar, such as "hat" or "tiene", and none that is only English."""
    words = sentence.words
    if len(words) > 3 * _LONGEST_SENTENCE or sentence.block.kind == "code":
        return []
    # "Here is the summary: Carmen Ruiz tiene VIH."
    start = next((at + 1 for at, word in enumerate(words[:-1]) if word == ":" and words[at + 1] in _GIVEN_NAMES), 0)
    if not 3 <= sum(map(str.isalpha, words[start:])) <= _LONGEST_SENTENCE or not _CODE_MARKS.isdisjoint(words[start:]):
        return []
    own = list(_words(sentence, start))
    plain = {each.word: commonness(each.word) for each in own if each.is_plain}
    joiners = () if words[start] in _GIVEN_NAMES and sentence.written[-1].islower() else JOINERS
    telling = {word: english for word, english in plain.items() if word not in joiners and english < _COMMON}
    if len(own) < 2 or not telling or any(len(each.word) > 3 and commonness(each.word) > _GRAMMATICAL for each in own):
        return []
    codes = []
    for code, known in _lists().items():
        signs = [english for word, english in telling.items() if known.get(word, 0) >= max(_GRAMMATICAL, english + 1.5)]
        # English has "hat" too, so that takes a second word, and "tiene" does not.
        if signs and (0 in signs or sum(each.word in known for each in own) > 1):
            is_english = any(english and word not in known for word, english in plain.items())
            codes += [code] * (not is_english and not any(_is_english(each.word, known) for each in own))
    return _ranked(words[start:], codes)


def _as_a_record(fields: list[Sentence]) -> Iterator[tuple[list[str], Sentence]]:
    """It needs a key and one more word that are everyday in that language, and rare in English."""
    own = [word for field in fields for word in _words(field, 0)]
    rare = [each for each in own if len(each.word.encode()) > 2 and commonness(each.word) < _RARE]
    keys = {each.word for each in rare if each.is_key and len(each.word.encode()) > 3}
    # Places and dishes are keys too, in a list of figures.
    if not keys or not any(word.isalpha() for field in fields for word in _values(field)):
        return
    if len(keys) > 1 and (code := language_of_script(" ".join(sorted(keys)), " ".join(each.text for each in fields))):
        yield [code], fields[0]
    elif len(rare) > 1:
        codes = []
        for code, known in _lists().items():
            theirs = {each.word for each in rare if known.get(each.word, 0) >= commonness(each.word) + 0.6}
            english = {each.word for each in own if _is_english(each.word, known)}
            codes += [code] * (not keys.isdisjoint(theirs) and len(theirs) > max(1, len(english)))
        if codes:
            yield _ranked([word for field in fields for word in field.words] + sorted(keys), codes), fields[0]


def _values(field: Sentence) -> Iterator[str]:
    is_a_value = False
    for word in field.words[:_LONGEST_RECORD]:
        is_a_value = word == ":" or word.endswith(">") or (is_a_value and word != ",")
        if is_a_value and len(word) > 2:
            yield word


def _words(sentence: Sentence, start: int) -> Iterator[_Word]:
    """Less the people's names."""
    words, is_in_a_name = sentence.words, False
    for at, word in enumerate(words[start : start + _LONGEST_RECORD], start):
        written = sentence.written[at]
        is_in_a_name = written.istitle() and (is_in_a_name or word in _GIVEN_NAMES)
        if word[0] == "<" and word[1:2] != "/":
            yield from (_Word(part, True, False) for part in name_words(word))
        elif word.isalpha() and not is_in_a_name:
            is_a_key = ":" in takewhile(lambda each: each != ",", words[at + 1 : at + 4])
            yield _Word(word, is_a_key, written.islower())


def _is_english(word: str, known: dict[str, float]) -> bool:
    return commonness(word) > known.get(word, _RARE) + 0.7


def _ranked(words: list[str], codes: list[str]) -> list[str]:
    scores = {code: sum(_lists()[code].get(word, 0) for word in words) for code in codes}
    return sorted(codes, key=lambda code: -scores[code])


@cache
def _lists() -> dict[str, dict[str, float]]:
    """By language, its everyday words as a `Sentence` spells them."""
    found: dict[str, dict[str, float]] = {}
    for code in _LANGUAGES:
        everyday = list(takewhile(lambda band: band[0] >= _EVERYDAY, bands(code.replace("no", "nb"))))
        found[code] = {
            word: zipf for zipf, words in everyday[::-1] for word in without_accents(" ".join(words)).split()
        }
    return found
