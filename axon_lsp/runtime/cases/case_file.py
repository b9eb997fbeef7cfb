"""Reads and extends the text of a `NAME.cases.toml`."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from axon_lsp.language.prose import quoted
from axon_lsp.runtime.inputs.case import CASE_KEYS, read_case
from axon_lsp.runtime.inputs.fields import advice
from axon_lsp.runtime.values.refusal import Refusal

CASES_SUFFIX = ".cases.toml"
FORMAT = 1

# tomllib gives no positions. Strings and comments are matched too, so that a header inside one is passed over.
_HEADER_OR_TEXT = re.compile(
    r"""(?P<header>^[ \t]*\[\[[ \t]*(?:case|"case"|'case')[ \t]*\]\])"""
    r'''|"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|"(?:[^"\\]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^']*'|#[^\n]*""",
    re.MULTILINE | re.DOTALL,
)


class CaseFileError(Refusal):
    """A fault in the file as a whole, at a 0-based `line`."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class SavedCase:
    name: str
    """The case's own, or `case N`."""
    line: int
    """Of its `[[case]]`, from 0."""
    case: dict[str, Any]
    """As written, and not yet checked."""


def parse_case_file(text: str) -> list[SavedCase]:
    text = text.removeprefix("\ufeff")
    document = _parse_toml(text)
    version = document.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise CaseFileError(f"`format` must be the number {FORMAT}.", _line_of("format", text))
    if version > FORMAT:
        message = f"This case file is in format {version}, and this axon-lsp reads format {FORMAT}. Upgrade axon-lsp."
        raise CaseFileError(message, _line_of("format", text))
    for key in document:
        if key not in ("format", "case"):
            remedy = "Put it under a `[[case]]` line." if key in CASE_KEYS else advice(key, ("case", "format"))
            raise CaseFileError(
                f"{quoted(key)} does not belong at the top of a case file. {remedy}", _line_of(key, text)
            )
    cases = document.get("case", [])
    if not isinstance(cases, list) or not all(isinstance(case, dict) for case in cases):
        raise CaseFileError("Start each case with `[[case]]`, in double brackets.", _line_of("case", text))
    lines = _header_lines(text)
    if len(lines) != len(cases):
        lines = [_line_of("case", text)] * len(cases)
    return [
        SavedCase(name if isinstance(name := case.get("name"), str) and name.strip() else f"case {number}", line, case)
        for number, (case, line) in enumerate(zip(cases, lines, strict=True), 1)
    ]


def append_case(text: str, case: Mapping[str, Any]) -> str:
    """`text` with the case added at its end, in the file's own line ends. Every existing character stays."""
    import tomlkit

    written = text.removeprefix("\ufeff").replace("\r\n", "\n")
    parse_case_file(text)
    read_case(case, lambda path, field: ())
    if "case" in _parse_toml(written) and not _header_lines(written):
        raise Refusal("This file lists its cases inline. Write each as a `[[case]]` table, and then more can be added.")
    table = tomlkit.table()
    for key, value in case.items():
        if value is not None:
            table[key] = _toml_value(value, outermost=True)
    addition = tomlkit.dumps({"case": [table]})
    if not written.strip():
        addition = f"format = {FORMAT}\n\n{addition}"
    elif not written.endswith("\n\n"):
        addition = ("\n" if written.endswith("\n") else "\n\n") + addition
    uses_crlf = text.count("\r\n") * 2 > text.count("\n")
    return text + (addition.replace("\n", "\r\n") if uses_crlf else addition)


def _toml_value(value: Any, *, outermost: bool = False) -> Any:
    """Nested values are inline, so that a key which the user later types under the case still belongs to it."""
    import tomlkit

    if isinstance(value, str):
        # JSON's escapes are all TOML 1.0, which tomllib reads; tomlkit's own include the `\e` of TOML 1.1.
        lines = value.split("\n") if outermost else [value]
        escaped = "\n".join(json.dumps(line, ensure_ascii=False)[1:-1] for line in lines).replace("\x7f", r"\u007f")
        return tomlkit.value(f'"""\n{escaped}"""' if len(lines) > 1 else f'"{escaped}"')
    if isinstance(value, Mapping):
        inline = tomlkit.inline_table()
        inline.update({key: _toml_value(item) for key, item in value.items() if item is not None})
        return inline
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_toml_value(item) for item in value if item is not None)
        return array.multiline(outermost and any(isinstance(item, Mapping) for item in value))
    return value


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise CaseFileError("The TOML is nested too deeply.") from None
    except ValueError as error:
        position = re.search(r"\(at line (\d+)", str(error))
        line = int(position[1]) - 1 if position else text.rstrip().count("\n")
        raise CaseFileError(f"Not valid TOML: {error}.", line) from None


def _header_lines(text: str) -> list[int]:
    lines, line, counted_to = [], 0, 0
    for match in _HEADER_OR_TEXT.finditer(text):
        if match["header"]:
            line += text.count("\n", counted_to, match.start())
            counted_to = match.start()
            lines.append(line)
    return lines


def _line_of(key: str, text: str) -> int:
    match = re.search(rf"^[ \t\[\"']*{re.escape(key)}\b", text, re.MULTILINE)
    return text.count("\n", 0, match.start()) if match else 0
