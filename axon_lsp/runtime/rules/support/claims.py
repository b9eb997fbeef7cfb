"""Finds the factual claims of an output, and the citations that cover each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from axon_lsp.runtime.rules.support.headlines import names_a_topic
from axon_lsp.runtime.rules.support.remarks import (
    has_finite_verb,
    is_bare_answer,
    is_label,
    opening_answer,
    remark_tokens,
)
from axon_lsp.runtime.text.citations import plain_name
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.self_report import confidence_line_start
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.text.wordlists import word_table
from axon_lsp.runtime.values.judgement import Finding, Judgement

BLANK = Judgement("unsatisfiable", (Finding(0, 0, "The output has no words to judge. Supply its text."),))

_METADATA_KEYS = frozenset(word_table("remarks")["metadata_keys"].split())
_OF_AN_ANSWER = _METADATA_KEYS.union(word_table("remarks")["metadata_owners"].split())
_OF_ANYTHING = frozenset(("id", "ids", "url", "urls", "uuid"))
_OF_THE_SEARCH = frozenset(("found", "answerable", "answered", "context"))
_THOUGHT = re.compile(r"<(/?)(?:think|thinking|thought|reasoning|scratchpad)>", re.IGNORECASE)
_CHUNK_NAME = re.compile(r"(?<![\w-])[A-Za-z]++_\d++\b")
_PROSE_FENCES = ("", "text", "txt", "plain", "plaintext", "markdown", "md", "json")
_DATA_FENCES = ("yaml", "yml", "toml")
_FENCED_SENTENCE = re.compile(r"""(?:^(?:[-*] )?|: ?")[A-Z][a-z]*+(?: [^\s=;{}<>"]++){2,}(?<=[.!])(?:"|$)""")
_PLAIN_WORDS = re.compile(r"[A-Z][\w'-]*+:?(?: [$€£]?\w[\w'.,%-]*+:?){2,}[.!]?")
_CODE_LINE = re.compile(r"(?:\w++ )?[a-z_][\w.\[\]]*+(?: [-+:]?= |\()|\$ |import |return ")
_SOURCE_LABEL = re.compile(
    r"(?:\( )?(?:(?:cited|data|my) )?(?:sources?|references?|citations?|bibliography|works cited|footnotes)"
    r"(?: used| cited| consulted)?(?: :|$)"
)
_SIGN_OFF = re.compile(r"(?:\w++ )?(?:regards|sincerely|wishes|best|thanks|cheers|thank you) ,")
_ANSWER_LABEL = re.compile(
    r"(?:(?:the )?(?:(?:final|short|quick|direct|correct) )?(?:answer|result|response|summary|conclusion"
    r"|tl ; dr|tldr|note|a|bottom line)"
    r" (?::|-|—|=)|the (?:\w+ )?answer is(?: :| that)?) "
)
_CODE_INDENT = 4
_FIRST = itemgetter(0)
_NONE = frozenset[int]()
"""Shared, since an empty set is larger than the rest of a claim."""


@dataclass(slots=True)
class Claim:
    start: int
    end: int
    """In the original text."""
    number: int
    """Of the sentence in its document."""
    sentence: Sentence
    left_out: frozenset[int]
    """The tokens that assert nothing."""

    @property
    def is_a_flag(self) -> bool:
        """Whether it is JSON's `true` or `false`."""
        return self.sentence.passage.kind == "scalar" and self.sentence.words[0].isalpha()


class Output(NamedTuple):
    claims: list[Claim]
    is_blank: bool
    yes_or_no: Claim | None
    """The sentence that opens it with one. A bare one is among the claims only if there are no others."""
    remarks: list[Claim]
    """The sentences with a part that asserts nothing, which is their `left_out`."""


def read_output(document: Document) -> Output:
    claims: list[Claim] = []
    answers: list[Claim] = []
    remarks: list[Claim] = []
    is_blank = True
    for number, sentence in _statements(document):
        is_blank = False
        is_an_answer = _is_a_bare_answer(sentence)
        if not (is_an_answer and sentence.is_heading) and _is_furniture(document, number):
            continue
        left_out = set() if is_an_answer or sentence.header else remark_tokens(sentence)
        if left_out:
            remarks.append(Claim(*_original_span(document, sentence), number, sentence, frozenset(left_out)))
        if not sentence.header and len(opening := opening_answer(sentence.words)) < len(sentence.words):
            left_out.update(range(len(opening)))
        if label := _ANSWER_LABEL.match(" ".join(sentence.words[:8])):
            left_out.update(range(label[0].count(" ")))
        left_out.update(_chunk_names(document, sentence))
        if not left_out or any(word[0].isalnum() and at not in left_out for at, word in enumerate(sentence.words)):
            claim = Claim(*_original_span(document, sentence), number, sentence, frozenset(left_out) or _NONE)
            (answers if is_an_answer else claims).append(claim)
    # A "Yes." beside claims only introduces them. Alone, it is the whole assertion.
    first = min([*answers[:1], *claims[:1]], key=lambda claim: claim.start, default=None)
    return Output(claims or answers, is_blank, first if first and _answers_yes_or_no(first) else None, remarks)


