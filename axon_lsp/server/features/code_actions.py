"""Quick fixes and `source.fixAll`. Their edits are inline, so no client has to resolve them."""

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from axon_lsp.ide.fix_all import fix_all
from axon_lsp.ide.fixes.quick_fixes import quick_fixes
from axon_lsp.server.diagnostics import Json, to_json
from axon_lsp.server.session import Session
from axon_lsp.server.view import View
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.diagnostics import diagnostics

_QUICK_FIX = lsp.CodeActionKind.QuickFix.value
_FIX_ALL = lsp.CodeActionKind.SourceFixAll.value
_MOST_DIAGNOSTICS = 30
"""A selection may hold a thousand, and no menu is read that far."""


def code_actions(session: Session, params: lsp.CodeActionParams) -> list[Json] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    only = params.context.only
    actions = list(_quick_fixes(session, view, params.range)) if _is_wanted(_QUICK_FIX, only) else []
    # Editors ask at each move of the cursor, and then show no action on the whole file.
    is_automatic = not only and params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic
    if _is_wanted(_FIX_ALL, only) and not is_automatic and (edits := fix_all(session.workspace, view.file)):
        actions.append(_action("Apply all fixes that keep the meaning", _FIX_ALL, view, edits))
    return actions


def _is_wanted(kind: str, only: Iterable[str] | None) -> bool:
    """Kinds form a tree: `source` takes in `source.fixAll`."""
    return not only or any(not asked or kind == asked or kind.startswith(asked + ".") for asked in only)


def _quick_fixes(session: Session, view: View, where: lsp.Range) -> Iterator[Json]:
    start, end = view.span(where)
    found = diagnostics(view.file)
    touched = [diagnostic for diagnostic in found if diagnostic.start <= end and start <= diagnostic.end]
    if not touched:
        # In a terminal editor the cursor is often on the right line, but not on the mark.
        start, end = view.lines.line_span(where.start.line)
        touched = [diagnostic for diagnostic in found if start <= diagnostic.start <= end]
    offered = set()
    for diagnostic in touched[:_MOST_DIAGNOSTICS]:
        fixes = quick_fixes(session.workspace, view.file, diagnostic)
        for fix in fixes:
            if fix.edits not in offered:
                offered.add(fix.edits)
                is_preferred = fix is fixes[0] and (len(fixes) == 1 or diagnostic.fix is not None)
                about = {"diagnostics": [to_json(view, diagnostic)], "isPreferred": is_preferred}
                yield _action(fix.title, _QUICK_FIX, view, fix.edits) | about


def _action(title: str, kind: str, view: View, edits: Iterable[Edit]) -> Json:
    in_order = sorted(edits, key=lambda edit: (edit.start, edit.end))
    changes = [{"range": view.json_range(edit.start, edit.end), "newText": edit.text} for edit in in_order]
    return {"title": title, "kind": kind, "edit": {"changes": {view.uri: changes}}}
