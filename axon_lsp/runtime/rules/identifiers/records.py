"""Whose record a field is in. A person's record names a school or a firm too, and that owns none of its values."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile

from axon_lsp.runtime.rules.identifiers.names import names
from axon_lsp.runtime.text.context import text_before, words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Record, Statements
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes

OWNERS = Lookup(class_of_each("privacy/values", "owners") | {"address line": ""})

_SIGNS = word_classes("privacy/values", "records")
_ORGANISATIONS = word_classes("privacy/values", "owners")["organisation"]
# "Customer service" is nobody.
_PEOPLE = Lookup(dict.fromkeys(_ORGANISATIONS, "") | dict.fromkeys(_SIGNS["person"], "person"))
_KEY = re.compile(r"(?:\A|[\n,;{|])(?:([^\n,;{|:=]{1,40}?)(?:[:=|]| [-—] ))?\W{0,12}+\Z")
_OPENING_HOURS = re.compile(
    rf"""(?i)(?:^|[\n",|<-]) ?(?:{"|".join(sorted(_SIGNS["opening"]))})["\s]?[:|>][\s"]{{0,3}}"""
    r"(?:mon|week|daily|24|\d[\d:.]{0,4}+ ?(?:[ap]\.?m|-|to))"
)
_ROLE_MAILBOX = re.compile(r"(?i)(?<![\w.+-])(?:support|help|sales|returns|service|orders|billing|care)@")
_FIELDS_ABOVE, _FIELDS_BELOW = 12, 4
_LONGEST_TITLE = 8


def holder(document: Document, offset: int) -> str:
    """`person` or `organisation`. Nothing if the value is no field, its own key says whose it is, or nothing does."""
    field = _KEY.search(text_before(document, offset))
    if not field or _names_an_organisation(words_of(field[1] or "")):
        return ""
    statements = document.derived(Statements)
    own = document.sentence_at(offset)
    if not own or _names_an_organisation(words_of(" ".join(own.passage.keys[-2:-1]))):
        return ""
    signs = set(map(document.derived(_sign_reader), _record(document, statements.number_at(offset))))
    if "person" in signs:
        return "person"
    is_a_business = "organisation" in signs or (not field[1] and _is_under_a_business(document.text, offset))
    return "organisation" if is_a_business and not OWNERS.among(words_of(field[1] or "")) else ""


def _record(document: Document, number: int) -> Iterator[Sentence]:
    """The statement, the fields around it, and the sentence or the organisation's title that introduces them."""
    sentences = document.derived(Statements).sentences
    yield sentences[number]
    yield from takewhile(is_a_field, sentences[number + 1 : number + 1 + _FIELDS_BELOW])
    for above in reversed(sentences[max(0, number - _FIELDS_ABOVE) : number]):
        yield above
        if not is_a_field(above):
            is_a_title = above.is_heading or above.ending == ":" or document.text.endswith("\n\n", 0, above.start)
            is_prose = above.ending in ".!?" or len(above.words) > _LONGEST_TITLE
            if is_prose or (is_a_title and _names_an_organisation(above.words)):
                break


def is_a_field(sentence: Sentence) -> bool:
    words = sentence.words
    return isinstance(sentence, Record) or ":" in words[:-1][:5] or "".join(words[:1]).startswith("<")


def _sign_reader(_: Document) -> Callable[[Sentence], str]:
    """A statement is near many values. The cache is the document's, and goes with it."""
    return cache(_sign)


def _sign(sentence: Sentence) -> str:
    words, is_keyed = sentence.words, is_a_field(sentence)
    # Rare words with capitals are a name on a line of their own, and anything at all in most fields.
    may_be_rare = "contact" in words[:2] if is_keyed else _SIGNS["business"].isdisjoint(words)
    people = (name for name in names(sentence) if name.cue not in ("credit", "greeting", "thing"))
    if any(name.is_known or (name.is_likely and may_be_rare) for name in people):
        return "person"
    is_a_title = sentence.is_heading or sentence.ending == ":"
    for first, last, _ in _PEOPLE.among([word.strip("<>") or word for word in words]):
        is_a_key = ":" in words[last : last + 2] or words[first][0] == "<"
        if is_a_key or is_a_title or words[first] in ("he", "she", "his", "her"):
            return "person"
    is_a_directory = isinstance(sentence, Record) and words[1:2] == [":"] and _names_an_organisation(words[:1])
    is_public = is_a_directory or _OPENING_HOURS.search(sentence.text) or _ROLE_MAILBOX.search(sentence.text)
    return "organisation" if is_public else ""


def _is_under_a_business(text: str, offset: int) -> bool:
    """As on an envelope."""
    line = text[max(0, offset - 80) : offset].rstrip(", \n").rpartition("\n")[2].split()
    is_a_name = len(line) > 1 and line[-2][0].isupper() and line[-1][0].isupper()
    return is_a_name and line[-1].lower().rstrip(".") in _SIGNS["business"]


def _names_an_organisation(words: list[str]) -> bool:
    return any(each.meaning == "organisation" for each in OWNERS.among(words)[-1:])
