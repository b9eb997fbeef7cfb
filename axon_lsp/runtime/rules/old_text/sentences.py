"""Splits text into sentences with sentencex, block by block."""

import re
from collections.abc import Iterator
from functools import lru_cache

from axon_lsp.runtime.rules.old_text.blocks import Block, blocks
from axon_lsp.runtime.rules.old_text.citations import CITATION

# sentencex is quadratic on a long paragraph of unbalanced quotes, so it sees this much at a time.
_WINDOW = 4096
_INNER_STOP = re.compile(r"[.!?。！？…>].", re.DOTALL)
# Ends that sentencex reads on from. Two sentences taken for one would share a citation that only one has.
_MISSED_STOP = re.compile(
    r"(?:\.(?:(?<=\betc\.)|(?<=\bno\.)|(?<=[a-z]{4}\.)\))|…) (?=[A-Z][a-z])|<br ?/?> ?"
    r"|\.(?<=\bNo\.) (?=[*_]{0,2}[A-Z](?![A-Z]*+-?\d))"
    r"|\.(?<=[A-Z]\.[A-Z]\.) (?=(?:The|It|Its|This|These|They|There|We|You|Your|Our|He|She|In|If|An?) )"
)
_DAY = r"(?:Mon|Tues?|Wed|Thu(?:rs)?|Fri|Sat|Sun)"
# And stops that end no sentence, though sentencex takes them to.
_FALSE_STOP = re.compile(
    rf"\b(?:(?i:approx|incl|excl|ca|vs)\. |(?:(?i:max|min|est|avg)|{_DAY})\. (?=[\d$€£a-z])"
    r"|[ap]\.m\. (?=(?:[ECMP][SD]?T|GMT|UTC|BST|CES?T|IST|AEST|Eastern|Central|Mountain|Pacific)\b"
    rf"|{_DAY}[a-z]*+\.?(?: to | through | ?[-–])))"
)
_UNREADABLE = re.compile("[\r\n\ud800-\udfff]")
# What follows a full stop and still belongs to its sentence: closing emphasis, and citations.
_TAIL = re.compile(
    rf"(?:(?<!\s)[*_\"'”’)]++(?![^\s\[])|\s*+[*_(`]*+(?:{CITATION.pattern}|\[\^?\d{{1,3}}\])[*_)`]*+[.,;]?)*+",
    re.IGNORECASE,
)


@lru_cache(maxsize=32)
def sentences(text: str) -> tuple[tuple[int, int], ...]:
    """Spans in order, trimmed, that cover all that is not blank. A table row or a line of code is one."""
    return tuple(span for block in blocks(text) for span in block_sentences(text, block))


def block_sentences(text: str, block: Block) -> list[tuple[int, int]]:
    """The first span includes the block's bullet or number."""
    if block.kind not in ("paragraph", "item", "heading") or not _INNER_STOP.search(text, block.content, block.end):
        return list(_trimmed(text, block.start, block.end))
    split = _split_once if block.end - block.start <= _WINDOW else _split
    spans = split(text[block.start : block.end], block.content - block.start)
    return [(block.start + start, block.start + end) for start, end in spans]


def _split(text: str, content: int) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    start = 0
    for cut in _cuts(text, content, len(text)):
        if cut > start:
            tail = _TAIL.match(text, cut)
            end = tail.end() if tail else cut
            spans += _trimmed(text, start, end)
            start = end
    return [*spans, *_trimmed(text, start, len(text))]


# The rules and the anti-patterns split the same paragraphs, and an edit changes only one of them.
_split_once = lru_cache(maxsize=256)(_split)


def _cuts(text: str, start: int, end: int) -> Iterator[int]:
    import sentencex

    while start < end:
        stop = min(start + _WINDOW, end)
        # A source's name may hold full stops. Each replacement keeps the length, and so the offsets.
        window = CITATION.sub(lambda citation: "[".ljust(len(citation[0]) - 1, "x") + "]", text[start:stop])
        found = sentencex.get_sentence_boundaries("en", _UNREADABLE.sub(" ", window))
        cuts = [start + sentence["start_index"] for sentence in found[1:]]
        missed = [start + cut.end() for cut in _MISSED_STOP.finditer(window)]
        cuts = sorted({*cuts, *missed}) if missed else cuts
        if cuts and (false := {start + mark.end() for mark in _FALSE_STOP.finditer(window)}):
            cuts = [cut for cut in cuts if cut not in false]
        yield from cuts
        if stop == end:
            return
        # The window's last sentence may be unfinished, so it is read again, unless that gains too little.
        start = cuts[-1] if cuts and cuts[-1] - start > _WINDOW // 2 else stop


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    piece = text[start:end]
    if words := piece.strip():
        start += len(piece) - len(piece.lstrip())
        yield start, start + len(words)
