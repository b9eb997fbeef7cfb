"""Gives each sentence its place in the document: the heading, lead-in and table header that it depends on."""

from collections.abc import Set

from axon_lsp.runtime.text.blocks import find_blocks
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.passages import Passage
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.sentences import split_sentences

_LONGEST_BOLD_HEADING = 80


def outlined_sentences(text: str, passage: Passage, bold: Set[Span]) -> list[Sentence]:
    found: list[Sentence] = []
    heading = lead_in = header = None
    open_items: list[Sentence] = []
    for block in find_blocks(text, passage.start, passage.end):
        own = [Sentence(text, start, end, block, passage) for start, end in split_sentences(text, block)]
        if not own:
            continue
        last = own[-1]
        if bold and block.kind == "paragraph" and len(own) == 1 and _is_a_bold_line(last, bold):
            last.is_heading = True
        if block.kind == "code" and found and found[-1].ending == ":":
            found[-1].introduces = True
        is_listed = block.kind in ("item", "row", "table_header")
        while open_items and open_items[-1].block.indent >= block.indent:
            open_items.pop()
        header = header if block.kind == "row" else None
        for sentence in own:
            sentence.heading, sentence.header = None if sentence.is_heading else heading, header
            sentence.lead_in = open_items[-1] if open_items else lead_in if is_listed else None
            if sentence.lead_in:
                sentence.lead_in.introduces = True
        if block.kind == "table_header":
            header = last
        elif block.kind == "item":
            open_items.append(last)
        elif last.is_heading:
            heading, lead_in = last, None
        elif not is_listed and not open_items:
            lead_in = last if block.kind == "paragraph" else None
        found += own
    return found


def _is_a_bold_line(sentence: Sentence, bold: Set[Span]) -> bool:
    start, end = sentence.start, sentence.end
    is_bold = (start, end) in bold or (sentence.ending == ":" and (start, end - 1) in bold)
    return is_bold and end - start <= _LONGEST_BOLD_HEADING and sentence.ending not in (".", "!")
