"""The `[patterns]` table of `axon-lsp.toml`, applied to a text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.values.judgement import Finding
from axon_lsp.runtime.values.masks import merged

# Between two words a model may break the line, or leave Markdown emphasis open.
_GAP = r"[*_`~]{0,3}\s[\s*_`~]*"
_LOOKALIKES = {char: f"[{group}]" for group in ("'‘’ʼ", '"“”', "-‐‑–") for char in group}


def find_phrases(document: Document, phrases: tuple[str, ...], name: str) -> Iterator[Finding]:
    """Whole-word matches, in any letter case and with any spacing, as a reader sees the text or as it is written."""
    pattern = _compiled(phrases)
    spans = [document.visible.original_span(*match.span()) for match in pattern.finditer(document.text)]
    if document.text != document.original:
        spans += (match.span() for match in pattern.finditer(document.original))
    for start, end in merged(spans):
        yield Finding(start, end, f"`axon-lsp.toml` lists this phrase under `{name}`. Reword it.")


@lru_cache(maxsize=64)
def _compiled(phrases: tuple[str, ...]) -> re.Pattern[str]:
    spellings = {unicodedata.normalize(form, phrase.strip()) for phrase in phrases for form in ("NFC", "NFD")}
    longest_first = sorted(filter(None, spellings), key=lambda phrase: (-len(phrase), phrase))
    return re.compile("|".join(map(_expression, longest_first)) or "(?!)", re.IGNORECASE)


def _expression(phrase: str) -> str:
    words = ("".join(_LOOKALIKES.get(char) or re.escape(char) for char in word) for word in phrase.split())
    before = r"(?<![^\W_])" if _needs_boundary(phrase[0]) else ""
    after = r"(?![^\W_])" if _needs_boundary(phrase[-1]) else ""
    return before + _GAP.join(words) + after


def _needs_boundary(edge: str) -> bool:
    # Chinese and Japanese put no space between words.
    return edge.isalnum() and unicodedata.east_asian_width(edge) != "W"
