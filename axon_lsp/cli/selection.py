"""Turns a command's PATH arguments into the AXON files to work on, and says what stands in the way."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from axon_lsp.cli.terminal import complain, describe_os_error, named
from axon_lsp.workspace.config import Configs
from axon_lsp.workspace.discovery import absolute_path, find_files
from axon_lsp.workspace.source_file import SUFFIX


class Selection(NamedTuple):
    files: list[Path]
    """Empty if `force_exclude` took them all, which is no fault: that commit must get past its hook."""
    complete: bool
    """False if a path was missing, or a folder could not be listed."""


def select_files(paths: list[Path], *, force_exclude: bool) -> Selection | None:
    """None if the command cannot run. Every reason is on stderr by then."""
    paths = paths or [Path()]
    out_of_reach: list[OSError] = []
    found = find_files(_existing(paths, out_of_reach), SUFFIX, out_of_reach.append)
    for error in out_of_reach:
        complain(describe_os_error(error))
    configs = Configs()
    governing = {file: configs.for_folder(absolute_path(file).parent) for file in found}
    faulty = {config.path: config.complaints for config in governing.values() if config.problems}
    for complaints in faulty.values():
        for complaint in complaints:
            complain(complaint)
    if not found and not out_of_reach:
        complain(f"Found no {SUFFIX} file in {named(paths)}, other than hidden, ignored or excluded ones.")
    if faulty or not found:
        return None
    files = [file for file in found if not (force_exclude and governing[file].excludes(absolute_path(file)))]
    return Selection(files, not out_of_reach)


def _existing(paths: list[Path], errors: list[OSError]) -> Iterator[Path]:
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            errors.append(error)
        else:
            yield path
