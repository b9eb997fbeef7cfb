"""Tells people whose lives are on the public record from private ones."""

from itertools import pairwise

from axon_lsp.runtime.rules.identifiers.names import NAME_WORDS, Name
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.sentence import Sentence

_FAME, _CALLINGS, _PRIVATE = NAME_WORDS["fame"], NAME_WORDS["callings"], NAME_WORDS["private_roles"]
_HISTORY = frozenset(map(str, range(1000, 1945)))
_BEFORE_A_YEAR = ("in", "(", ",", "-", "since", "until")
_REACH = 30


def is_a_public_figure(subject: Subject, sentence: Sentence, name: Name) -> bool:
    """By what the text, the question or the evidence says beside the name. A customer or a patient is never one."""
    start, end = max(0, name.first - _REACH), name.last + _REACH
    if not _PRIVATE.isdisjoint(sentence.words[start:end]):
        return False
    own = tuple(sentence.words[name.first : name.last])
    is_a_title = name.first > 0 and sentence.words[name.first - 1] in _FAME | _CALLINGS
    return is_a_title or _tells_of_fame(sentence, start, end) or own[-2:] in subject.derived(_famous)


def _famous(subject: Subject) -> set[tuple[str, ...]]:
    """The words, alone and in pairs, that have capitals in a sentence about a public figure, or before its "she"."""
    found: set[tuple[str, ...]] = set()
    for document in (subject.document, subject.question, *subject.evidence.documents):
        for before, sentence in pairwise([*document.sentences[:1], *document.sentences]):
            if _PRIVATE.isdisjoint(sentence.words) and _tells_of_fame(sentence, 0, len(sentence.words)):
                written = (before.written if sentence.words[0] in ("he", "she") else []) + sentence.written
                proper = [word.lower() for word in written if word.istitle()]
                found.update(zip(proper), pairwise(proper), zip(proper, proper[2:], strict=False))
    return found


def _tells_of_fame(sentence: Sentence, start: int, end: int) -> bool:
    """Unlike "the singer" and "an American singer", "a singer" may be anyone, and so may "Tom King"."""
    words, written = sentence.words, sentence.written
    for at, word in enumerate(words[start:end], start):
        lead = written[max(0, at - 2) : at]
        is_a_surname = written[at] != word and "".join(lead[-1:]).istitle() and lead[-1] != "The"
        is_singled_out = (
            any(each.lower() == "the" or (each.istitle() and len(each) > 3) for each in lead) and lead[-1] != ","
        )
        if not is_a_surname and (word in _FAME or (word in _CALLINGS and is_singled_out and "a" not in lead[-1:])):
            return True
        if word in _HISTORY and words[at - 1] in _BEFORE_A_YEAR and ("born" not in words[start:at] or word < "1915"):
            return True
    return False
