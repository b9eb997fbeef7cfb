"""From an import's dotted path to its file: the root that it starts at, and every module that a file reaches."""

import os
from collections.abc import Callable
from pathlib import Path

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.linkage import MAX_MODULES, Linkage
from axon_lsp.language.prose import closest, did_you_mean, quoted
from axon_lsp.workspace.config import Config
from axon_lsp.workspace.discovery import absolute_path
from axon_lsp.workspace.source_file import SUFFIX, SourceFile


def module_file(root: Path, dotted_path: str) -> Path:
    return root / (dotted_path.replace(".", "/") + SUFFIX)


def fixed_modules_root(config: Config) -> Path | None:
    """None if it is left to be guessed."""
    from_environment = os.environ.get("AXON_MODULES_ROOT")
    return config.modules_root or (absolute_path(Path(from_environment)) if from_environment else None)


def guessed_root(file: SourceFile, folders: list[Path], exists: Callable[[Path], bool]) -> Path | None:
    """The nearest folder above the file under which most of its imports are found. An unsaved file tries `folders`."""
    wanted = file.analysis.import_paths()
    best, best_score = None, (-1, -1)
    for folder in file.path.parents if file.path else folders:
        found = [path for dotted in wanted if exists(path := module_file(folder, dotted))]
        # A root under which the file would import itself is a last resort.
        score = (sum(path != file.path for path in found), len(found))
        if score > best_score:
            best, best_score = folder, score
        if score[0] == len(wanted):
            break
    return best


def link(file: SourceFile, load: Callable[[Path], SourceFile | None]) -> Linkage[FileAnalysis]:
    root = file.modules_root
    modules: dict[str, FileAnalysis] = {}
    failures: dict[str, str] = {}
    pending = list(file.analysis.import_paths())
    for dotted in pending:
        if dotted in modules or dotted in failures:
            continue
        module = load(module_file(root, dotted)) if root and len(modules) < MAX_MODULES else None
        if module is None:
            failures[dotted] = _why_missing(root, dotted, len(modules))
        elif module.problem:
            failures[dotted] = f"The module {quoted(dotted)} cannot be read. {module.problem}"
        else:
            modules[dotted] = module.analysis
            pending += module.analysis.import_paths()
    own = frozenset(dotted for dotted, analysis in modules.items() if analysis is file.analysis)
    revisions = tuple(analysis.revision for dotted, analysis in modules.items() if dotted not in own)
    return Linkage(modules, failures, own, revisions)


def _why_missing(root: Path | None, dotted: str, loaded: int) -> str:
    if root is None:
        return f"The module {quoted(dotted)} cannot be found from an unsaved file. Save it, or open a folder."
    if loaded >= MAX_MODULES:
        return f"A program may have at most {MAX_MODULES} modules."
    expected = module_file(root, dotted)
    try:
        siblings = [path.stem for path in expected.parent.iterdir() if path.suffix == SUFFIX]
    except (OSError, ValueError):
        siblings = []
    guess = closest(expected.stem, siblings)
    advice = did_you_mean(
        guess and dotted.removesuffix(expected.stem) + guess, "Create it, or set `modules_root` in `axon-lsp.toml`."
    )
    relative = quoted(expected.relative_to(root).as_posix())
    return f"There is no module {quoted(dotted)}: {relative} is not under {quoted(root.name + '/')}. {advice}"
