"""What must change with files or folders that are about to be renamed or moved, for all to work as before."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from axon_lsp.ide.dry_run.case_mistakes import evidence_paths
from axon_lsp.ide.rename import CaseFileEdits
from axon_lsp.language.prose import quoted
from axon_lsp.language.toml_text import TomlText
from axon_lsp.syntax.tokens import is_name
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace import disk
from axon_lsp.workspace.config import FILE_NAME
from axon_lsp.workspace.modules import fixed_modules_root, module_file
from axon_lsp.workspace.source_file import SUFFIX, SourceFile, cases_of
from axon_lsp.workspace.workspace import Workspace


@dataclass
class Following:
    """The edits are to the files where they are now."""

    sources: dict[SourceFile, list[Edit]] = field(default_factory=dict)
    tomls: list[CaseFileEdits] = field(default_factory=list)
    moves: dict[Path, Path] = field(default_factory=dict)
    """Of the case files that go with their programs."""
    warnings: list[str] = field(default_factory=list)
    """What cannot follow."""


class _Moves(dict[Path, Path]):
    def __call__(self, path: Path) -> Path:
        """Where a path will be."""
        old = next((each for each in (path, *path.parents) if each in self), None)
        return self[old] / path.relative_to(old) if old else path


def following(workspace: Workspace, given: Mapping[Path, Path], tomls: Iterable[Path], *, can_move: bool) -> Following:
    """`tomls` are the case files and settings of the folder. Every program must have been read."""
    moved, found = _Moves(given), Following()
    _take_case_files_along(moved, found, can_move)
    moved.update(found.moves)
    importers = [workspace.refresh(file) for file in workspace.known_files() if file.analysis.import_paths()]
    for file, root in _new_roots(workspace, importers, moved).items():
        if edits := list(_import_edits(file, root, moved, found.warnings)):
            found.sources[file] = edits
    for path in dict.fromkeys((*tomls, *found.moves)):
        try:
            text = workspace.read_text(path) or ""
        except disk.Unreadable:
            continue
        if edits := list(_path_edits(path, text, moved)):
            found.tomls.append(CaseFileEdits(path, text, edits))
    found.warnings = list(dict.fromkeys(found.warnings))
    return found


def _take_case_files_along(moved: _Moves, found: Following, can_move: bool) -> None:
    for old, new in moved.items():
        if not (old.suffix == new.suffix == SUFFIX and not old.is_dir()):
            continue
        cases, wanted = cases_of(old), cases_of(new)
        if cases in moved or disk.stamp(cases) is None:
            continue
        # Where names ignore letter case, a file that is only respelt is in its own way.
        if wanted in moved.values() or (os.path.lexists(wanted) and disk.stamp(wanted) != disk.stamp(cases)):
            found.warnings.append(f"{quoted(cases.name)} stays where it is, because {quoted(wanted.name)} exists.")
        elif can_move:
            found.moves[cases] = wanted
        else:
            found.warnings.append(
                f"Move {quoted(cases.name)} too: it must be {quoted(wanted.name)}, beside its program."
            )


def _new_roots(workspace: Workspace, importers: list[SourceFile], moved: _Moves) -> dict[SourceFile, Path]:
    """The folder from which each file will find its modules.

    One that is not set is guessed from the imports, so it can rise to take in a module that leaves it. One root serves
    a whole program, so the modules that shared it with their importer go on sharing it.
    """
    roots, guessed = {}, set()
    for file in importers:
        if file.modules_root is None:
            continue
        place = moved(file.path).parent if file.path else moved(file.modules_root)
        # Settings that move are not yet where they will be looked for.
        has_own_settings = file.config.path and moved(file.config.path) != file.config.path
        if fixed := fixed_modules_root(file.config if has_own_settings else workspace.configs.for_folder(place)):
            roots[file] = moved(fixed)
            continue
        is_beside = file.path is not None and file.modules_root == file.path.parent
        modules = (moved(path).parent for path in _imported(file).values())
        roots[file] = _shared_folder(place if is_beside else moved(file.modules_root), place, *modules)
        guessed.add(file)
    reached = (
        (file, workspace.file_of(module)) for file in guessed for module in file.analysis.linkage.others.values()
    )
    pairs = [
        (file, module) for file, module in reached if module in guessed and module.modules_root == file.modules_root
    ]
    while apart := [(file, module) for file, module in pairs if roots[file] != roots[module]]:
        for file, module in apart:
            roots[file] = roots[module] = _shared_folder(roots[file], roots[module])
    return roots


def _imported(file: SourceFile) -> dict[str, Path]:
    """The modules that it names and that are there, by dotted path."""
    root, modules = file.modules_root, file.analysis.linkage.modules
    return {dotted: module_file(root, dotted) for dotted in file.analysis.import_paths() if root and dotted in modules}


def _shared_folder(first: Path, *others: Path) -> Path:
    """The first itself if they share none, as on two drives."""
    holders = (each for each in (first, *first.parents) if all(other.is_relative_to(each) for other in others))
    return next(holders, first)


def _import_edits(file: SourceFile, root: Path, moved: _Moves, warnings: list[str]) -> Iterator[Edit]:
    imported = _imported(file)
    for segment, statement in file.analysis.index.subjects("import"):
        written = statement.node.child("module_path")
        if written is None or written.text not in imported or statement.node.child("scoped"):
            continue
        path = moved(imported[written.text])
        if path == module_file(root, written.text):
            continue
        if obstacle := _why_not_a_module(path, root):
            warnings.append(f"The imports of {quoted(written.text)} cannot follow it: {obstacle}")
        else:
            origin = file.document.start_of(segment)
            yield Edit(
                origin + written.start, origin + written.end, ".".join(path.relative_to(root).with_suffix("").parts)
            )


def _why_not_a_module(path: Path, root: Path) -> str | None:
    if path.suffix != SUFFIX:
        return f"a module's name ends in `{SUFFIX}`."
    if not path.is_relative_to(root):
        return f"it leaves the modules' root, {quoted(root.name + '/')}."
    unfit = next((part for part in path.relative_to(root).with_suffix("").parts if not is_name(part)), None)
    return unfit and f"{quoted(unfit)} cannot be written in an import. Use letters, digits and `_`, and no keyword."


def _path_edits(holder: Path, text: str, moved: _Moves) -> Iterator[Edit]:
    """A case's `evidence` and the setting `modules_root` are paths from the file that holds them."""
    toml = TomlText(text)
    for string in toml.strings("modules_root") if holder.name == FILE_NAME else evidence_paths(toml):
        target, folder = moved(_joined(holder.parent, string.value)), moved(holder).parent
        if target != _joined(folder, string.value):
            is_near = not Path(string.value).is_absolute() and target.anchor == folder.anchor
            path = Path(os.path.relpath(target, folder)) if is_near else target
            yield Edit(string.start, string.end, json.dumps(path.as_posix(), ensure_ascii=False))


def _joined(folder: Path, written: str) -> Path:
    return Path(os.path.normpath(folder / written))
