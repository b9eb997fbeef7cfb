"""Health information in a text, and whether it is told of one person or in general."""

import re
from collections.abc import Iterable, Iterator

from axon_lsp.runtime.rules.medicine.terms import HEALTH_TERMS
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup, Mention
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.wordlists import word_classes

_SENSES = word_classes("medicine/terms", "senses")
_ICD_CODE = re.compile(r"\.(?<=\b[A-TV-Z]\d\d\.)\d{1,4}\b")
_INDIVIDUAL = Lookup(dict.fromkeys(_SENSES["one_person"], "one") | dict.fromkeys(_SENSES["anyone"], ""))


class Health(dict[Sentence, set[int]]):
    """By statement, the tokens that mention a condition, a drug or care. Each is read when it is first asked for."""

    def __init__(self, document: Document) -> None:
        self._statements = document.derived(Statements)
        self._openers = HEALTH_TERMS.openers_in(self._statements.vocabulary)
        self._has_codes = _ICD_CODE.search(document.text) is not None

    def __missing__(self, sentence: Sentence) -> set[int]:
        terms = HEALTH_TERMS.among(sentence.words, self._openers)
        found = tokens_of(each for each in terms if _is_meant_medically(sentence, each))
        if self._has_codes:
            found.update(at for at, word in enumerate(sentence.written) if _ICD_CODE.fullmatch(word, 3))
        self[sentence] = found
        return found

    def statements(self) -> Iterator[Sentence]:
        """Those that mention any."""
        sentences = self._statements.sentences if self._has_codes or self._openers else ()
        return (
            each for each in sentences if (self._has_codes or not self._openers.isdisjoint(each.words)) and self[each]
        )


def tokens_of(mentions: Iterable[Mention]) -> set[int]:
    return {token for first, last, _ in mentions for token in range(first, last)}


def is_of_an_individual(sentence: Sentence) -> bool:
    """Whether it speaks of one person, named or not. "If you have diabetes, check your feet" is said to anyone."""
    words = sentence.words
    is_supposed = words[:2] in (["if", "you"], ["if", "your"], ["when", "you"])
    return any(not (is_supposed and words[first].startswith("you")) for first, _, _ in _INDIVIDUAL.among(words))


def _is_meant_medically(sentence: Sentence, mention: Mention) -> bool:
    (first, last, term), words = mention, sentence.words
    lead, following = words[max(0, first - 12) : first], "".join(sentence.written[last : last + 1])
    if term in _SENSES["capitals"]:
        # "2 TB" is a size, and "MS Word" a product.
        is_in_a_name = "".join(lead[-1:]).isdigit() or following.istitle() or following[:1] == "$"
        return sentence.written[first].isupper() and not is_in_a_name
    if term in _SENSES["prefixes"] and following and sentence.excerpt(first, last + 1)[len(term)] == "-":
        return False
    if term in _SENSES["kinds_of_record"] and not _SENSES["sharing"].isdisjoint(lead) and "but" not in lead:
        return {"not", "unable", "never"}.isdisjoint(lead)
    return _SENSES["not_after"].isdisjoint(lead[-1:]) and following.lower() not in _SENSES["not_before"]
