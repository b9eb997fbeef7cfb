"""The Neovim plugin's syntax file, the words that its Lua needs, and the index of its help file."""

import re
import textwrap
from collections.abc import Iterable
from pathlib import Path

from axon_lsp.language import words
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.data import catalog

_PLUGIN = Path(__file__).parent.parent / "neovim"
_NOTICE = "Written by `make generate`. Edit scripts/vim_syntax.py or grammar/, not this file."
_NAME = r"\%(\d\@!\k\+\)"
_WORD_OPERATORS = {"and", "or", "not"}
_POLICIES = {"raise", "fallback"}
_LINKS = {
    "Keyword": "Keyword",
    "Statement": "Statement",
    "AnchorKeyword": "Keyword",
    "Policy": "Statement",
    "Catalog": "Constant",
    "Type": "Type",
    "Function": "Function",
    "Field": "Identifier",
    "Operator": "Operator",
    "Boolean": "Boolean",
    "Number": "Number",
    "String": "String",
    "Escape": "SpecialChar",
    "Comment": "Comment",
    "Todo": "Todo",
}


def outputs() -> dict[Path, str]:
    return {
        _PLUGIN / "syntax" / "axon.vim": _syntax(),
        _PLUGIN / "lua" / "axon" / "words.lua": _lua_words(),
        _PLUGIN / "doc" / "tags": _help_tags(),
    }


def _any_of(choices: Iterable[str]) -> str:
    return r"\<\%(" + r"\|".join(sorted(choices)) + r"\)\>"


def _rows(choices: Iterable[str]) -> list[str]:
    return textwrap.wrap(" ".join(choices), 90, break_on_hyphens=False)


def _matches(group: str, choices: Iterable[str], options: str = "") -> str:
    """Not `syntax keyword`, which would outrank the match of a field with the same name, such as `output:`."""
    return "\n".join(f"syntax match {group} /{_any_of(row.split())}/{options}" for row in _rows(sorted(choices)))


def _syntax() -> str:
    statements = {*words.documented("statements"), *words.documented("run_clauses"), "import", "use_tool"}
    keywords = {*words.reserved(), *words.top_level()} - statements - _WORD_OPERATORS
    values = {value for field in CATALOG_FIELDS for value in entries(field)} - _POLICIES
    declaration = rf"{_any_of(words.top_level())}\s\+{_NAME}\>\%(\s*:\)\@!"
    links = "\n".join(f"highlight default link axon{group} {target}" for group, target in _LINKS.items())
    return rf"""" {_NOTICE}
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,192-255

" Where two matches start at the same place, the later one here wins.
syntax match axonType /\<[[:upper:]]\k*/
syntax match axonFunction /\<{_NAME}\ze\s*(/
syntax match axonOperator /->\|\.\.\|[=!<>]=\|[-+*/%<>=?@]/
{_matches("axonOperator", _WORD_OPERATORS)}
{_matches("axonKeyword", keywords)}
{_matches("axonStatement", statements)}
{_matches("axonPolicy", _POLICIES, " contained")}
{_matches("axonCatalog", values, " contained")}
syntax match axonBoolean /\<\%(true\|false\)\>/
syntax match axonNumber /\<\d\+\%(\.\d\+\)\=\%(ms\|[smhd]\)\=\>/
syntax match axonField /\<{_NAME}\ze\s*:/
syntax match axonField /\%([^.]\.\)\@5<={_NAME}/

" An anchor holds no braces, and one that has lost its own ends at the next declaration.
syntax region axonAnchor matchgroup=axonAnchorKeyword start=/\<anchor\ze\s\+{_NAME}/ matchgroup=NONE end=/}}/
      \ end=/^\ze\s*{declaration}/
      \ contains=axonType,axonPolicy,axonCatalog,axonBoolean,axonNumber,axonField,axonString,axonComment

syntax match axonEscape /\\./ contained
syntax region axonString start=/"/ skip=/\\./ end=/"/ contains=axonEscape,@Spell
syntax keyword axonTodo TODO FIXME XXX contained
syntax match axonComment "//.*" contains=axonTodo,@Spell
syntax region axonComment start="/\*" end="\*/" contains=axonTodo,@Spell

syntax sync minlines=100 maxlines=1000
syntax sync match axonSync grouphere NONE /^}}$/

{links}

let b:current_syntax = 'axon'
"""


def _lua_words() -> str:
    lists = {
        "top_level": sorted(words.top_level()),
        "run_clauses": sorted(words.documented("run_clauses")),
        "legal_bases": catalog("legal_basis"),
    }
    lines = [f"-- {_NOTICE}", "return {"]
    for name, members in lists.items():
        lines += [f"  {name} = {{", *(f"    {row}" for row in _rows(f'"{word}",' for word in members)), "  },"]
    return "\n".join((*lines, "}\n"))


def _help_tags() -> str:
    """What `:helptags` would write, so that `:help axon` works with no plugin manager to run it."""
    tags = re.findall(r"(?<!\S)\*([^\s*|]+)\*(?!\S)", (_PLUGIN / "doc" / "axon.txt").read_text("utf-8"))
    return "".join(f"{tag}\taxon.txt\t/*{tag}*\n" for tag in sorted(tags))
