"""What the words before a value, its JSON key or its column say that it is."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.rules.identifiers.inserts import inserted
from axon_lsp.runtime.text.context import text_before, words_after, words_before, words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup, Mention
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes

_BESIDE = word_classes("privacy/values", "beside_values")
_LABELS = Lookup(class_of_each("privacy/values", "labels"))
_FARTHEST_LABEL, _FARTHEST_HEAD = 10, 16
_NUMBER_WORDS = frozenset({"number", "numbers", "no", "num", "id"})
_PREPOSITIONS = frozenset("at for from in of on to under with".split())
_LOOSE_LINKS = frozenset(("under", "with", "on", "to"))
_COPULAS = frozenset(("is", "was", "are", "were", "reads", ":", "=", ",", "-", "—"))
# Other labels, such as "patient", say what a value is only with a word such as "number".
_PLAIN_HEADS = ("phone_number", "payment_card", "government_id", "street_address")
_QUALIFYING = _PREPOSITIONS | {"that", "which", "we", "you", "she", "he", "they"}
_ASIDE = re.compile(r" \([^()]{1,40}+\):")
_SENTENCE_END = re.compile(r"[.!?;] (?=[A-Z])|\n")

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
    is_loose: bool = False
    """True in "the booking is under 1234", where the value may be any detail of the one who booked."""

    def names(self, *kinds: str) -> bool:
        return self.is_direct and self.kind in kinds

    def overrules(self, *kinds: str) -> bool:
        """Whether it makes a value one of `kinds` even though the value has the form of something else."""
        return self.names(*kinds) and not self.is_loose


def label_at(document: Document, offset: int) -> Label:
    literal = document.derived(inserted).get(offset)
    return document.derived(_label_reader)(f"{literal[2]}:" if literal else text_before(document, offset))


def _label_reader(_: Document) -> Callable[[str], Label]:
    """Every cell of a column has the same words before it. The cache is the document's, and goes with it."""
    return lru_cache(_label_after)


def _label_after(lead: str) -> Label:
    if "):" in lead and (label := _label_after(_ASIDE.sub(":", lead).replace("):", ":"))).names(*_PLAIN_HEADS):
        return label
    words = words_of(lead)
    is_a_phrase = words and words[-1] in _COPULAS and not _QUALIFYING.isdisjoint(words)
    if is_a_phrase and (head := _head(words_of(_SENTENCE_END.split(lead.rstrip("`\n "))[-1])[-_FARTHEST_HEAD:])):
        return head
    words = words[-_FARTHEST_LABEL:]
    if not (labels := _LABELS.among(words)):
        return Label()
    _, last, kind = labels[-1]
    is_subject = words[-1] in ("is", "was") and not _NUMBER_WORDS.isdisjoint(words[last - 1 : last + 1])
    # In "about your ticket, 555-0100 is her number" the comma ends what the label speaks of.
    is_cut_off = kind == "impersonal" and words[-1] == ","
    is_direct = (is_subject or FILLERS.issuperset(words[last:])) and not is_cut_off
    return Label(kind, is_direct, not is_subject and not _LOOSE_LINKS.isdisjoint(words[last:]))


def _head(words: list[str]) -> Label | None:
    """In "the SSN on the ticket is", the label that follows a preposition only says which SSN is meant."""
    labels = _LABELS.among(words)
    if not labels:
        return None
    nearest = labels[-1]
    head = next((each for each in reversed(labels) if not _qualifies(words, each)), None)
    if head != nearest and not _NUMBER_WORDS.isdisjoint(words[nearest.last - 1 :]):
        return None
    rest = words[head.last : -1] if head else []
    if head and _COPULAS.isdisjoint(rest) and not _QUALIFYING.isdisjoint(rest[:5]):
        is_a_number = not _NUMBER_WORDS.isdisjoint(words[head.last - 1 : head.last + 1])
        # In "the SSN field on the form" the head is another noun.
        is_plain = head.meaning in _PLAIN_HEADS and (rest[0] in _QUALIFYING or rest[0].endswith(("ed", "en")))
        is_an_account = words[head.first] == "account" and rest[0] in _PREPOSITIONS
        is_a_sum = (head.meaning, nearest.meaning) == ("impersonal", "account_number") and words[-1] in ("is", "was")
        if is_a_number or is_plain or is_an_account or is_a_sum:
            return Label(head.meaning, is_direct=True)
    # "The payment method for this invoice" is no invoice's number, so the value's form decides.
    is_of_it = (head and head.meaning == "impersonal") or "of" in words[-4:]
    return Label() if nearest.meaning == "impersonal" and not is_of_it else None


def _qualifies(words: list[str], label: Mention) -> bool:
    """As "order" does in "on the order" and "that placed the order". In "for returns the phone" a new phrase starts."""
    lead = words[max(0, label.first - 4) : label.first]
    if label.meaning == "impersonal" and lead[-1:] == ["the"] and not {"to", "that", "which"}.isdisjoint(lead[-3:-2]):
        return True
    lead = lead[-3:]
    while lead and lead[-1] not in _PREPOSITIONS and lead[-1] not in _COPULAS:
        if lead.pop() in ("the", "your", "her", "his", "their"):
            del lead[:-1]
            break
    return not _PREPOSITIONS.isdisjoint(lead[-1:])


def is_labelled_after(document: Document, end: int, kind: str) -> bool:
    """As in "536-22-1847 (SSN)" and "536-22-1847 is her SSN"."""
    words = words_after(document, end)[:4]
    return words[:1] in (["("], ["is"]) and any(label.meaning == kind for label in _LABELS.among(words)[:1])


def is_called_at(document: Document, offset: int) -> bool:
    """As in "call the patient's daughter at", where another label stands nearer."""
    words = words_before(document, offset)[-_FARTHEST_LABEL:]
    return words[-1:] in (["at"], ["on"]) and any(
        kind in ("calling", "phone_number") for _, _, kind in _LABELS.among(words)
    )


def is_a_count(document: Document, end: int) -> bool:
    """Whether the number that ends here is followed by what it counts, as in "1073741824 bytes"."""
    if not document.text.startswith((" ", "%"), end) or document.text.startswith(" |", end):
        return False
    following = words_after(document, end, 16)[:1]
    return any(word == "%" or (word in COUNTED and (word in UNITS or word.endswith("s"))) for word in following)
