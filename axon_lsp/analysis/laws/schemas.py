"""Reads the inline `schema` of a store."""

from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

FRACTIONS = ("float", "double", "numeric", "float4", "real", "float8", "decimal")
_ALIASES = {"integer": "int", "int4": "int", "int8": "bigint", "boolean": "bool", "varchar": "text", "string": "text"}


def columns_of(store: str, scope: Scope) -> dict[str, Node]:
    declaration = visible(scope, store, "axonstore")
    schema = declaration.field("schema") if declaration else None
    return {column.text: column for column in schema.items} if schema else {}


def column_type(column: Node) -> str:
    written = column.children[1].text.lower()
    return _ALIASES.get(written, written)
