"""Splits a block into sentences."""

import re
from collections.abc import Iterator

from axon_lsp.runtime.text.blocks import Block
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.wordlists import wordlist

# These two open with one character class, and then look back at it, so that `re` can skip from one to the next.
_STOP = re.compile(
    r"[.!?…。！？<](?:(?<=[.!?…])[.!?…]*+[\"')\]]*+\s++"
    # Text that was taken from a page has lost the break between its paragraphs: "...at a park?Rules vary by beach".
    r"|(?:(?<=[a-z]{2}[a-z)]\.)|(?<=[a-z][!?]))(?=[A-Z][a-z]++(?:['-][a-z-]++)?[,:]? [A-Za-z\d])"
    r"|(?<=[。！？])[。！？]*+|(?<=<)/[A-Za-z][\w:-]*+>\s*+)"
)
_ENUMERATOR = re.compile(r"[(0-9](?<!\S.)(?:(?<=\()\d)?(?<=\d)\d?[.)] ++(?=\S)")
_LONGEST_SENTENCE = 1500
"""Text with no full stop is cut at about this length, which bounds the work of every rule on one sentence."""
_RUN_ON, _FEWEST_BREAKS = 300, 4
_LOST_BREAK = re.compile(r" [a-z]{2,}+[):]?(?=[A-Z][a-z]++ [a-z])")
"""Between the items of a page's list: "a new homeMake changes". A few are more likely names, as `userName` is."""
_LAST_WORD = re.compile(r"[^\W_][\w.]{0,12}\Z")
_NEXT_WORD = re.compile(r"[\"'(]*+([^\W_]*+)")
_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")
_NUMBERED_STEP = re.compile(r"(?i:step|option|part|phase|tip|method|reason|point) #?\d{1,2}(?:[:.)]| -| ?—) ++")
_SHORTENED = wordlist("abbreviations") | wordlist("closing_abbreviations") | {"no", "nos"}
_BEFORE_AN_ITEM = re.compile(r"(?:[.:!?;,]|\band|\bor)\s++\Z")


def split_sentences(text: str, block: Block) -> Iterator[Span]:
    """Spans in order, less bullets and list numbers. A table row or a line of code is one."""
    for start, end in _parted_sentences(text, block):
        while end - start > _LONGEST_SENTENCE:
            window = start + _LONGEST_SENTENCE // 2, start + _LONGEST_SENTENCE
            cut = next((at + 1 for mark in ("; ", ", ", " ") if (at := text.rfind(mark, *window)) >= 0), window[1])
            yield start, cut
            start = cut
        yield start, end


def _parted_sentences(text: str, block: Block) -> Iterator[Span]:
    for start, end in _whole_sentences(text, block):
        is_a_run_on = end - start > _RUN_ON and block.kind != "code"
        breaks = [glue.end() for glue in _LOST_BREAK.finditer(text, start, end)] if is_a_run_on else []
        for cut in breaks if len(breaks) >= _FEWEST_BREAKS else ():
            yield start, cut
            start = cut
        yield start, end


def _whole_sentences(text: str, block: Block) -> Iterator[Span]:
    start, end = block.content, block.end
    if block.kind in ("paragraph", "item", "heading"):
        for number_start, number_end in _inline_numbers(text, block):
            yield from _split(text, start, number_start)
            start = number_end
        yield from _split(text, start, end)
    elif start < end:
        yield start, end


def _split(text: str, start: int, end: int) -> Iterator[Span]:
    if step := _NUMBERED_STEP.match(text, start, end):
        start = step.end()
    for stop in _STOP.finditer(text, start, end):
        if stop.end() < end and stop.start() >= start and _ends_a_sentence(text, stop):
            yield start, stop.start() + len(stop[0].rstrip())
            start = (_NUMBERED_STEP.match(text, stop.end(), end) or stop).end()
    if words := text[start:end].rstrip():
        yield start, start + len(words)


def _ends_a_sentence(text: str, stop: re.Match[str]) -> bool:
    at = stop.start()
    if text[at] != ".":
        return not (text[at] in "!?" and stop[0].startswith(('"', "'", ")"), 1) and text[stop.end()].islower())
    # Most sentences end in a word that is no abbreviation, and then what follows does not matter.
    ending = text[at - 7 : at].rpartition(" ")[2] if at >= 7 else ""
    if len(ending) > 1 and ending.isalpha() and (len(ending) == 7 or ending.lower() not in _SHORTENED):
        return True
    last = _LAST_WORD.search(text, max(0, at - 13), at)
    following = _NEXT_WORD.match(text, stop.end())
    word, after = last[0] if last else "", following[1] if following else ""
    opens_a_sentence = after[:1].isupper() and after.lower() in wordlist("sentence_starters")
    if word == "b" and after[:1].isdigit() and text.endswith(("(", ", "), 0, at - 1):
        return False
    if word.lower() in ("no", "nos"):
        return after.isalpha()
    if word.lower() in wordlist("abbreviations") or _DOTTED.fullmatch(word):
        return opens_a_sentence and word.lower() not in ("e.g", "i.e", "vs", "cf")
    if len(word) == 1 and word.isupper() and text[at - 2] != "°":
        return opens_a_sentence or text[max(0, at - 9) : at - 2].lower().endswith(("vitamin", "plan", "part", "type"))
    return not (word.lower() in wordlist("closing_abbreviations") and not after[:1].isupper())


def _inline_numbers(text: str, block: Block) -> list[Span]:
    """The numbers of a list that is run into one paragraph. Only a sequence tells them from figures."""
    own = text[block.start : block.content].strip("#>(.) \t")
    expected = int(own) + 1 if own.isdecimal() else None
    found: list[Span] = []
    first: Span | None = None
    for number in _ENUMERATOR.finditer(text, block.content, block.end):
        if ")" in number[0] or _BEFORE_AN_ITEM.search(text, max(0, number.start() - 8), number.start()):
            figures = number[0].strip("(.) ")
            if int(figures) == expected:
                found += [first, number.span()] if first else [number.span()]
                first, expected = None, int(figures) + 1
            elif figures == "1":
                first, expected = number.span(), 2
    return found
