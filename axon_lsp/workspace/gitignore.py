"""A `.gitignore` as git reads it during a walk: a pattern decides on an entry itself, never on what lies below it.

pathspec lets a pattern that matches a folder decide for the files in it too, so it only matches single names here.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pathspec import GitIgnoreSpec

_Name = Callable[[str], object] | None
"""Tests one name. None is `**`, which stands for any number of them."""


class _Pattern(NamedTuple):
    names: tuple[_Name, ...]
    only_folders: bool
    ignores: bool


class GitIgnore:
    def __init__(self, text: str) -> None:
        lines = (line.removesuffix("\r") for line in text.removeprefix("\ufeff").split("\n"))
        self._last_first = [pattern for line in lines if (pattern := _parsed(line))][::-1]

    def verdict(self, parts: Sequence[str], is_folder: bool) -> bool | None:
        """Whether the entry at this path from the file's folder is ignored. None if no pattern speaks of it."""
        for pattern in self._last_first:
            if (is_folder or not pattern.only_folders) and _matches(pattern.names, parts):
                return pattern.ignores
        return None


def _parsed(line: str) -> _Pattern | None:
    kept = line.rstrip(" ")
    is_space_escaped = kept != line and (len(kept) - len(kept.rstrip("\\"))) % 2 == 1
    glob = (kept + " " * is_space_escaped).removeprefix("!")
    if line.startswith("#") or not glob.strip("/"):
        return None
    is_anchored = "/" in glob.removesuffix("/")
    globs = glob.removesuffix("/").removeprefix("/").split("/")
    if not is_anchored:
        globs.insert(0, "**")
    if _is_any_depth(globs[-1]):
        # At the end it stands for at least one name.
        globs.append("*")
    try:
        names = tuple(None if _is_any_depth(part) else _name_test(part) for part in globs)
    except (ValueError, re.error):
        # Git passes over a line that is no pattern, and heeds the rest.
        return None
    return _Pattern(names, glob.endswith("/"), not line.startswith("!"))


def _is_any_depth(glob: str) -> bool:
    return len(glob) > 1 and not glob.strip("*")


def _name_test(glob: str) -> Callable[[str], object]:
    if not any(mark in glob for mark in "*?[\\"):
        return glob.__eq__
    [pattern] = GitIgnoreSpec.from_lines([f"/{glob}"]).patterns
    test: Callable[[str], object] = pattern.match_file
    return test


def _matches(names: tuple[_Name, ...], parts: Sequence[str]) -> bool:
    if names[-1] is None or not names[-1](parts[-1]):
        return False
    reached = {0}
    for name in names[:-1]:
        if name is None:
            reached = set(range(min(reached, default=len(parts)), len(parts)))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and name(parts[at])}
    return len(parts) - 1 in reached
