"""What a process keeps between one judging and the next: a host's code, and the evidence that it has read."""

import os
from pathlib import Path

from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.rules.registry import HostCode
from axon_lsp.runtime.rules.subject import EvidenceCache
from axon_lsp.runtime.values.judgement import Chunk
from axon_lsp.workspace import disk


class Bench:
    """The live dry run has one and the saved cases another, so that neither pushes out the other's evidence."""

    def __init__(self, host: HostCode | None = None) -> None:
        self.host = host or HostCode()
        self.evidence_cache = EvidenceCache()
        self._files: tuple[int, StampedFiles] | None = None

    def files_of(self, run: int, base: Path, confine: Path | None) -> "StampedFiles":
        """The cases of one run share what is read from the disk. The next run reads it again."""
        if self._files is None or self._files[0] != run:
            self._files = run, StampedFiles(base, confine)
        return self._files[1]


class StampedFiles:
    """Loads evidence paths, and notes how each stood before it was read."""

    def __init__(self, base: Path, confine: Path | None) -> None:
        self._base, self._confine = base, confine
        self._files = EvidenceFiles(base, confine)
        self._stamped: set[Path] = set()
        self._news: dict[Path, object] = {}

    def __call__(self, written: str, field: str) -> tuple[Chunk, ...]:
        path = self._base / written
        if path not in self._stamped and "\0" not in written and self._is_inside(path):
            self._news[path] = disk.deep_stamp(path)
            self._stamped.add(path)
        return self._files(written, field)

    def take_stamps(self) -> dict[Path, object]:
        """Of the paths that were first read since this was last asked."""
        news, self._news = self._news, {}
        return news

    def _is_inside(self, path: Path) -> bool:
        return self._confine is None or Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self._confine))
