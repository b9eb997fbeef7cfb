"""Imports a name that another file declares."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Severity
from axon_lsp.ide.fixes.site import Site
from axon_lsp.ide.fixes.surgery import add_after, line_end_after, start_with_comments
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tokens import is_name
from axon_lsp.syntax.tree import Edit, Fix
from axon_lsp.workspace.rewrite import edited
from axon_lsp.workspace.source_file import SUFFIX, SourceFile

_MOST_MODULES_TRIED = 5


def add_import(site: Site) -> Iterator[Fix]:
    if (reference := site.reference) is None or site.file.analysis.resolve(reference.node.text):
        return
    name, kinds = reference.node.text, reference.target.kinds
    if home := site.file.analysis.linkage.homes.get(name):
        modules = [home[0]] if home[1] in kinds else []
    else:
        modules = list(islice(_modules_declaring(site, name, kinds), _MOST_MODULES_TRIED))
    for module in modules:
        edits = _import(site, module, name)
        if not _adds_an_error(site, edits):
            yield Fix(f"Import {quoted(name)} from {quoted(module)}", tuple(edits))


def with_its_uses(site: Site, fix: Fix) -> Fix:
    """The uses of a misspelt import resolve to it, and would be left undefined if it alone were mended."""
    imported = site.innermost("imported")
    if imported is None or site.diagnostic.finding.code != "undefined-name":
        return fix
    uses = (
        Edit(*site.span(reference.node, facts.segment), fix.edits[0].text)
        for facts in site.file.analysis.facts.values()
        for reference in facts.references
        if reference.node.text == imported.text == facts.segment.text[reference.node.start : reference.node.end]
    )
    return Fix(fix.title, tuple(sorted({*fix.edits, *uses})))


def _modules_declaring(site: Site, name: str, kinds: tuple[str, ...]) -> Iterator[str]:
    root = site.file.modules_root
    if root is None:
        return
    # With no folder open, nothing has read the files beside this one.
    with suppress(OSError):
        for path in root.glob(f"*{SUFFIX}") if not any(map(root.is_relative_to, site.workspace.folders)) else ():
            site.workspace.file(path)
    found = []
    for file in site.workspace.known_files():
        declared = file.analysis.index.declaration(name)
        if declared and declared.kind in kinds and not (declared.nested or declared.implied) and file.path:
            # The root is guessed from a file's imports, so the first one may settle it on any folder above.
            base = next((folder for folder in (root, *root.parents) if file.path.is_relative_to(folder)), None)
            if base and (dotted := _dotted(file.path.relative_to(base))):
                found.append((-len(base.parts), dotted))
    yield from (dotted for _, dotted in sorted(found))


def _dotted(path: Path) -> str | None:
    parts = path.with_suffix("").parts
    return ".".join(parts) if all(map(is_name, parts)) else None


def _import(site: Site, module: str, name: str) -> list[Edit]:
    statements = [(s, found.node) for s, found in site.file.analysis.index.subjects("import") if not s.faults]
    for segment, statement in statements:
        if statement.items and not statement.child("scoped") and statement.all("module_path")[0].text == module:
            return add_after(site, site.span(statement.items[-1], segment), [name], ",")
    line, newline = f"import {module}.{{{name}}}", site.style.newline
    for segment, statement in reversed(statements):
        if line_end_after(site.text, (span := site.span(statement, segment)).end) is not None:
            return add_after(site, span, [line])
    first = site.file.document.segments[0]
    start = start_with_comments(site, first, first.node.start)
    return [Edit(start, start, line + newline * 2)]


def _adds_an_error(site: Site, edits: list[Edit]) -> bool:
    """An import links the whole module in, so it can bring a cycle or a clash of names, or not resolve at all."""
    trial = site.workspace.refresh(SourceFile(site.file.path, FileAnalysis(edited(site.text, edits))))
    leads_back = site.file.analysis in trial.analysis.linkage.modules.values()
    return leads_back or bool(_errors(trial) - _errors(site.file))


def _errors(file: SourceFile) -> Counter[tuple[str, str]]:
    return Counter(
        (finding.code, segment.text[finding.start : finding.end])
        for segment, findings in file.analysis.findings().items()
        for finding in findings
        if finding.severity is Severity.ERROR
    )
