"""The names that other files declare, each with the edits that import it."""

from collections import defaultdict
from collections.abc import Iterator

from axon_lsp.analysis.editing.importing import import_edits
from axon_lsp.analysis.editing.site import Site
from axon_lsp.ide.completion.names import declared_offer, fitting, visible_names
from axon_lsp.ide.completion.offers import Offer, Request
from axon_lsp.ide.fixes.other_files import OtherFiles
from axon_lsp.workspace.source_file import SourceFile

_MOST_HOMES = 3
"""Of a name that many files declare, the nearest."""


def global_names(kinds: tuple[str, ...], request: Request) -> Iterator[Offer]:
    yield from visible_names(kinds, request)
    if request.looks_in_other_files:
        yield from _importable(kinds, request)


def _importable(kinds: tuple[str, ...], request: Request) -> Iterator[Offer]:
    file, others = request.file, OtherFiles(request.workspace, request.file)
    index = file.analysis.index
    others.read_neighbours()
    homes: dict[str, list[SourceFile]] = defaultdict(list)
    for other in request.workspace.files_read():
        for kind in kinds if other is not file else ():
            for name in other.analysis.index.names(kind):
                homes[name].append(other)
    site = Site(others, file.analysis, request.cursor.segment)
    for name in fitting(sorted(n for n in homes if not (index.declaration(n) or index.imported(n))), request):
        for module, other in others.nearest(homes[name], _MOST_HOMES):
            declared = other.analysis.index.declaration(name)
            if declared and declared.kind in kinds and not (declared.nested or declared.implied):
                detail = f"{declared.kind}, to import from {module}"
                yield declared_offer(declared)._replace(
                    detail=detail, note=module, imports=tuple(import_edits(site, module, name))
                )
