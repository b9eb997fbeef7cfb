"""Finds the imports of anchors that have an error."""

from collections.abc import Callable, Iterator

from axon_lsp.analysis.facts import Declared
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Finding, Severity
from axon_lsp.analysis.outer_codes import BROKEN_IMPORT
from axon_lsp.language.prose import quoted
from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.source_file import BrokenImport, Link, SourceFile


def errors_in(analysis: FileAnalysis, declared: Declared) -> list[Finding]:
    """As the checks made them, whatever the settings and the ignore comments say."""
    node, findings = declared.node, analysis.findings().get(declared.segment, ())
    return [found for found in findings if found.severity is Severity.ERROR and node.start <= found.start <= node.end]


def broken_imports(file: SourceFile, linked: Callable[[FileAnalysis], SourceFile]) -> Iterator[BrokenImport]:
    """`linked` gives a module's file, with its own imports up to date. An error silenced there is not passed on."""
    analysis, modules = file.analysis, {}
    for imported in filter(None, map(analysis.index.imported, analysis.index.imported_names())):
        home, declared = analysis.resolve(imported.name) or (analysis, None)
        if home is analysis or declared is None or declared.kind != "anchor" or declared.nested:
            continue
        if home not in modules:
            modules[home] = linked(home)
        module, errors = modules[home], errors_in(home, declared)
        shown = (d for d in diagnostics(module) if d.severity is Severity.ERROR) if errors else ()
        error = next((d for d in shown if any(d.finding is each for each in errors)), None)
        if error and module.path:
            link = Link(module.path, module.document.lines.position(error.start)[0], "The error")
            fault = f"The anchor {quoted(imported.name)} has an error in {quoted(imported.module)}"
            finding = BROKEN_IMPORT.at(imported.node, f"{fault}: {error.finding.message}")
            yield BrokenImport(imported.segment, finding, link)
