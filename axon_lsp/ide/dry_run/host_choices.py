"""What to offer a user who is choosing a host file. Files are only looked at: none is run."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from axon_lsp.workspace import disk
from axon_lsp.workspace.discovery import walk

_SUPPLIES = re.compile(r"^(?:def support_judge\(|(?:rules|patterns|handlers|support_judge)\s*[:=])", re.MULTILINE)
_MOST_FILES_READ = 5000
_PYTHONS = ("Scripts/python.exe", "python.exe") if os.name == "nt" else ("bin/python",)


def likely_host_files(project: Path) -> list[Path]:
    found = []
    for path in islice(walk(project, ".py"), _MOST_FILES_READ):
        with suppress(disk.Unreadable):
            found += [path] * bool(_SUPPLIES.search(disk.read_text(path)))
    return found


def likely_pythons(project: Path, open_folder: Path) -> list[Path]:
    """Links are not followed: a virtual environment is found from where its link lies."""
    programs = (environment / name for environment in _environments(project, open_folder) for name in _PYTHONS)
    return list(dict.fromkeys(program for program in programs if os.access(program, os.X_OK)))


def _environments(project: Path, open_folder: Path) -> Iterator[Path]:
    for folder in (project, *project.parents):
        if folder.is_relative_to(open_folder):
            yield from (folder / name for name in (".venv", "venv"))
    active = (Path(os.environ.get(name, "")) for name in ("VIRTUAL_ENV", "CONDA_PREFIX"))
    yield from (environment for environment in active if environment.is_absolute())
