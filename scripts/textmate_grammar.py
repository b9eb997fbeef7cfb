"""The VS Code extension's TextMate grammars: AXON, and AXON in a Markdown fence."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from axon_lsp.language import words
from axon_lsp.language.anchors import CATALOG_FIELDS, entries

Rule = dict[str, Any]

_FOLDER = Path(__file__).parent.parent / "vscode-extension" / "syntaxes"
_NOTICE = "Written by `make generate`. Edit scripts/textmate_grammar.py or grammar/, not this file."
_NAME = r"[\p{Alphabetic}_][\p{Alphabetic}\p{N}_]*"
_WORD_OPERATORS = {"and", "or", "not"}


def outputs() -> dict[Path, str]:
    grammars = {"axon.tmLanguage.json": _axon(), "markdown-fence.tmLanguage.json": _markdown_fence()}
    return {_FOLDER / name: json.dumps({"comment": _NOTICE} | rule, indent=2) + "\n" for name, rule in grammars.items()}


def _any_of(choices: Iterable[str]) -> str:
    return rf"\b(?:{'|'.join(sorted(set(choices)))})\b"


def _match(pattern: str, scope: str) -> Rule:
    return {"match": pattern, "name": f"{scope}.axon"}


def _captures(*scopes: str) -> Rule:
    return {str(number): {"name": f"{scope}.axon"} for number, scope in enumerate(scopes, 1)}


def _include(*names: str) -> list[Rule]:
    return [{"include": f"#{name}"} for name in names]


def _axon() -> Rule:
    groups = {
        "comments": _comments(),
        "literals": _literals(),
        "fields": [{"match": rf"\b({_NAME})\s*(:)", "captures": _captures("variable.other.property", "punctuation")}],
        "declarations": _declarations(),
        "words": _words(),
    }
    return {
        "name": "AXON",
        "scopeName": "source.axon",
        "patterns": _include(*groups),
        "repository": {name: {"patterns": rules} for name, rules in groups.items()},
    }


def _comments() -> list[Rule]:
    return [_match("//.*", "comment.line.double-slash"), {"begin": r"/\*", "end": r"\*/", "name": "comment.block.axon"}]


def _literals() -> list[Rule]:
    escape = _match(r"\\.", "constant.character.escape")
    return [
        {"begin": '"', "end": '"', "name": "string.quoted.double.axon", "patterns": [escape]},
        _match(r"\b[0-9]+(?:\.[0-9]+)?(?:ms|[smhd])?\b", "constant.numeric"),
        _match(_any_of(("true", "false")), "constant.language.boolean"),
    ]


def _declarations() -> list[Rule]:
    name = f"(?!{_any_of(words.reserved())}){_NAME}"
    declaring = words.top_level() - {*words.EPISTEMIC, "run", "import", "let"}
    policies = ("raise", "fallback")
    values = {value for field in CATALOG_FIELDS for value in entries(field)} - {*policies}
    anchor = {
        "name": "meta.anchor.axon",
        "begin": rf"\b(anchor)\s+({name})",
        "beginCaptures": _captures("storage.type", "entity.name.type"),
        # An anchor holds no braces, and one that has lost its own ends at the next declaration.
        "end": rf"\}}|^(?=\s*{_any_of(words.top_level())}\s+{name}\b(?!\s*:))",
        "patterns": [
            *_include("comments", "literals", "fields"),
            _match(_any_of(policies), "keyword.control"),
            _match(_any_of(values), "constant.language.catalog"),
            _match(rf"\b(?=\p{{Lu}}){_NAME}", "entity.name.type"),
        ],
    }
    return [
        anchor,
        {"match": rf"\b(flow|step)\s+({name})", "captures": _captures("storage.type", "entity.name.function")},
        {"match": rf"({_any_of(declaring)})\s+({name})", "captures": _captures("storage.type", "entity.name.type")},
    ]


def _words() -> list[Rule]:
    control = {*words.documented("statements"), *words.documented("run_clauses"), "import", "use_tool"}
    return [
        _match(r"->|\.\.|[=!<>]=|[-+*/%<>=?@]", "keyword.operator"),
        # After a dot, even a reserved word is a member, as in `Answer.output`.
        {"match": rf"(\.)({_NAME})", "captures": _captures("punctuation.accessor", "variable.other.property")},
        _match(_any_of(_WORD_OPERATORS), "keyword.operator.word"),
        _match(_any_of(control), "keyword.control"),
        _match(_any_of({*words.reserved(), *words.top_level()} - control - _WORD_OPERATORS), "keyword.other"),
        _match(rf"{_NAME}(?=\s*\()", "entity.name.function"),
        _match(rf"(?=\p{{Lu}}){_NAME}", "entity.name.type"),
        _match(_NAME, "variable.other"),
    ]


def _markdown_fence() -> Rule:
    # `while` ends the block at the fence, even when a string or a comment is left open inside it.
    body = {
        "begin": r"(?:^|\G)",
        "while": r"(?:^|\G)(?!\s*(?:`{3,}|~{3,})\s*$)",
        "contentName": "meta.embedded.block.axon",
        "patterns": [{"include": "source.axon"}],
    }
    punctuation = {"name": "punctuation.definition.markdown"}
    fence = {
        "name": "markup.fenced_code.block.markdown",
        "begin": r"(?:^|\G)\s*(`{3,}|~{3,})\s*(?i:(axon)(?:[\s:,{][^`]*)?$)",
        "beginCaptures": {"1": punctuation, "2": {"name": "fenced_code.block.language.markdown"}},
        "end": r"(?:^|\G)\s*(\1[`~]*)\s*$",
        "endCaptures": {"1": punctuation},
        "patterns": [body],
    }
    selector = "L:text.html.markdown - markup.fenced_code"
    return {"scopeName": "markdown.axon.codeblock", "injectionSelector": selector, "patterns": [fence]}
