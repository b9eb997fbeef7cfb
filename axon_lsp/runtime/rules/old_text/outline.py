"""Gives each sentence its place in the document: the heading, lead-in and table header that it depends on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from axon_lsp.runtime.rules.old_text.blocks import Block, blocks
from axon_lsp.runtime.rules.old_text.citations import without_citations
from axon_lsp.runtime.rules.old_text.sentences import block_sentences

_EMPHASISED_LINE = re.compile(r"(\*\*|__)[^*_\n]{1,80}(?<![.!])\1:?")


@dataclass(slots=True, eq=False)
class Statement:
    start: int
    end: int
    words: str
    """The sentence without its bullet and its citations."""
    block: Block
    is_heading: bool = False
    heading: "Statement | None" = None
    lead_in: "Statement | None" = None
    """The sentence that introduces this one's list or table."""
    header: "Statement | None" = None
    introduces: bool = False


def statements(text: str) -> list[Statement]:
    found: list[Statement] = []
    heading = lead_in = header = None
    open_items: list[Statement] = []
    for block in blocks(text):
        if block.kind == "rule":
            continue
        own = list(_block_statements(text, block))
        if not own:
            continue
        if block.kind == "code" and found and ends_in_colon(found[-1]):
            found[-1].introduces = True
        is_listed = block.kind in ("item", "row", "table_header")
        while open_items and open_items[-1].block.indent >= block.indent:
            open_items.pop()
        header = header if block.kind == "row" else None
        for statement in own:
            statement.heading, statement.header = None if statement.is_heading else heading, header
            statement.lead_in = open_items[-1] if open_items else lead_in if is_listed else None
            if statement.lead_in:
                statement.lead_in.introduces = True
        last = own[-1]
        if block.kind == "table_header":
            header = last
        elif block.kind == "item":
            open_items.append(last)
        elif last.is_heading:
            heading, lead_in = last, None
        elif not is_listed and not open_items:
            lead_in = last if block.kind == "paragraph" else None
        found.extend(own)
    return found


def ends_in_colon(statement: Statement) -> bool:
    return statement.words.rstrip("*_ ").endswith(":")


def _block_statements(text: str, block: Block) -> Iterator[Statement]:
    for start, end in block_sentences(text, block):
        start = max(start, block.content)
        if start < end:
            words = without_citations(text[start:end])
            is_title = block.kind == "paragraph" and (start, end) == (block.content, block.end)
            is_heading = block.kind == "heading" or (is_title and _EMPHASISED_LINE.fullmatch(words) is not None)
            yield Statement(start, end, words, block, is_heading)
