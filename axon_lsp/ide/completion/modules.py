"""The parts of an import: the folders and files of its path, and the names that the module declares."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from axon_lsp.ide.completion.names import declared_offer, fitting
from axon_lsp.ide.completion.offers import Offer, Request
from axon_lsp.syntax.prediction import Expected
from axon_lsp.syntax.tokens import is_name
from axon_lsp.workspace.modules import module_file
from axon_lsp.workspace.source_file import SUFFIX


def path_parts(expected: Expected, request: Request) -> Iterator[Offer]:
    parts = _written_path(expected, request)
    offers: dict[str, Offer] = {}
    for root in _roots(request) if parts is not None else ():
        with suppress(OSError), os.scandir(root.joinpath(*parts or ())) as entries:
            for entry in entries:
                stem = entry.name.removesuffix(SUFFIX)
                if stem != entry.name and is_name(stem) and Path(entry.path) != request.file.path:
                    offers[stem] = Offer(stem, "module", entry.name)
                elif is_name(entry.name) and entry.is_dir():
                    offers.setdefault(stem, Offer(stem, "folder"))
    yield from (offers[name] for name in fitting(sorted(offers), request))


def exported_names(expected: Expected, request: Request) -> Iterator[Offer]:
    parts = _written_path(expected, request)
    files = (request.workspace.file(module_file(root, ".".join(parts))) for root in _roots(request) if parts)
    if module := next(filter(None, files), None):
        index = module.analysis.index
        for name in fitting(index.names(), request):
            if (declared := index.declaration(name)) and not declared.nested and not declared.implied:
                yield declared_offer(declared)


def _written_path(expected: Expected, request: Request) -> list[str] | None:
    """None for an `@scope` import, which is not on the disk."""
    statement = expected.innermost("import")
    assert statement
    tokens = list(takewhile(lambda token: token.text != "{", request.cursor.before[statement.first + 1 :]))
    return None if tokens and tokens[0].text == "@" else [token.text for token in tokens if token.kind == "ID"]


def _roots(request: Request) -> list[Path]:
    """Unless one is set, the root is whichever folder above the file makes its imports resolve."""
    file = request.file
    roots = [file.modules_root] if file.modules_root else []
    top = request.workspace.folder_of(file)
    if file.path and top and not file.config.modules_root and not os.environ.get("AXON_MODULES_ROOT"):
        roots += [folder for folder in file.path.parents if folder.is_relative_to(top)]
    return list(dict.fromkeys(roots))
