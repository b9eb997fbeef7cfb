"""The `[evidence: ...]` marks in a text."""

import re

CITATION = re.compile(r"\[\s*+evidence\s*+:(?P<names>(?:[^\[\]]|\[[^\[\]]{0,100}+\]){0,1000}+)\]", re.IGNORECASE)
_MARK = re.compile(
    rf" ?(?:{CITATION.pattern}|\[\^?\d{{1,3}}(?:, ?\d{{1,3}}){{0,9}}\](?=\s*+(?:$|[.,;:\[])))", re.IGNORECASE
)


def without_citations(text: str) -> str:
    """`text` less its citations and footnote numbers."""
    return _MARK.sub("", text).strip() if "[" in text else text
