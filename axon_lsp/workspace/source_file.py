"""One AXON file, on disk or in an editor."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Finding
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.tree import Segment
from axon_lsp.workspace import disk
from axon_lsp.workspace.config import FILE_NAME, NO_CONFIG, Config

SUFFIX = ".axon"
CASES_SUFFIX = ".cases.toml"


def is_companion(path: Path) -> bool:
    """A case file or an `axon-lsp.toml`."""
    return path.name == FILE_NAME or path.name.endswith(CASES_SUFFIX)


def cases_of(program: Path) -> Path:
    return program.with_name(program.stem + CASES_SUFFIX)


def program_of(cases: Path) -> Path:
    """The `NAME.axon` that a `NAME.cases.toml` is about."""
    return cases.with_name(cases.name.removesuffix(CASES_SUFFIX) + SUFFIX)


class Link(NamedTuple):
    """Another place that bears on a diagnostic."""

    path: Path
    line: int
    message: str


class BrokenImport(NamedTuple):
    segment: Segment
    finding: Finding
    link: Link


@dataclass(eq=False)
class SourceFile:
    path: Path | None
    """None for a buffer that was never saved."""
    analysis: FileAnalysis
    is_open: bool = False
    """An editor's text stands in for the disk's."""
    stamp: disk.Stamp | None = None
    problem: str | None = None
    """Why it could not be read. Its text is then empty."""
    has_byte_order_mark: bool = False
    """On disk. The text leaves it out, as editors do."""
    config: Config = NO_CONFIG
    modules_root: Path | None = None
    broken_imports: tuple[BrokenImport, ...] = ()
    """All three as of the last `Workspace.refresh`."""

    @property
    def document(self) -> Document:
        return self.analysis.document

    @property
    def text(self) -> str:
        return self.analysis.document.text

    @property
    def cases_path(self) -> Path | None:
        return cases_of(self.path) if self.path else None
