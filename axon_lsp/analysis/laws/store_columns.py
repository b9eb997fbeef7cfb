"""A store statement or a corpus disagrees with the store's inline `schema`.

The columns in a `where` (T801) and the fields (T804) exist; an unknown one in an `order_by` is a warning. A `persist`
gives each `primary_key` or `not_null` column that has no default (T803). In a corpus over stores, the title and kind
are `Text`, the two ends of a relation are typed like the id, and the weight is `Float`, `Double` or `Numeric`.

Bad:
```axon
axonstore Guests { backend: postgresql connection: "env:DB" schema { id: Int primary_key name: Text } }
flow Greet() { retrieve Guests { where: "nmae = 'Ada'" as: rows } }
```
Good:
```axon
axonstore Guests { backend: postgresql connection: "env:DB" schema { id: Int primary_key name: Text } }
flow Greet() { retrieve Guests { where: "name = 'Ada'" as: rows } }
```
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import is_outside_blocks
from axon_lsp.analysis.laws.reading import given
from axon_lsp.analysis.laws.reporting import listing, not_among
from axon_lsp.analysis.laws.schemas import FRACTIONS, column_type, columns_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("store-columns", Severity.ERROR, __doc__)

_QUOTED = re.compile(r"""'[^']*'|"[^"]*"|\$\{[^{}]*\}""")
_COMPARED = re.compile(r"(?:^\s*|\b(?:and|or)\s+)([a-z_]\w*)(?:\.\w+)*\s*(?:[=<>]|!=|\slike\b)", re.IGNORECASE)
_SORTED = re.compile(r"(?:^|,)\s*([a-z_]\w*)(?:\s+(?:asc|desc))?\s*(?=,|$)", re.IGNORECASE)
_MANDATORY, _FILLED_IN = {"primary_key", "not_null"}, {"default", "auto_increment", "identity"}
_TEXT = ("text", "varchar", "string")


@CODE.check("statement:persist", "statement:mutate", "statement:retrieve", "statement:purge")
def statement_columns(statement: Node, scope: Scope) -> Iterator[Finding]:
    name = statement.child("store_ref")
    if name is None or not (columns := columns_of(name.text, scope)):
        return
    # A comma or a dotted value leaves stray tokens, which parse as columns with no value.
    written = [key_of(item) for item in statement.items if item.kind == "column" and len(item.children) > 1]
    # In `Rooms.id`, the first name may be the store's own.
    compared = [word for word in _names_in(statement.value("where"), _COMPARED, scope) if word.text != name.text]
    sorted_by = [] if given(statement, "aggregate") else list(_names_in(statement.value("order_by"), _SORTED, scope))
    unknown = [word for word in (*written, *compared, *sorted_by) if word.text not in columns]
    enforced = scope.enforced and is_outside_blocks(scope)
    for word in unknown:
        # Of an `order_by`, the compiler is only known to check the form.
        fault = f"{quoted(name.text)} has no column {quoted(word.text)}."
        yield not_among(CODE, word, columns, fault, enforced=enforced and word not in sorted_by)
    if statement.text == "persist" and written and not unknown:
        supplied = {item.text for item in statement.items}
        if missing := [key for key, column in columns.items() if key not in supplied and _is_mandatory(column)]:
            yield CODE.at(name, f"{quoted(name.text)} also needs a value for {listing(missing)}.", enforced=enforced)


@CODE.check("corpus")
def corpus_columns(corpus: Node, scope: Scope) -> Iterator[Finding]:
    ids: tuple[str, ...] = ()
    for key in ("documents", "relations"):
        table, store = corpus.field(key), corpus.text_of(key)
        if not corpus.child("origin") or table is None or store is None or not (columns := columns_of(store, scope)):
            continue
        names = table.children[2:]
        wanted = ((), _TEXT) if key == "documents" else (ids, ids, _TEXT, FRACTIONS)
        for name, types in zip(names, wanted, strict=True):
            if name.text not in columns:
                yield not_among(CODE, name, columns, f"{quoted(store)} has no column {quoted(name.text)}.")
            elif types and column_type(columns[name.text]) not in types:
                like = "the type of the documents' id" if types is ids else f"the type `{types[0].title()}`"
                yield CODE.at(name, f"Give the column {quoted(name.text)} {like}.")
        if names[0].text in columns:
            ids = (column_type(columns[names[0].text]),)


def _is_mandatory(column: Node) -> bool:
    flags = {flag.text for flag in column.all("flag")}
    return bool(flags & _MANDATORY) and not flags & _FILLED_IN


def _names_in(clause: Node | None, pattern: re.Pattern[str], scope: Scope) -> Iterator[Node]:
    """A clause with escapes is passed over, since its content and its source do not line up."""
    if clause is None or scope.text[clause.start + 1 : clause.end - 1] != clause.text:
        return
    for found in pattern.finditer(_QUOTED.sub(lambda literal: "#" * len(literal[0]), clause.text)):
        if found[1].lower() not in ("true", "false", "null"):
            start = clause.start + 1 + found.start(1)
            yield replace(clause, start=start, end=start + len(found[1]), text=found[1])
