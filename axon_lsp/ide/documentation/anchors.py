"""The pages of the keyword `anchor`, its fields and their catalogs, with what a project adds to those."""

import json
from collections.abc import Mapping, Sequence
from functools import cache

from axon_lsp.ide.markdown import code_block, code_span, paragraphs
from axon_lsp.language.anchors import CATALOG_FIELDS, ProjectCatalog, entries
from axon_lsp.language.prose import either, one_of

_MOST_LISTED = 12


@cache
def entry_page(section: str, name: str) -> str:
    """Its cases are written as in a case file, so that they can be copied into one."""
    entry = entries(section)[name]
    is_catalog = section == "field" and name in CATALOG_FIELDS
    fields = "".join(f"    {field}\n" for field in entry.fields.split("  "))
    return paragraphs(
        entry.meaning,
        f"Values: {one_of(entries(name))}." if is_catalog else None,
        "The AXON 4.5 compiler refuses this handler." if entry.compiler_refuses else None,
        code_block(f"anchor Example {{\n{fields}}}"),
        "Passes:",
        _case(entry.passes),
        f"Fails, with the outcome `{entry.outcome}`:",
        _case(entry.fails),
    )


def value_page(field: str, name: str, catalog: ProjectCatalog) -> str:
    is_built_in = name in entries(field)
    phrases = catalog.patterns.get(name) if field == "reject" else None
    allowed = catalog.allow.get(name) if field == "reject" else None
    source = "`[patterns]` in `axon-lsp.toml`"
    return paragraphs(
        entry_page(field, name) if is_built_in else None,
        f"{'Also matches' if is_built_in else 'Matches'} the phrases under {source}: {_listed(phrases)}."
        if phrases
        else None,
        None
        if is_built_in or phrases
        else REGISTERED + " Your host program supplies its code, so a dry run refuses it.",
        f"`[allow]` in `axon-lsp.toml` lets through {_listed(allowed, 'and')}." if allowed else None,
    )


REGISTERED = "Registered under `[catalog]` in `axon-lsp.toml`."


def _listed(texts: Sequence[str], conjunction: str = "or") -> str:
    more = [f"{len(texts) - _MOST_LISTED} more"] * (len(texts) > _MOST_LISTED)
    return either([*map(code_span, texts[:_MOST_LISTED]), *more], conjunction)


def _case(case: Mapping[str, object]) -> str:
    return code_block("\n".join(f"{key} = {_toml(value)}" for key, value in case.items()), "toml")


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
