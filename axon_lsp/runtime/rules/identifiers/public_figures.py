"""Tells people whose lives are on the public record from private ones."""

from itertools import pairwise

from axon_lsp.runtime.rules.identifiers.dates import MONTHS
from axon_lsp.runtime.rules.identifiers.labels import COUNTED
from axon_lsp.runtime.rules.identifiers.names import Name
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.sentence import Sentence

_FAME, _CALLINGS, _PRIVATE = word_class("fame"), word_class("callings"), word_class("private_roles")
_POSTS, _WORKPLACE = word_class("posts"), word_class("workplace")
# Whoever was born after the first, or fell ill after the second, may be a living patient.
_LAST_BIRTH, _LAST_EVENT = "1914", "1924"
_HISTORY = frozenset(map(str, range(1000, int(_LAST_EVENT) + 1)))
_SIGNS = _FAME | _CALLINGS | _POSTS | _HISTORY
_REACH = 30


def is_a_public_figure(subject: Subject, sentence: Sentence, name: Name) -> bool:
    """By what the text, the question or the evidence says beside the name. A customer or a patient is never one."""
    start, end = max(0, name.first - _REACH), name.last + _REACH
    if not _PRIVATE.isdisjoint(sentence.words[start:end]):
        return False
    own = tuple(sentence.words[name.first : name.last])
    qualifier, title = ["", "", *sentence.words[max(0, name.first - 2) : name.first]][-2:]
    is_a_title = title in _FAME or (qualifier not in _WORKPLACE and (title in _CALLINGS or title == "president"))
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
    words = sentence.words
    return any(
        _is_history(words, at) if word in _HISTORY else _is_renown(sentence, at)
        for at, word in enumerate(words[start:end], start)
        if word in _SIGNS
    )


def _is_renown(sentence: Sentence, at: int) -> bool:
    """Unlike "the singer" and "an American singer", "a singer" may be anyone, and so may "Tom King"."""
    word, lead = sentence.words[at], sentence.written[max(0, at - 2) : at]
    before = "".join(lead[-1:])
    if word in _POSTS:
        is_a_nationality = before.istitle() and before.endswith(("an", "ese"))
        is_of_a_nation = sentence.words[at + 1 : at + 4] == ["of", "the", "united"]
        return is_a_nationality or is_of_a_nation or before.lower().replace(".", "") in word_class("national")
    if word == "bc":
        return before.isdigit()
    rest = sentence.words[at + 1 : at + 4]
    # "King Street", "the star of the team", "saw a movie"
    if not word_class("things").isdisjoint(rest[:1]) and sentence.written[at + 1].istitle() and word != "nobel":
        return False
    if (rest[:1] == ["of"] and rest[-1] in _WORKPLACE) or (before == "a" and word in ("movie", "sitcom")):
        return False
    if (sentence.written[at] != word and before.istitle() and before != "The") or before.lower() in _WORKPLACE:
        return False
    is_singled_out = any(each.lower() == "the" or (each.istitle() and len(each) > 3) for each in lead)
    return word in _FAME or (is_singled_out and before not in (",", "a"))


def _is_history(words: list[str], at: int) -> bool:
    """Four figures are also a dose, a house or a room."""
    lead, rest = words[max(0, at - 4) : at], words[at + 1 : at + 3]
    is_a_life = len(rest) == 2 and rest[0] == "-" and len(rest[1]) == 4 and words[at] < rest[1] < "2100"
    is_a_birth = is_a_life or not {"born", "b", "birth"}.isdisjoint(lead)
    is_a_year = is_a_birth or lead[-1:] in (["in"], ["since"], ["until"]) or not MONTHS.isdisjoint(lead[-3:])
    is_a_count = not COUNTED.isdisjoint(words[at + 1 : at + 2 + 2 * is_a_life])
    return is_a_year and not is_a_count and words[at] <= (_LAST_BIRTH if is_a_birth else _LAST_EVENT)
