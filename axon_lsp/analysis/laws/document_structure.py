"""A block of a document or a deliver is out of place, or its fields are wrong.

A document's `target` decides which blocks it holds, and each block has its own fields and children (T912, T914, T919).
A deliver has one or more operations, each with a `key` (T925, T926).

Bad:
```axon
document Invoice { target: docx para { text: "Thank you." } }
```
Good:
```axon
document Invoice { target: docx section { para { text: "Thank you." } } }
```
"""

import re
from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.laws.reporting import listing, not_among, outside_catalog
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog, read_table
from axon_lsp.language.prose import one_of, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("document-structure", Severity.ERROR, __doc__)

_CELL = r"\$?[A-Za-z]+\$?[0-9]+"
_ADDRESSES = {("formula", "cell"): (_CELL, "B2"), ("range", "cells"): (f"{_CELL}(:{_CELL})?", "B2:B9")}


@CODE.check("document")
def blocks(document: Node, _scope: Scope) -> Iterator[Finding]:
    target = document.text_of("target")
    allowed = read_table("catalogs.toml")["document"]["top"].get(target)
    if allowed and not _parts(document):
        yield CODE.at(title(document), f"This document is empty. Add a `{allowed[0]} {{ ... }}`.")
    elif allowed:
        yield from _children(document, allowed, f"a `{target}` document")


def _parts(holder: Node) -> list[Node]:
    return [item for item in holder.items if item.kind == "part"]


def _children(holder: Node, allowed: list[str], where: str) -> Iterator[Finding]:
    for part in _parts(holder):
        if part.text not in allowed:
            yield not_among(CODE, key_of(part), allowed, f"{quoted(part.text)} cannot stand directly in {where}.")
            continue
        spec = read_table("catalogs.toml")["document"]["blocks"][part.text]
        entries = [item for item in part.items if item.kind == "entry"]
        for entry in entries:
            yield from _entry(part.text, entry, spec["fields"])
        if missing := [key for key in spec.get("required", ()) if all(entry.text != key for entry in entries)]:
            yield CODE.at(key_of(part), f"A `{part.text}` needs {listing(missing)}.")
        yield from _children(part, spec.get("children", []), f"a `{part.text}`")


def _entry(block: str, entry: Node, fields: list[str]) -> Iterator[Finding]:
    value = entry.child("value")
    if entry.text not in fields:
        yield not_among(CODE, key_of(entry), fields, f"A `{block}` has no field {quoted(entry.text)}.")
    elif value and (block, entry.text) == ("chart", "kind"):
        yield from outside_catalog(value, catalog("chart_kind"), "a kind of chart")
    elif value and value.token == "STR" and (block, entry.text) in _ADDRESSES:
        pattern, example = _ADDRESSES[block, entry.text]
        if not re.fullmatch(pattern, value.text.strip()):
            yield CODE.at(value, f'`{entry.text}` is an address such as `"{example}"`.')


@CODE.check("deliver")
def operations(deliver: Node, _scope: Scope) -> Iterator[Finding]:
    if not _parts(deliver):
        yield CODE.at(title(deliver), f"This deliver does nothing. Add {one_of(catalog('deliver_op'))}.")
    for operation in _parts(deliver):
        yield from outside_catalog(key_of(operation), catalog("deliver_op"), "an operation of a deliver")
        if all(entry.text != "key" for entry in operation.items):
            yield CODE.at(key_of(operation), "Give this operation a `key`, so that repeating it adds no duplicate.")
