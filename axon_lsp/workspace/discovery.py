"""Finds files under folders, passing over those that are hidden, ignored by git, or excluded."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from axon_lsp.workspace import disk
from axon_lsp.workspace.config import NO_CONFIG, Configs
from axon_lsp.workspace.gitignore import GitIgnore

_NEVER_WALKED = frozenset({"node_modules", "__pycache__", "site-packages"})

_Ignores = list[tuple[int, GitIgnore]]
"""Each with the depth of its folder."""


def find_files(paths: Iterable[Path], suffix: str, on_error: Callable[[OSError], None] | None = None) -> list[Path]:
    """A path that is not a folder is taken as it is, so that naming a file always checks it."""
    found: dict[str, Path] = {}
    for path in paths:
        for file in walk(path, suffix, on_error) if path.is_dir() else (path,):
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def walk(top: Path, suffix: str, on_error: Callable[[OSError], None] | None = None) -> Iterator[Path]:
    """In order of name, with each path starting as `top` does. `on_error` hears of folders that cannot be listed."""
    configs = Configs()
    absolute = absolute_path(top)
    # Whoever names an excluded folder wants what is in it.
    overruled = configs.for_folder(absolute)
    if not overruled.excludes(absolute, is_folder=True):
        overruled = NO_CONFIG
    pending = [(top, absolute, _ignores_above(absolute))]
    while pending:
        shown, folder, inherited = pending.pop()
        config = configs.for_folder(folder)
        try:
            entries = sorted(os.scandir(shown), key=lambda entry: entry.name)
        except OSError as error:
            if on_error:
                on_error(error)
            continue
        # A repository within another heeds none of the outer one's rules.
        is_repository = any(entry.name == ".git" for entry in entries)
        ignores = ([] if is_repository else inherited) + _ignores_in(folder)
        below = []
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            wanted = entry.name not in _NEVER_WALKED if is_folder else entry.name.endswith(suffix)
            if not wanted or entry.name.startswith("."):
                continue
            path = folder / entry.name
            is_excluded = config.path != overruled.path and config.excludes(path, is_folder=is_folder)
            if is_excluded or _is_ignored(path, is_folder, ignores):
                continue
            if is_folder:
                below.append((shown / entry.name, path, ignores))
            else:
                yield shown / entry.name
        pending += reversed(below)


def absolute_path(path: Path) -> Path:
    """Without `..`, but with symbolic links left as the user knows them."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _ignores_in(folder: Path) -> _Ignores:
    try:
        return [(len(folder.parts), GitIgnore(disk.read_text(folder / ".gitignore")))]
    except disk.Unreadable:
        return []


def _ignores_above(folder: Path) -> _Ignores:
    chain = [folder, *folder.parents]
    repository = next((at for at, above in enumerate(chain) if disk.stamp(above / ".git")), 0)
    ignores = [ignore for above in reversed(chain[1 : repository + 1]) for ignore in _ignores_in(above)]
    # Whoever names an ignored folder wants what is in it.
    return [] if _is_ignored(folder, True, ignores) else ignores


def _is_ignored(path: Path, is_folder: bool, ignores: _Ignores) -> bool:
    for depth, ignore in reversed(ignores):
        if (verdict := ignore.verdict(path.parts[depth:], is_folder)) is not None:
            return verdict
    return False
