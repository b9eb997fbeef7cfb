"""The values of SQL's `INSERT`, whose labels stand apart from them, in the list of columns."""

import re

from axon_lsp.runtime.text.document import Document

_INSERT = re.compile(
    r"(?i)\binto\s++(?P<table>[^\s(]{1,80}+)\s*+(?:\((?P<columns>[^()]{1,2000}+)\)\s*+)?values?(?=\s*+\()"
)
_TOKEN = re.compile(
    r"""\s*+(?:'(?P<single>(?>(?:[^']|''|'(?=\w)){0,2000}))'|"(?P<double>[^"]{0,2000}+)"|(?P<number>\d++)"""
    r"""|(?P<mark>[(),])|[^'"(),;]++)"""
)


def inserted(document: Document) -> dict[int, tuple[int, str, str]]:
    """By where each literal starts: its end, its table, and its column if the statement lists them."""
    text, found, position = document.text, {}, 0
    has_values = "values" in document.vocabulary or "value" in document.vocabulary
    while has_values and (insert := _INSERT.search(text, position)):
        columns = dict(enumerate((insert["columns"] or "").split(",")))
        position, depth, column = insert.end(), 0, 0
        while (token := _TOKEN.match(text, position)) and (depth or token["mark"]):
            position, mark = token.end(), token["mark"]
            depth += (mark == "(") - (mark == ")")
            column = column + (mark == "," and depth == 1) if depth else 0
            # Of a function's arguments only the first is the value: `crypt('…', gen_salt('bf'))`.
            if token.lastgroup and not mark and (depth == 1 or (depth == 2 and text[token.start() - 1] == "(")):
                start, end = token.span(token.lastgroup)
                found[start] = (end, insert["table"], columns.get(column, ""))
    return found
