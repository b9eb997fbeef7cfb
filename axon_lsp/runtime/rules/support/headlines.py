"""Tells a heading that names a topic from a headline, which asserts something."""

import re

from axon_lsp.runtime.rules.support.lexicon import NEGATIONS, NO_CONTENT, PROMISES, word_set
from axon_lsp.runtime.rules.support.remarks import has_a_verb, is_label
from axon_lsp.runtime.text.sentence import Sentence

_ASKS = ("how", "what", "why", "when", "where", "who", "which", "to")
_ENDS_A_TITLE = ("at a glance", "explained", "overview", "in brief", "compared")
_ASSERTING = PROMISES | NEGATIONS | {"covered", "approved"}
_IRREGULAR_PAST = word_set("irregular_past")
_PREDICATE = r"\w{2,}ed|\w{3,}[ai]ble|(?:un)?safe|optional|mandatory|compulsory|legal|illegal|open|only|now|extra"
_PREPOSITION = r"by|in|on|at|after|during|from|until|with|without|for|to|as|due"
# These close a noun phrase: "Documents required", "Options available".
_OF_A_TOPIC = (
    r"required|needed|offered|involved|provided|used|related|included|available|supported|accepted|discussed"
    r"|asked|started|learned|advanced"
)
_WITH_NO_VERB = re.compile(
    # "Bridge closed after flood", "Safe during pregnancy"
    rf"\b(?!(?:{_OF_A_TOPIC}) (?:for|to|with|and))(?:{_PREDICATE})(?<!eed) (?:{_PREPOSITION}|and)\b"
    # "Approval optional"
    rf"|\w (?!(?:{_OF_A_TOPIC})$)(?:{_PREDICATE})(?<!eed)(?: \))?$"
    # "The deepest lake"
    r"|(?:\bthe |'s |^)(?!(?:lat|near|inter|requ|harv|cont|for|inv|dig)est)\w{3,}est \w"
    # "Ana Ruiz, founder of Acme"
    r"|\w , (?:the )?\w+ of \w"
)
_LONGEST_TITLE = 14


def names_a_topic(heading: Sentence) -> bool:
    words = heading.words
    if heading.ending == "?" or words[0] in _ASKS:
        return not any(quantity.unit for quantity in heading.quantities)
    return is_label(words, _LONGEST_TITLE) and (" ".join(words).endswith(_ENDS_A_TITLE) or not _asserts(heading))


def _asserts(heading: Sentence) -> bool:
    words = heading.words
    return (
        # The second of two words is as often a noun: "Price changes".
        (len(words) > 2 and (has_a_verb(words) or heading.ending == "."))
        or any(map(_is_a_verb_between, words, words[1:], words[2:]))
        or not _IRREGULAR_PAST.isdisjoint(words[1:])
        or not _ASSERTING.isdisjoint(words)
        or _WITH_NO_VERB.search(" ".join(words)) is not None
    )


def _is_a_verb_between(noun: str, word: str, article: str) -> bool:
    """A word between a plural and an article is a verb, however rarely it is one elsewhere."""
    is_placed = noun.endswith("s") and article in ("the", "a", "an")
    return is_placed and NO_CONTENT.isdisjoint((noun, word)) and not word.endswith("ing")
