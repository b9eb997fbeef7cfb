"""Markdown for hovers. Users' text goes only into code spans and blocks, where nothing is a link, an image or HTML."""

import re

from axon_lsp.language.prose import quoted

_BACKTICKS = re.compile(r"`+")
_CODE_BLOCK = re.compile(r"^(`{3,})\w*\n(.*?)\n\1$", re.MULTILINE | re.DOTALL)
_LONGEST_LINE = 400
_MOST_LINES = 60

code_span = quoted


def code_block(code: str, language: str = "axon") -> str:
    """Its fence is longer than any in the code, and a very long text is cut short."""
    lines = code.splitlines()
    shown = [line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines[:_MOST_LINES]]
    body = "\n".join(shown + ["…"] * (len(lines) > _MOST_LINES))
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(body))])
    return f"{fence}{language}\n{body}\n{fence}"


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def plain_text(markdown: str) -> str:
    """For a client that shows no Markdown. Fences are all the markup of ours that reads badly there."""
    return _CODE_BLOCK.sub(r"\2", markdown)
