"""The diagnostics of case files and of `axon-lsp.toml`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.outer_codes import INVALID_CASE, INVALID_CONFIG
from axon_lsp.ide.dry_run.case_mistakes import case_mistakes, evidence_paths
from axon_lsp.ide.dry_run.saved_cases import lowered, text_of
from axon_lsp.language.prose import quoted
from axon_lsp.language.toml_text import Mistake, TomlText
from axon_lsp.runtime.values.constraint import Faulty, LoweredProgram
from axon_lsp.server.diagnostics import encoded
from axon_lsp.server.publisher import NOTHING
from axon_lsp.workspace import disk
from axon_lsp.workspace.config import FILE_NAME, load_config
from axon_lsp.workspace.diagnostics import MAX_DIAGNOSTICS, Diagnostic
from axon_lsp.workspace.source_file import program_of

if TYPE_CHECKING:
    from axon_lsp.server.session import Session


class _Checked(NamedTuple):
    mistakes: list[Mistake]
    evidence: dict[Path, bool]
    """Whether each path was there."""


class Companions:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._checked: dict[Path, tuple[object, _Checked]] = {}

    async def items(self, path: Path) -> str:
        """As JSON."""
        workspace = self._session.workspace
        code = INVALID_CONFIG if path.name == FILE_NAME else INVALID_CASE
        severity = workspace.configs.for_folder(path.parent).severity.get(code.name, code.severity)
        text = text_of(workspace, path)
        if text is None or severity is None:
            return NOTHING
        if isinstance(text, Mistake):
            mistakes = [text]
            text = ""
        elif code is INVALID_CONFIG:
            mistakes = list(load_config(path, text).problems)
        else:
            mistakes = await self._case_mistakes(path, text)
        found = [_diagnostic(code, severity, mistake) for mistake in mistakes[:MAX_DIAGNOSTICS]]
        return encoded(self._session.view_of_text(path, text), found)

    def evidence_paths(self) -> set[Path]:
        return {path for _, checked in self._checked.values() for path in checked.evidence}

    def keep_only(self, paths: set[Path]) -> None:
        self._checked = {path: checked for path, checked in self._checked.items() if path in paths}

    async def _case_mistakes(self, path: Path, text: str) -> list[Mistake]:
        workspace = self._session.workspace
        file = workspace.file(program_of(path))
        if file is None:
            name = quoted(program_of(path).name)
            return [
                Mistake(f"There is no {name} beside this file, so its cases cannot run. Name it after its program.")
            ]
        version = text, workspace.version_of(workspace.refresh(file))
        earlier, checked = self._checked.get(path, (None, None))
        if checked is None or earlier != version or checked.evidence != _presence(list(checked.evidence)):
            checked = await self._session.benches.on_thread(
                partial(_check, text, lowered(workspace, file), path.parent)
            )
            self._checked[path] = version, checked
        return checked.mistakes


def _check(text: str, program: LoweredProgram | Faulty, folder: Path) -> _Checked:
    toml = TomlText(text)
    evidence = _presence([folder / string.value for string in evidence_paths(toml)])
    return _Checked(case_mistakes(toml, program, folder), evidence)


def _presence(paths: list[Path]) -> dict[Path, bool]:
    return {path: disk.stamp(path) is not None for path in set(paths)}


def _diagnostic(code: Code, severity: Severity, mistake: Mistake) -> Diagnostic:
    return Diagnostic(
        Finding(code.name, severity, mistake.place.start, mistake.place.end, mistake.message), 0, severity
    )
