"""Quick fixes and `source.fixAll`. Their edits are inline, so no client has to resolve them."""

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from axon_lsp.ide.fix_all import fix_all
from axon_lsp.ide.fixes.quick_fixes import edits_elsewhere, quick_fixes
from axon_lsp.server.capabilities import APPLY_FIX
from axon_lsp.server.diagnostics import Json, to_json
from axon_lsp.server.methods import Method, refusal
from axon_lsp.server.session import Session
from axon_lsp.server.view import View
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.diagnostics import Diagnostic, diagnostics

_QUICK_FIX = lsp.CodeActionKind.QuickFix.value
_FIX_ALL = lsp.CodeActionKind.SourceFixAll.value
_MOST_DIAGNOSTICS = 30
"""A selection may hold a thousand, and no menu is read that far."""
_ONCE_INDEXED = Method("code_actions", "from_files_read", needs_every_file=True)


def code_actions(session: Session, params: lsp.CodeActionParams) -> object:
    """A missing name may be in any file. Someone who asks for fixes waits for them all; a moving cursor does not.

    The `run` that a nested anchor must be bound to may be in any file too, and that fix is wrong without it.
    """
    if _is_wanted(_QUICK_FIX, params.context.only) and (view := session.view(params.text_document.uri)):
        marked = {found.finding.code for found in _diagnostics_at(view, params.range)}
        if "nested-anchor" in marked or ("undefined-name" in marked and not _is_automatic(params)):
            return _ONCE_INDEXED.call(session, params)
    return from_files_read(session, params)


def from_files_read(session: Session, params: lsp.CodeActionParams) -> list[Json] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    only = params.context.only
    actions = list(_quick_fixes(session, view, params.range)) if _is_wanted(_QUICK_FIX, only) else []
    # The light bulb shows no action on the whole file.
    wants_fix_all = _is_wanted(_FIX_ALL, only) and (only or not _is_automatic(params))
    if wants_fix_all and (edits := fix_all(session.workspace, view.file)):
        actions.append(_action("Apply all fixes that keep the meaning", _FIX_ALL, [(view, edits)]))
    if session.client.takes_actions:
        return actions
    return [_as_command(view, action) for action in actions] if session.client.applies_edits else []


def _as_command(view: View, action: Json) -> Json:
    """For a client that takes no edit in an action: it is asked to make the edit once the command is run."""
    argument = {
        "uri": view.uri,
        "revision": view.file.analysis.revision,
        "title": action["title"],
        "edit": action["edit"],
    }
    return {"title": action["title"], "command": APPLY_FIX, "arguments": [argument]}


async def apply_fix(session: Session, view: View, argument: Json) -> None:
    if argument.get("revision") != view.file.analysis.revision:
        raise refusal("The file has changed since this fix was offered. Ask for it again.")
    if not await session.client.apply_edit(str(argument.get("title")), argument["edit"]):
        raise refusal("The editor would not make the change.")


def _is_automatic(params: lsp.CodeActionParams) -> bool:
    return params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic


def _is_wanted(kind: str, only: Iterable[str] | None) -> bool:
    """Kinds form a tree: `source` takes in `source.fixAll`."""
    return not only or any(not asked or kind == asked or kind.startswith(asked + ".") for asked in only)


def _diagnostics_at(view: View, where: lsp.Range) -> list[Diagnostic]:
    start, end = view.span(where)
    found = diagnostics(view.file)
    touched = [diagnostic for diagnostic in found if diagnostic.start <= end and start <= diagnostic.end]
    if not touched:
        # In a terminal editor the cursor is often on the right line, but not on the mark.
        start, end = view.lines.line_span(where.start.line)
        touched = [diagnostic for diagnostic in found if start <= diagnostic.start <= end]
    return touched[:_MOST_DIAGNOSTICS]


def _quick_fixes(session: Session, view: View, where: lsp.Range) -> Iterator[Json]:
    offered = set()
    for diagnostic in _diagnostics_at(view, where):
        fixes = quick_fixes(session.workspace, view.file, diagnostic)
        for fix in fixes:
            if fix.edits not in offered:
                offered.add(fix.edits)
                is_preferred = fix is fixes[0] and (len(fixes) == 1 or diagnostic.fix is not None)
                about = {"diagnostics": [to_json(view, diagnostic)], "isPreferred": is_preferred}
                others = [(session.view_of(file), edits) for file, edits in edits_elsewhere(session.workspace, fix)]
                yield _action(fix.title, _QUICK_FIX, [(view, fix.edits), *others]) | about


def _action(title: str, kind: str, edited: Iterable[tuple[View, Iterable[Edit]]]) -> Json:
    changes = {
        view.uri: [
            {"range": view.json_range(edit.start, edit.end), "newText": edit.text}
            for edit in sorted(edits, key=lambda edit: (edit.start, edit.end))
        ]
        for view, edits in edited
    }
    return {"title": title, "kind": kind, "edit": {"changes": changes}}