def _answers_yes_or_no(first: Claim) -> bool:
    # A flag further down, such as `"needs_human": true`, answers no question.
    if first.is_a_flag and first.number and first.sentence.passage.key != "answer":
        return False
    return bool(opening_answer(first.sentence.words))


def _chunk_names(document: Document, sentence: Sentence) -> list[int]:
    """The tokens of an id such as `doc_2`, written bare in a table's cell or a list of sources."""
    names = _CHUNK_NAME.finditer(document.text, sentence.start, sentence.end) if "_" in sentence.text else ()
    return [
        at for name in names if name[0].casefold() in document.citable for at in sentence.tokens_within(*name.span())
    ]


def _statements(document: Document) -> Iterator[tuple[int, Sentence]]:
    """The sentences that a reader is told: not a model's thoughts, nor what markup hides."""
    thoughts = _thoughts(document.text)
    for number, sentence in enumerate(document.sentences):
        while thoughts and thoughts[-1][1] <= sentence.start:
            thoughts.pop()
        is_a_thought = thoughts and thoughts[-1][0] <= sentence.start
        if (
            not is_a_thought
            and sentence.passage.kind != "hidden"
            and any(map(str.isalnum, map(_FIRST, sentence.words)))
        ):
            yield number, sentence


def _thoughts(text: str) -> list[tuple[int, int]]:
    """Last first. Some models leave out the tag that opens their first; one that is never closed hides nothing."""
    found = []
    opened: int | None = 0
    for tag in _THOUGHT.finditer(text) if "</" in text else ():
        if tag[1] and opened is not None:
            found.append((opened, tag.end()))
        opened = None if tag[1] else tag.start()
    return found[::-1]


def _original_span(document: Document, sentence: Sentence) -> tuple[int, int]:
    start, end = document.visible.original_span(sentence.start, sentence.end)
    before, after = document.original[max(0, start - 3) : start], document.original[end : end + 3]
    return start - len(before) + len(before.rstrip("*_`")), end + len(after) - len(after.lstrip("*_`"))


def _is_a_bare_answer(sentence: Sentence) -> bool:
    is_a_tag = sentence.passage.kind == "string" and sentence.text.isidentifier() and sentence.text.islower()
    return is_a_tag or (
        sentence.passage.kind == "prose" and sentence.block.kind != "row" and is_bare_answer(sentence.words)
    )


def _is_furniture(document: Document, number: int) -> bool:
    """Whether the sentence is code, a caption, a source's name or the like, which tells nothing."""
    sentence = document.sentences[number]
    words, block = sentence.words, sentence.block
    if block.kind == "code":
        is_told = _FENCED_SENTENCE.search(sentence.text) or (len(document.sentences) == 1 and _is_an_amount(sentence))
        is_told = is_told or bool(_PLAIN_WORDS.fullmatch(sentence.text) and document.derived(_is_only_code))
        is_a_record = block.language in _DATA_FENCES and document.derived(_is_only_code)
        is_a_value = is_a_record and sentence.quantities and _METADATA_KEYS.isdisjoint(words[:3])
        return not is_a_value and (block.language not in _PROSE_FENCES or not is_told)
    if block.kind == "table_header" or _is_metadata(sentence) or _is_code(document, sentence):
        return True
    report = document.derived(confidence_line_start)
    if sentence.passage.kind == "prose" and sentence.start >= report - 1 and sentence.end > report:
        return True
    if sentence.is_heading:
        return names_a_topic(sentence)
    if sentence.ending == ":" and (sentence.introduces or sentence.end < block.end) and is_label(words):
        return True
    return _names_a_source(document, sentence) or _is_a_caption(document, number)


def _is_only_code(document: Document) -> bool:
    """Then a block of data is the answer itself, and no example."""
    return all(sentence.block.kind == "code" for sentence in document.sentences)


