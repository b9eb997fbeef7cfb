"""The pages under docs/reference/."""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from axon_lsp.analysis.registry import codes
from axon_lsp.cli.main import build_parser
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.declarations import FieldSpec, blocks, declarations, describe_shape
from axon_lsp.language.prose import either

_FOLDER = Path(__file__).parent.parent / "docs" / "reference"
_NOTICE = "<!-- Written by `make generate`. Edit {}, not this page. -->"


def outputs() -> dict[Path, str]:
    pages = {
        "diagnostics.md": ("the docstrings in axon_lsp/analysis/", _diagnostics()),
        "anchors.md": ("grammar/anchor.toml", _anchors()),
        "declarations.md": ("grammar/declarations.toml", _declarations()),
        "commands.md": ("the parsers in axon_lsp/cli/", _commands()),
    }
    return {
        _FOLDER / name: "\n\n".join((_NOTICE.format(source), *parts)) + "\n" for name, (source, parts) in pages.items()
    }


def _table(header: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = (header, ("---",) * len(header), *rows)
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _diagnostics() -> Iterator[str]:
    yield "# Diagnostics"
    yield "`axon-lsp explain CODE` prints the same pages. The severity is the gravest that a code has by default."
    rows: list[tuple[str, ...]] = [
        (f"[`{name}`](#{name})", code.severity, code.page.split("\n\n")[0].strip().replace("\n", " "))
        for name, code in codes().items()
    ]
    yield _table(("Code", "Severity", "Meaning"), rows)
    for name, code in codes().items():
        yield f"## {name}\n\n{code.page.strip()}"


def _case(case: Mapping[str, Any]) -> str:
    return f"`{json.dumps(case, ensure_ascii=False)}`"


def _anchors() -> Iterator[str]:
    yield "# Anchors: fields and catalogs"
    yield entries("keyword")["anchor"].meaning
    for section in ("field", *CATALOG_FIELDS):
        yield "## Fields" if section == "field" else f"## Values of `{section}`"
        for entry in entries(section).values():
            yield f"### `{entry.name}`\n\n{entry.meaning}" + " Compiler 4.5 refuses it." * entry.compiler_refuses
            yield f"```axon\nanchor Example {{ {entry.fields} }}\n```"
            yield f"- Passes: {_case(entry.passes)}\n- Fails, as `{entry.outcome}`: {_case(entry.fails)}"


def _takes(field: FieldSpec) -> str:
    if field.values:
        return ", ".join(f"`{value}`" for value in field.values)
    described = describe_shape(field.shape) or "a block"
    return f"{described} ({either(field.ref)})" if field.ref else described


def _declarations() -> Iterator[str]:
    yield "# Declarations"
    yield "Every declaration that has fields, then the blocks that stand inside them. Required fields are in bold."
    for heading, specs in (("{}", declarations()), ("{} (block)", blocks())):
        for name, spec in sorted(specs.items()):
            if name != spec.name:
                continue
            yield f"## {heading.format(name)}\n\n{spec.doc}".strip()
            rows: list[tuple[str, ...]] = [
                (f"**`{key}`**" if field.required else f"`{key}`", _takes(field), field.doc)
                for key, field in spec.fields.items()
            ]
            if rows:
                yield _table(("Field", "Takes", "Meaning"), rows)


def _commands() -> Iterator[str]:
    yield "# Commands"
    yield from _helps(build_parser())


def _helps(parser: argparse.ArgumentParser) -> Iterator[str]:
    """From the arguments themselves, because `format_help` lays them out differently in each Python."""
    yield f"## `{parser.prog}`"
    yield from filter(None, (parser.description, parser.epilog))
    rows: list[tuple[str, ...]] = []
    children: list[argparse.ArgumentParser] = []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            children += action.choices.values()
        elif action.help != argparse.SUPPRESS and action.dest != "help":
            value = "|".join(action.choices) if action.choices else str(action.metavar or action.dest.upper())
            value = "" if action.nargs == 0 else value + "..." * (action.nargs in ("*", "+"))
            rows.append(
                (f"`{' '.join((*action.option_strings[-1:], value)).strip()}`", (action.help or "") % vars(action))
            )
    if rows:
        yield _table(("Argument", "Meaning"), rows)
    for child in children:
        yield from _helps(child)
