"""The mistakes in a case file that show without judging any text, each on its key or value."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from axon_lsp.language.prose import quoted
from axon_lsp.language.toml_text import Key, Mistake, String, TomlText
from axon_lsp.runtime.cases import CaseFileError
from axon_lsp.runtime.cases.case_file import cases_in
from axon_lsp.runtime.inputs.case import OUTCOMES, SELECTION_KEYS, read_case, read_selection
from axon_lsp.runtime.inputs.fields import advice
from axon_lsp.runtime.policy.stack import resolve_stack
from axon_lsp.runtime.values.constraint import Faulty, LoweredProgram
from axon_lsp.runtime.values.judgement import Chunk
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.workspace import disk

_LEADING_FIELD = re.compile(r"`([^`]+)`")
_PART = re.compile(r"\[(\d+)\]|([^.\[]+)")

_Fault = tuple[Key, str]
"""Where in its case, and what."""


def case_mistakes(toml: TomlText, program: LoweredProgram | Faulty, folder: Path) -> list[Mistake]:
    try:
        cases = cases_in(toml)
    except CaseFileError as error:
        return [Mistake(str(error), error.place)]
    found = []
    for index, saved in enumerate(cases):
        for key, message in faults_of(saved.case, program, folder):
            place_of = toml.place_of_key if "is not a field" in message else toml.place_of_value
            found.append(Mistake(message, place_of(("case", index, *key))))
    return sorted(found, key=lambda mistake: mistake.place)


def evidence_paths(toml: TomlText) -> Iterator[String]:
    """Wherever a case, a step or a retry gives its evidence as a path."""
    return (string for string in toml.strings("evidence") if string.key[-1] == "evidence" and string.value)


def faults_of(case: Mapping[str, Any], program: LoweredProgram | Faulty, folder: Path) -> Iterator[_Fault]:
    """The runtime stops at a case's first fault, so it is asked about each field alone, and then about the whole."""
    fields = [{"anchors": [], key: value} for key, value in case.items() if key not in SELECTION_KEYS]
    faults = [fault for alone in fields if (fault := _unreadable(alone, folder))]
    yield from faults
    try:
        read_selection(case)
    except Refusal as refusal:
        # A misspelt `anchors` is marked already.
        if any(key in case for key in ("anchors", "run")) or not _may_be_misspelt(faults, "anchors", "run"):
            yield _placed(refusal)
        return
    if not faults and (fault := _unreadable(case, folder)):
        yield fault
    if isinstance(program, LoweredProgram):
        yield from _unknown_names(case, program)
    if not any(key in case for key in ("output", "steps", "input")) and not _may_be_misspelt(faults, "output", "steps"):
        yield (), "The case has no text to judge. Give `output`, or `steps`."
    if "expect" not in case and not _may_be_misspelt(faults, "expect"):
        yield (), f"The case has no `expect`. Add one of {', '.join(OUTCOMES)}."


def _may_be_misspelt(faults: list[_Fault], *fields: str) -> bool:
    return any(f"Did you mean `{field}`?" in message for _, message in faults for field in fields)


def _unreadable(case: Mapping[str, Any], folder: Path) -> _Fault | None:
    def find_evidence(path: str, field: str) -> tuple[Chunk, ...]:
        if not path.strip() or disk.stamp(folder / path) is None:
            raise Refusal(f"`{field}`: there is no file or folder {quoted(path)} beside this file.")
        return ()

    try:
        read_case(case, find_evidence)
    except Refusal as refusal:
        return _placed(refusal)
    return None


def _placed(refusal: Refusal) -> _Fault:
    """A refusal of one field starts with its name, as in `steps[1].confidence`."""
    field = _LEADING_FIELD.match(str(refusal))
    parts = _PART.findall(field[1]) if field else []
    return tuple(int(index) if index else name for index, name in parts), str(refusal)


def _unknown_names(case: Mapping[str, Any], program: LoweredProgram) -> Iterator[_Fault]:
    """An error in the program is marked there, and may hide the very name that a case uses."""
    if program.unreadable:
        return
    choices: list[tuple[Key, Mapping[str, Any]]] = [
        (("anchors", index), {"anchors": [name]}) for index, name in enumerate(case.get("anchors", ()))
    ]
    faults = [(key, message) for key, choice in choices if (message := _unresolved(choice, program))]
    yield from faults
    if not faults and (message := _unresolved(case, program)):
        is_about_persona = "persona" in case and case["persona"] not in program.personas
        yield ("persona" if is_about_persona else "run" if "run" in case else "anchors",), message
    expect = case["expect"] if isinstance(case.get("expect"), Mapping) else {}
    rules = (*program.catalog.values("require"), *program.catalog.values("reject"))
    for key, known in (("anchor", program.anchors), ("rule", rules)):
        if isinstance(name := expect.get(key), str) and name not in known:
            yield ("expect", key), f"There is no {key} named {quoted(name)}. {advice(name, known)}"


def _unresolved(selection: Mapping[str, Any], program: LoweredProgram) -> str | None:
    try:
        resolve_stack(program, selection)
    except Refusal as refusal:
        faulty = (*program.anchors.values(), *program.personas.values(), *(run.fault for run in program.runs))
        return None if Faulty(str(refusal)) in faulty else str(refusal)
    return None
