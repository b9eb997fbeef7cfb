"""What the words before a value, its JSON key or its column say that it is."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.text.context import HUMP, text_before, words_after, words_before, words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes

_BESIDE = word_classes("privacy/values", "beside_values")
_LABELS = Lookup(class_of_each("privacy/values", "labels"))
_LONGEST_WORDS = {
    kind: {max(words_of(label), key=len) for label in labels}
    for kind, labels in word_classes("privacy/values", "labels").items()
}
_FARTHEST_LABEL = 10
_NUMBER_WORDS = frozenset({"number", "numbers", "no", "num", "id"})

FILLERS = _BESIDE["fillers"] | set(":|=(),-—>/")
COUNTED = _BESIDE["counted"].union(unit for unit in UNITS if len(unit) > 1)


class Identifier(NamedTuple):
    start: int
    end: int
    kind: str
    """One of `identifier_kinds()`."""


class Label(NamedTuple):
    kind: str = ""
    """Empty when nothing labels the value."""
    is_direct: bool = False
    """True in "account: 1234" and "the account number for Ana is 1234", false in "the account was charged 1234"."""

    def names(self, *kinds: str) -> bool:
        return self.is_direct and self.kind in kinds


def label_at(document: Document, offset: int) -> Label:
    return document.derived(_label_reader)(text_before(document, offset))


def _label_reader(_: Document) -> Callable[[str], Label]:
    """Every cell of a column has the same words before it. The cache is the document's, and goes with it."""
    return lru_cache(_label_after)


def _label_after(lead: str) -> Label:
    words = words_of(lead)[-_FARTHEST_LABEL:]
    if not (labels := _LABELS.among(words)):
        return Label()
    _, last, kind = labels[-1]
    is_subject = words[-1] in ("is", "was") and not _NUMBER_WORDS.isdisjoint(words[last - 1 : last + 1])
    # In "about your ticket, 555-0100 is her number" the comma ends what the label speaks of.
    is_cut_off = kind == "impersonal" and words[-1] == ","
    return Label(kind, (is_subject or FILLERS.issuperset(words[last:])) and not is_cut_off)


def is_called_at(document: Document, offset: int) -> bool:
    """As in "call the patient's daughter at", where another label stands nearer."""
    words = words_before(document, offset)[-_FARTHEST_LABEL:]
    return words[-1:] in (["at"], ["on"]) and any(kind == "calling" for _, _, kind in _LABELS.among(words))


def may_have_label(document: Document, kinds: Iterable[str]) -> bool:
    """A table of figures seldom has one, and then none of them need be looked at."""
    vocabulary = document.derived(Statements).vocabulary
    return (
        any(not _LONGEST_WORDS[kind].isdisjoint(vocabulary) for kind in kinds) or HUMP.search(document.text) is not None
    )


def is_a_count(document: Document, end: int) -> bool:
    """Whether the number that ends here is followed by what it counts, as in "1073741824 bytes"."""
    if not document.text.startswith((" ", "%"), end) or document.text.startswith(" |", end):
        return False
    following = words_after(document, end, 16)[:1]
    return any(word == "%" or (word in COUNTED and (word in UNITS or word.endswith("s"))) for word in following)
