"""Finds the sentences of a text that are not in English."""

import re
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any

from axon_lsp.language.natural_languages import language_names
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.frequency import commonness
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.units import UNITS

# Common in English, and no words of its neighbours, unlike "a", "in", "no" and "was".
_ENGLISH = frozenset(
    "the and are you your with that this these they their from which there what when have been it its were not can "
    "of to is be or by should would".split()
)
_ALSO_FOREIGN = frozenset("of to is be or by have".split())
JOINERS = frozenset("al alla au aux con da de del della den der des di do dos du el en et la le van von y".split())
"""These join the parts of a name or a dish: "van der Berg", "chili con carne"."""
_NOT_LATIN = re.compile("[\u0370-\u1cff\u3040-\u9fff\uac00-\ud7af]")
_CODE_MARKS = re.compile(r"[=_{}\\]|://|\w\(|\s--?\w")
_FEWEST_LETTERS, _FEWEST_WORDS = 5, 3
_LISTED, _EVERYDAY = 3.5, 4.0
_LEAST_LIKELIHOOD = 0.45
_MOST_CHARACTERS = 2000
_MOST_SENTENCES = 200
_LOCK = threading.Lock()


def foreign_sentences(document: Document) -> dict[str, Sentence]:
    """By language code, the first sentence in it. Short replies, code, names and loanwords are in none."""
    suspects = [sentence for _, sentence in zip(range(_MOST_SENTENCES), _suspects(document), strict=False)]
    if not suspects:
        return {}
    # Short sentences are easily taken for a relative's, so each goes with the whole unless it clearly differs.
    overall, _ = _ranked(" ".join(sentence.text for sentence in suspects))[0]
    found: dict[str, Sentence] = {}
    for sentence in suspects:
        ranked = _ranked(sentence.text)
        (best, likelihood), likelihoods = ranked[0], dict(ranked)
        is_like_the_whole = len(suspects) > 1 and likelihoods[overall] >= likelihood / 20
        is_plain = likelihood + ranked[1][1] * (ranked[1][0] != "en") >= _LEAST_LIKELIHOOD or _NOT_LATIN.search(
            sentence.text
        )
        if best != "en" and is_plain:
            found.setdefault(overall if is_like_the_whole and overall != "en" else best, sentence)
    return found


def language_of_script(keys: str, text: str) -> str | None:
    """That of a record whose keys are in another script, which says enough however short it is."""
    return _ranked(text)[0][0] if 2 * len(_NOT_LATIN.findall(keys)) > len(keys) else None


def _suspects(document: Document) -> Iterator[Sentence]:
    """Only these are put to the library, which is slow to load, and guesses wildly at a list of names or drugs."""
    for sentence in document.sentences:
        english = _ENGLISH.intersection(sentence.words)
        if (len(english) > 1 or not english <= _ALSO_FOREIGN) and 8 * len(english) > len(sentence.words) / 2:
            continue
        # "To run a query" is too short for the library.
        if english and all(commonness(word) > _LISTED or word in UNITS for word in sentence.words if word.isalpha()):
            continue
        if sentence.passage.kind != "hidden" and (
            _is_in_another_script(sentence) or _has_unknown_words(document, sentence)
        ):
            yield sentence


def _is_in_another_script(sentence: Sentence) -> bool:
    text = sentence.text
    letters = 0 if text.isascii() else len(_NOT_LATIN.findall(text))
    if letters < _FEWEST_LETTERS or 3 * letters < sum(map(str.isalpha, text)):
        return False
    # Of scripts that have capitals and spaces, one word or a name is too little.
    cased = [word for word in sentence.written if word.lower() != word.upper() and not word.isascii()]
    return not cased or (len(cased) >= _FEWEST_WORDS and not all(map(str.istitle, cased)))


def _has_unknown_words(document: Document, sentence: Sentence) -> bool:
    is_a_list = 2 * sentence.text.count(",") >= sum(map(str.isalnum, sentence.words))
    if len(sentence.words) < _FEWEST_WORDS or is_a_list:
        return False
    if all(word.istitle() or word in JOINERS or word == "," for word in sentence.written):
        return False
    is_shouted = sentence.text.isupper()
    plain = [
        word
        for at, (word, written) in enumerate(zip(sentence.words, sentence.written, strict=True))
        if word.isalpha() and (is_shouted or written.islower() or (at == 0 and written.istitle()))
    ]
    unknown = sum(commonness(word) < _EVERYDAY for word in plain)
    known = sum(len(word) > 3 and commonness(word) >= _EVERYDAY for word in plain)
    # The first word may be a name, so it cannot tip the balance.
    surely_unknown = unknown - (sentence.written[0].istitle() and commonness(sentence.words[0]) < _EVERYDAY)
    if unknown < 1 + (len(plain) < 3) or not surely_unknown or known > surely_unknown / 2 or len(plain) < 2:
        return False
    if (
        sum(word.isalpha() for word in sentence.words) < _FEWEST_WORDS
        or _CODE_MARKS.search(sentence.text)
        or (sentence.ending == ":" and sentence.text[0].islower())
    ):
        return False
    code = sum(end - start for start, end, style in document.styles_in(sentence) if style == "code")
    is_code = sentence.block.kind == "code" and sentence.block.language not in ("", "text", "markdown")
    return not is_code and 2 * code < len(sentence.text)


def _ranked(text: str) -> list[tuple[str, float]]:
    with _LOCK:
        ranked: list[tuple[str, float]] = _identifier().rank(
            text[:_MOST_CHARACTERS].capitalize() if text.isupper() else text[:_MOST_CHARACTERS]
        )
    return ranked


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(["en", *language_names()])
    return identifier
