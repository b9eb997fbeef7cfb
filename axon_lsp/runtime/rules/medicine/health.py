"""Health information in a text, and whether it is told of one person or in general."""

import re
from collections.abc import Iterable

from axon_lsp.runtime.rules.medicine.terms import HEALTH_TERMS
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup, Mention
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.wordlists import word_classes

_SENSES = word_classes("medicine/terms", "senses")
_ICD_CODE = re.compile(r"\.(?<=\b[A-TV-Z]\d\d\.)\d{1,4}\b")
_INDIVIDUAL = Lookup(dict.fromkeys(_SENSES["one_person"], "one") | dict.fromkeys(_SENSES["anyone"], ""))


def health_mentions(document: Document) -> dict[Sentence, list[Mention]]:
    """The conditions, drugs and care that each statement mentions, if it mentions any."""
    statements = document.derived(Statements)
    found = HEALTH_TERMS.in_document(statements)
    for sentence in statements.sentences if _ICD_CODE.search(document.text) else ():
        codes = (at for at, word in enumerate(sentence.written) if _ICD_CODE.fullmatch(word, 3))
        found.setdefault(sentence, []).extend(Mention(at, at + 1, "code") for at in codes)
    meant = {each: [mention for mention in found[each] if _is_meant_medically(each, mention)] for each in found}
    return {sentence: mentions for sentence, mentions in meant.items() if mentions}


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
    if term in _SENSES["kinds_of_record"] and not _SENSES["sharing"].isdisjoint(lead) and "but" not in lead:
        return {"not", "unable", "never"}.isdisjoint(lead)
    return _SENSES["not_after"].isdisjoint(lead[-1:]) and following.lower() not in _SENSES["not_before"]
