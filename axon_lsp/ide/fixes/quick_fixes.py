"""Every fix on offer for a diagnostic: the one that it carries, and those that stand beside its check."""

from axon_lsp.analysis.editing.importing import with_its_uses
from axon_lsp.analysis.editing.rebalancing import Trial
from axon_lsp.analysis.editing.site import Site, WideFix
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.registry import codes
from axon_lsp.ide.fix_all import fix_all
from axon_lsp.ide.fixes.attached import attached_fix
from axon_lsp.ide.fixes.other_files import OtherFiles
from axon_lsp.syntax.tree import Edit, Fix
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.rewrite import difference, edited
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_FLOW_OPENER = "flow F() { "


def quick_fixes(workspace: Workspace, file: SourceFile, diagnostic: Diagnostic) -> list[Fix]:
    """The likeliest first, at absolute offsets. `file` must be refreshed."""
    segment, code = file.document.segment_at(diagnostic.start), diagnostic.finding.code
    site = Site(OtherFiles(workspace, file), file.analysis, segment, diagnostic.start - file.document.start_of(segment))
    attached = attached_fix(diagnostic, file.text)
    if attached and code != "syntax" and not segment.faults:
        attached = _still_parsing(workspace, site, attached)
    if attached and code == "undefined-name":
        attached = with_its_uses(site, attached)
    computed = [fix for fixer in codes()[code].fixers for fix in fixer(site)]
    if attached and computed and code == "syntax":
        # What was found by trial is known to parse, and the fault's own fix is a guess.
        return [*computed, attached] if Trial(site).mends(attached) else computed
    return [attached, *computed] if attached else computed


def edits_elsewhere(workspace: Workspace, fix: Fix) -> list[tuple[SourceFile, tuple[Edit, ...]]]:
    elsewhere = fix.elsewhere if isinstance(fix, WideFix) else ()
    return [(workspace.file_of(module), edits) for module, edits in elsewhere if isinstance(module, FileAnalysis)]


def _still_parsing(workspace: Workspace, site: Site, fix: Fix) -> Fix | None:
    """Any value parses after a misspelt key, but not after the right one: `rejects: pii_exposed` needs brackets too."""
    origin, before = site.module.document.start_of(site.segment), site.segment.text
    pieces = (piece.node for stretch in site.segment.stretches for piece in stretch)
    if near := next((node for node in pieces if node.start <= site.offset < node.end), None):
        # In a long flow, the one statement is tried.
        origin += near.start - len(_FLOW_OPENER)
        before = f"{_FLOW_OPENER}{before[near.start : near.end]} }}"
    trial = SourceFile(None, FileAnalysis(edited(before, fix.moved(-origin).edits)))
    if not trial.analysis.broken:
        return fix
    trial.analysis.set_text(edited(trial.text, fix_all(workspace, trial)))
    return None if trial.analysis.broken else Fix(fix.title, (difference(before, trial.text, origin),))
