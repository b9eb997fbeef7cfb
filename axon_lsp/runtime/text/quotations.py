"""Finds what stands in quotation marks or in a Markdown block quote."""

import re

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span

_QUOTED = re.compile(
    r'"[^"\n]{1,600}+"|«[^«»\n]{1,600}+»'
    r"|(?<!\w)'(?>(?:[^'\n]|(?<=\w)'(?=\w)){1,600})'(?!\w)"
    r"|^[ \t]{0,8}+>.*+(?>(?:\n[ \t]{0,8}+>.*+)*)",
    re.MULTILINE,
)


def quotations(document: Document) -> list[Span]:
    """In order, marks included. The marks around a JSON string are not among them."""
    return [
        (passage.start + quote.start(), passage.start + quote.end())
        for passage in document.visible.passages
        for quote in _QUOTED.finditer(document.text[passage.start : passage.end])
    ]
