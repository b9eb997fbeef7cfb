"""Loads a program as it stood at a git revision. Git is only asked for objects, so no filter or hook runs."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from axon_lsp.language.prose import quoted
from axon_lsp.runtime.lowering import lower
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.workspace.config import FILE_NAME
from axon_lsp.workspace.discovery import absolute_path
from axon_lsp.workspace.source_file import SUFFIX
from axon_lsp.workspace.workspace import Workspace

_LINK, _SUBMODULE = "120000", "160000"
_ROOT_VARIABLE = "AXON_MODULES_ROOT"


def program_at(path: Path, revision: str) -> LoweredProgram:
    path = absolute_path(path).parent.resolve() / path.name
    found = _git(path.parent, "rev-parse", "--show-toplevel", refusal=f"{path.name} is not in a git repository.")
    root = Path(os.fsdecode(found).rstrip("\r\n")).resolve()
    unknown = f"git knows no revision {quoted(revision)}. In a shallow clone, fetch it first."
    commit = _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}", refusal=unknown)
    with TemporaryDirectory(prefix="axon-lsp-") as temporary:
        # The copy lies as deep as the repository does, so that settings from above it still apply.
        top = Path(temporary).resolve()
        copy = top / root.relative_to(root.anchor)
        copy.mkdir(parents=True, exist_ok=True)
        for real, copied in zip(root.parents, copy.parents, strict=False):
            if (real / FILE_NAME).is_file():
                (copied / FILE_NAME).write_bytes((real / FILE_NAME).read_bytes())
        for link, target in list(_copy_tree(root, commit.decode().strip(), copy)):
            # Made last, and never beneath another, so that nothing is written through a link.
            if link.parent.resolve() == link.parent and not os.path.lexists(link):
                link.symlink_to(target)
        try:
            return _load(copy / path.relative_to(root), root, copy)
        except Refusal as refusal:
            raise Refusal(f"At {revision}: {str(refusal).replace(str(copy) + os.sep, '')}") from None


def _load(path: Path, root: Path, copy: Path) -> LoweredProgram:
    workspace = Workspace()
    file = workspace.file(path)
    if file is None:
        raise Refusal(f"there is no {path}.")
    with _modules_root_moved(root, copy):
        program = lower(workspace, file)
    for read in (each.path.resolve() for each in workspace.files_read() if each.path):
        if read.is_relative_to(root) and not read.is_relative_to(copy):
            raise Refusal(f"an absolute path leads back to {read} in the work tree. Make it a relative one.")
    return program


@contextmanager
def _modules_root_moved(root: Path, copy: Path) -> Iterator[None]:
    given = os.environ.get(_ROOT_VARIABLE)
    if given and Path(given).resolve().is_relative_to(root):
        os.environ[_ROOT_VARIABLE] = str(copy / Path(given).resolve().relative_to(root))
    try:
        yield
    finally:
        if given:
            os.environ[_ROOT_VARIABLE] = given


def _copy_tree(repository: Path, commit: str, copy: Path) -> Iterator[tuple[Path, str]]:
    """Writes the programs and the settings, and yields the symbolic links, for the caller to make."""
    listing = _git(repository, "ls-tree", "-r", "-z", "--full-tree", commit, refusal=f"{repository} lacks {commit}.")
    wanted = []
    for entry in filter(None, os.fsdecode(listing).split("\0")):
        details, name = entry.split("\t", 1)
        mode, _, digest = details.split()
        if not absolute_path(copy / name).is_relative_to(copy):
            continue
        if mode == _SUBMODULE:
            if (repository / name / ".git").exists():
                yield from _copy_tree(repository / name, digest, copy / name)
        elif mode == _LINK or name.endswith(SUFFIX) or Path(name).name == FILE_NAME:
            wanted.append((mode, digest, absolute_path(copy / name)))
    asked = "".join(f"{digest}\n" for _, digest, _ in wanted).encode()
    blobs = BytesIO(_git(repository, "cat-file", "--batch", given=asked, refusal="git could not read that revision."))
    for mode, _, target in wanted:
        *_, size = blobs.readline().split()
        if not size.isdigit():
            raise Refusal(f"--against: this clone lacks the content of {target.name} at that revision. Fetch it.")
        content = blobs.read(int(size) + 1)[:-1]
        target.parent.mkdir(parents=True, exist_ok=True)
        if mode == _LINK:
            yield target, os.fsdecode(content)
        else:
            target.write_bytes(content)


def _git(folder: Path, *words: str, given: bytes = b"", refusal: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", str(folder), *words], input=given, capture_output=True, check=False)
    except FileNotFoundError:
        raise Refusal("--against needs git, which is not on the PATH.") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().splitlines()
        is_expected = not said or "Needed a single" in said[0] or "not a git repository" in said[0]
        raise Refusal(f"--against: {refusal if is_expected else f'git says: {said[0]}'}")
    return done.stdout
