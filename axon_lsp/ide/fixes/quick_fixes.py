"""Every fix on offer for a diagnostic."""

from collections.abc import Callable, Iterable

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.ide.fix_all import fix_all
from axon_lsp.ide.fixes.anchor_fields import add_require, move_value
from axon_lsp.ide.fixes.attached import attached_fix
from axon_lsp.ide.fixes.binding import bind_unused_anchor
from axon_lsp.ide.fixes.create import create_declaration
from axon_lsp.ide.fixes.hoist import hoist_anchor
from axon_lsp.ide.fixes.imports import add_import, with_its_uses
from axon_lsp.ide.fixes.reorder import strict_anchors_first
from axon_lsp.ide.fixes.repeats import merge_or_remove
from axon_lsp.ide.fixes.site import Site
from axon_lsp.syntax.tree import Edit, Fix
from axon_lsp.workspace.diagnostics import Diagnostic
from axon_lsp.workspace.rewrite import difference, edited
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_BY_CODE: dict[str, tuple[Callable[[Site], Iterable[Fix]], ...]] = {
    "duplicate-field": (merge_or_remove,),
    "masked-anchor": (strict_anchors_first,),
    "missing-field": (add_require,),
    "nested-anchor": (hoist_anchor,),
    "undefined-name": (add_import, create_declaration),
    "unknown-catalog-value": (move_value,),
    "unused-anchor": (bind_unused_anchor,),
}


def quick_fixes(workspace: Workspace, file: SourceFile, diagnostic: Diagnostic) -> list[Fix]:
    """The likeliest first, at absolute offsets. `file` must be refreshed."""
    site = Site(workspace, file, diagnostic)
    attached = attached_fix(diagnostic, file.text)
    attached = attached and _still_parsing(site, attached)
    computed = [fix for offer in _BY_CODE.get(diagnostic.finding.code, ()) for fix in offer(site)]
    return [with_its_uses(site, attached), *computed] if attached else computed


def _still_parsing(site: Site, fix: Fix) -> Fix | None:
    """Any value parses after a misspelt key, but not after the right one: `rejects: pii_exposed` needs brackets too."""
    if site.diagnostic.finding.code == "syntax" or site.segment.faults:
        return fix
    origin, before = site.diagnostic.origin, site.segment.text
    local = (Edit(start - origin, end - origin, text) for start, end, text in fix.edits)
    trial = SourceFile(None, FileAnalysis(edited(before, local)))
    if not trial.analysis.broken:
        return fix
    trial.analysis.set_text(edited(trial.text, fix_all(site.workspace, trial)))
    return None if trial.analysis.broken else Fix(fix.title, (difference(before, trial.text, origin),))
