"""What a sentence is about without saying so: its heading, its lead-in, its JSON record, and what "it" stands for."""

from itertools import takewhile

from axon_lsp.runtime.rules.support.lexicon import NO_CONTENT, Lexicon, is_a_verb_after, names_one_thing, word_set
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words

_PRONOUNS = word_set("pronouns")
_ENDS_A_SUBJECT = word_set("auxiliaries") | word_set("irregular_past") | {":", ",", "(", "'s"}
_NAMING_KEYS = frozenset(
    ("name", "title", "plan", "tier", "product", "item", "drug", "medication", "company", "service")
)
_MOST_WORDS = 40


def context_keys(document: Document, number: int, lexicon: Lexicon) -> set[str]:
    sentence, keys, words = document.sentences[number], lexicon.keys, _context_words(document, number)
    found = {keys[word] for word in words if word in keys} if words else set()
    if outer := sentence.passage.keys[:-1]:
        found.update(Lexicon({word for key in outer for word in name_words(key)}).keys.values())
    return found


def opens_with_a_pronoun(sentence: Sentence) -> bool:
    """Whether one comes before any content word."""
    return not _PRONOUNS.isdisjoint(takewhile(NO_CONTENT.__contains__, sentence.words))


def _context_words(document: Document, number: int) -> list[str]:
    sentence = document.sentences[number]
    words: list[str] = []
    if sentence.heading or sentence.lead_in or sentence.passage.records:
        above = [sentence.heading, sentence.lead_in, sentence.lead_in and sentence.lead_in.lead_in]
        above += (document.derived(_record_names).get(record) for record in sentence.passage.records)
        words += (word for each in above if each for word in each.words[:_MOST_WORDS])
    return words if sentence.passage.keys or sentence.header else words + document.derived(_unsaid_subjects)[number]


def _unsaid_subjects(document: Document) -> list[list[str]]:
    """For each sentence: the text's title, and the subject of the last sentence to name one, unless this one does."""
    found: list[list[str]] = []
    title: list[str] = []
    subject: list[str] = []
    for sentence in document.sentences:
        own = subject_words(sentence)
        if not found:
            found.append([])
            title, subject = own if _is_a_caption(sentence) else [], own
        elif sentence.is_heading or (sentence.introduces and sentence.ending == ":"):
            # After "## Basic", "## Pro" starts a section of its own, and not a part of that one.
            title = [] if _level(sentence) == _level(document.sentences[0]) else title
            found.append(title)
            subject = own
        elif _names_its_subject(sentence, len(own)) or _is_a_sibling(own, subject):
            found.append(title)
            subject = own
        else:
            # "It" may go back to what the text opened with.
            goes_back = not sentence.heading and opens_with_a_pronoun(sentence)
            found.append(title + subject + (subject_words(document.sentences[0]) if goes_back else []))
    return found


def _level(sentence: Sentence) -> tuple[bool, bool, int]:
    return sentence.is_heading, sentence.ending == ":", sentence.block.content - sentence.block.start


def _is_a_sibling(own: list[str], earlier: list[str]) -> bool:
    """As "the advanced course" is of "the beginners' course"."""
    words = set(own) - NO_CONTENT
    return not words.isdisjoint(earlier) and not words.issubset(earlier)


def _is_a_caption(sentence: Sentence) -> bool:
    return sentence.ending not in (".", "?", "!", "|") or len(sentence.words) <= 2


def subject_words(sentence: Sentence) -> list[str]:
    """The words before the first that looks like a verb; all of a caption's."""
    if _is_a_caption(sentence):
        return sentence.words[:_MOST_WORDS]
    words = sentence.words[:8]
    if words[0].endswith("ed") and words[1] in NO_CONTENT and "," in words[:-1]:
        # In "Founded in 1921, the bank..." it follows the comma.
        words = sentence.words[words.index(",") + 1 :][:8]
    for at in range(1 + (words[0] in NO_CONTENT), len(words)):
        if words[at - 1].endswith("s") and is_a_verb_after(words[at - 1], words[at]):
            return words[:at]
        if words[at] in _ENDS_A_SUBJECT or (words[at].endswith(("s", "ed"))):
            # In "gift cards are" the plural is still the subject.
            return words[: at + (words[at + 1 : at + 2] in (["are"], ["were"], ["have"]))]
    return words[:4]


def _names_its_subject(sentence: Sentence, length: int) -> bool:
    """Whether it opens with a name or a bare noun, unlike "The tower is" and an order."""
    is_bare = length > 0 and sentence.words[0] not in NO_CONTENT and (length <= 2 or names_one_thing(sentence.words[0]))
    return is_bare or any(word[0].isupper() for word in sentence.written[1 : min(3, length)])


def _record_names(document: Document) -> dict[int, Sentence]:
    """For each JSON object, the value that names it: its `name` or the like, or else a short first string."""
    names: dict[int, Sentence] = {}
    seen = set()
    for sentence in document.sentences:
        for record in sentence.passage.records[-1:]:
            is_named = not _NAMING_KEYS.isdisjoint(name_words(sentence.passage.key)[-1:])
            if is_named or (record not in seen and sentence.passage.kind == "string" and len(sentence.words) <= 4):
                names[record] = sentence
            seen.add(record)
    return names
