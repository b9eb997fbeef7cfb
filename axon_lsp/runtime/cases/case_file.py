"""Reads and extends the text of a `NAME.cases.toml`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from axon_lsp.language.prose import quoted
from axon_lsp.language.toml_text import Place, TomlText
from axon_lsp.runtime.inputs.case import CASE_KEYS, EXPECT_KEYS, read_case
from axon_lsp.runtime.inputs.fields import advice
from axon_lsp.runtime.values.refusal import Refusal

CASES_SUFFIX = ".cases.toml"
FORMAT = 1


class CaseFileError(Refusal):
    """A fault in the file as a whole."""

    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True)
class SavedCase:
    name: str
    """The case's own, or `case N`."""
    line: int
    """Of its `[[case]]`, from 0."""
    case: dict[str, Any]
    """As written, and not yet checked."""


def parse_case_file(text: str) -> list[SavedCase]:
    return cases_in(TomlText(text))


def cases_in(toml: TomlText) -> list[SavedCase]:
    if toml.mistake:
        raise CaseFileError(*toml.mistake)
    version = toml.values.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise CaseFileError(f"`format` must be the number {FORMAT}.", toml.place_of_value(("format",)))
    if version > FORMAT:
        message = f"This case file is in format {version}, and this axon-lsp reads format {FORMAT}. Upgrade axon-lsp."
        raise CaseFileError(message, toml.place_of_value(("format",)))
    for key in toml.values:
        if key not in ("format", "case"):
            remedy = "Put it under a `[[case]]` line." if key in CASE_KEYS else advice(key, ("case", "format"))
            message = f"{quoted(key)} does not belong at the top of a case file. {remedy}"
            raise CaseFileError(message, toml.place_of_key((key,)))
    cases = toml.values.get("case", [])
    if not isinstance(cases, list) or not all(isinstance(case, dict) for case in cases):
        raise CaseFileError("Start each case with `[[case]]`, in double brackets.", toml.place_of_key(("case",)))
    return [
        SavedCase(_name_of(case, index), toml.place_of_key(("case", index)).line, case)
        for index, case in enumerate(cases)
    ]


def _name_of(case: Mapping[str, Any], index: int) -> str:
    name = case.get("name")
    return name if isinstance(name, str) and name.strip() else f"case {index + 1}"


def append_case(text: str, *cases: Mapping[str, Any]) -> str:
    """`text` with the cases added at its end, in the file's own line ends. Every existing character stays."""
    written, toml = text.removeprefix("\ufeff").replace("\r\n", "\n"), TomlText(text)
    cases_in(toml)
    addition = "\n".join(map(_as_table, cases))
    if "case" in toml.values and not toml.has_header(("case", 0)):
        raise Refusal("This file lists its cases inline. Write each as a `[[case]]` table, and then more can be added.")
    if not written.strip():
        addition = f"format = {FORMAT}\n\n{addition}"
    elif not written.endswith("\n\n"):
        addition = ("\n" if written.endswith("\n") else "\n\n") + addition
    uses_crlf = text.count("\r\n") * 2 > text.count("\n")
    return text + (addition.replace("\n", "\r\n") if uses_crlf else addition)


def _as_table(case: Mapping[str, Any]) -> str:
    import tomlkit

    read_case(case, lambda path, field: ())
    table = tomlkit.table()
    # In a fixed order, since a Lua table has none.
    for key in CASE_KEYS:
        value = case.get(key)
        if key == "expect" and isinstance(value, Mapping):
            value = {part: value.get(part) for part in EXPECT_KEYS}
        if value is not None:
            table[key] = _toml_value(value, outermost=True)
    return tomlkit.dumps({"case": [table]})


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