def _is_metadata(sentence: Sentence) -> bool:
    """Whether a JSON value or a tag's content describes the answer, as its id or its source does."""
    key = sentence.words[0] if sentence.words[0][0] == "<" else sentence.passage.key
    if not key:
        return False
    *whose, name = name_words(key) or [""]
    if sentence.words[0] in ("true", "false") and name in _OF_THE_SEARCH:
        return True
    # A `source_title` describes the answer, and a `job_title` is part of it.
    if name not in _METADATA_KEYS or not (name in _OF_ANYTHING or _OF_AN_ANSWER.issuperset(whose)):
        return False
    has_a_measure = any(each.unit for each in sentence.quantities)
    return " " not in sentence.text or (
        is_label([word for word in sentence.words if word.isalpha()]) and not has_a_measure
    )


def _is_code(document: Document, sentence: Sentence) -> bool:
    if sentence.block.indent >= _CODE_INDENT and sentence.ending != "." and _CODE_LINE.match(sentence.text):
        return sentence.block.kind == "paragraph"
    for start, end, style in document.styles_in(sentence) if document.visible.styles else ():
        if style != "bold" and start == sentence.start and sentence.end - end <= 1:
            inside = document.text[start:end]
            if style == "link":
                return not has_finite_verb(sentence.words) and not any(each.unit for each in sentence.quantities)
            return not (
                _is_an_amount(sentence) or _PLAIN_WORDS.fullmatch(inside) or (" is " in inside and "=" not in inside)
            )
    return False


def _is_an_amount(sentence: Sentence) -> bool:
    """As "14 days" and "14" are, which answer a question even in backticks."""
    quantities = sentence.quantities if len(sentence.words) <= 3 else []
    return any(each.unit or len(sentence.words) == 1 for each in quantities)


def _names_a_source(document: Document, sentence: Sentence) -> bool:
    opens_with_a_marker = sentence.start in document.derived(_marker_places)
    if not (opens_with_a_marker or sentence in document.derived(_listed_sources)):
        return False
    if plain_name(sentence.text.strip(":.- ")) in document.citable or sentence.text.startswith((": http", "http")):
        return True
    if any(quantity.unit for quantity in sentence.quantities) and "://" not in sentence.text:
        return False
    plain = [word for word in sentence.written if word.isalpha() and word.islower() and len(word) > 3]
    return len(plain) <= 1 or sentence.ending != "." or "://" in sentence.text or sentence.text.endswith('"')


def _marker_places(document: Document) -> set[int]:
    """Where lines start that open with a citation marker, as those of a list of sources do."""
    places = (place for place, citation in document.visible.citations if citation.form != "link")
    return {place + gap for place in places if document.text[place - 1 : place] == "\n" for gap in (0, 1)}


def _listed_sources(document: Document) -> set[Sentence]:
    """A "Sources:" line, and the run of items or lines under it."""
    found: set[Sentence] = set()
    label: Sentence | None = None
    previous_end = 0
    for sentence in document.sentences:
        if _SOURCE_LABEL.match(" ".join(sentence.words[:5])):
            label = sentence
        elif label and sentence.block.kind != "item" and "\n\n" in document.text[previous_end : sentence.start]:
            label = label if previous_end == label.end and label.ending != "." and len(label.words) <= 3 else None
        if label:
            found.add(sentence)
        previous_end = sentence.end
    return found


def _is_a_caption(document: Document, number: int) -> bool:
    """A bold label that opens a paragraph, a line in title case above other text, or a signature."""
    sentences = document.sentences
    sentence = sentences[number]
    if sentence.start != sentence.block.content or sentence.passage.kind != "prose" or len(sentence.words) > 10:
        return False
    if "," in sentence.words and _SIGN_OFF.match(" ".join(sentence.words)):
        return all(map(str.istitle, sentence.written[sentence.words.index(",") + 1 :]))
    has_more = number + 1 < len(sentences) and sentences[number + 1].passage.kind != "hidden"
    if document.visible.styles and (sentence.start, sentence.end, "bold") in document.styles_in(sentence):
        return (sentence.end < sentence.block.end or sentence.introduces) and is_label(sentence.words)
    if not (sentence.block.kind == "paragraph" and sentence.ending.isalpha() and sentence.text.istitle()):
        return False
    before = sentences[number - 1] if number else None
    is_placed = has_more or (before is not None and _SIGN_OFF.match(" ".join(before.words)) is not None)
    answers = before is not None and before.ending in (":", "?")
    return is_placed and len(sentence.words) > 1 and not answers and is_label(sentence.words)
