"""The words around a value, which say what it is."""

import re

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.tables import cell_at
from axon_lsp.runtime.text.tokens import tokenise

HUMP = re.compile(r"(?=[A-Z])(?:(?<=[a-z])(?=.[a-z])|(?<=[a-z]{2})(?=.[A-Z]))")
"""Where the words of `phoneNumber` meet."""
_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]{0,40}+)>(?:<!\[CDATA\[)?")
_NAME_ATTRIBUTE = re.compile(r"""\s(?:name|key|type)=\\?["']([\w. -]{1,40}+)""")
_VALUE_COLUMNS = ("value", "details", "detail", "data", "information", "info", "current", "entry", "content", "")
_LONGEST_ELEMENT = 300


def words_before(document: Document, offset: int, reach: int = 80) -> list[str]:
    """Like a `Sentence`'s, with keys and tags among them. A table's cell starts with the name of its column."""
    return words_of(text_before(document, offset, reach))


def text_before(document: Document, offset: int, reach: int = 80) -> str:
    text, start = document.text, max(0, offset - reach)
    if cell := cell_at(document, offset):
        (name_start, name_end), (cell_start, _) = cell
        # In a table of two columns the first often holds the labels, under "Field" and "Value".
        if text[name_start:name_end].strip().lower() not in _VALUE_COLUMNS:
            return f"{text[name_start:name_end]}: {text[max(start, cell_start) : offset]}"
    # The row above labels nothing.
    lead = text[max(start, text.rfind("\n|", start, offset)) : offset]

    def as_a_key(tag: re.Match[str]) -> str:
        """A tag that never closes is a placeholder, as in `login <password> 8080`."""
        is_closed = text.find(f"</{tag[2]}>", start, offset + _LONGEST_ELEMENT) >= 0
        if tag[1] or not is_closed:
            return ";\n" if tag[1] else tag[0]
        written = document.visible.original_span(*(offset - len(lead) + at for at in tag.span()))
        attribute = _NAME_ATTRIBUTE.search(document.original, *written)
        return f"\n{tag[2]} {attribute[1] if attribute else ''}: "

    return _TAG.sub(as_a_key, lead) if "<" in lead else lead


def words_after(document: Document, offset: int, reach: int = 40) -> list[str]:
    """To the end of the line or the sentence."""
    return words_of(document.text[offset : offset + reach].partition("\n")[0].partition(". ")[0])


def words_of(excerpt: str) -> list[str]:
    """Those of a piece of visible text, such as a name in code or a mailbox."""
    spaced = excerpt if excerpt.islower() else HUMP.sub(" ", excerpt)
    return tokenise(spaced, 0, len(spaced))[1]
