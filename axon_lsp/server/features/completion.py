"""Completion."""

from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide.completion.complete import complete
from axon_lsp.ide.completion.offers import OfferKind
from axon_lsp.server.features.markup import markup
from axon_lsp.server.session import Session

_KINDS: dict[OfferKind, lsp.CompletionItemKind] = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "field": lsp.CompletionItemKind.Property,
    "value": lsp.CompletionItemKind.Value,
    "name": lsp.CompletionItemKind.Reference,
    "flow": lsp.CompletionItemKind.Function,
    "type": lsp.CompletionItemKind.Class,
    "local": lsp.CompletionItemKind.Variable,
    "member": lsp.CompletionItemKind.Field,
    "module": lsp.CompletionItemKind.File,
    "folder": lsp.CompletionItemKind.Module,
}


def completion(session: Session, params: lsp.CompletionParams) -> dict[str, Any] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    found = complete(
        session.workspace,
        view.file,
        view.offset(params.position),
        snippets=session.client.supports("textDocument.completion.completionItem.snippetSupport"),
        unasked=params.context is not None and params.context.trigger_character in (" ", ","),
    )
    formats = session.client.listed("textDocument.completion.completionItem.documentationFormat")
    ranges = {span: view.json_range(*span) for span in {(item.edit.start, item.edit.end) for item in found.items}}
    shows_notes = session.client.supports("textDocument.completion.completionItem.labelDetailsSupport")
    items = []
    for rank, (offer, edit, is_snippet, opens_next_list) in enumerate(found.items):
        item: dict[str, Any] = {
            "label": offer.label,
            "kind": _KINDS[offer.kind].value,
            "sortText": f"{rank:04}",
            # Without it, Neovim 0.11 keeps every item that has a `textEdit`, whatever was typed.
            "filterText": offer.label,
            "textEdit": {"range": ranges[edit.start, edit.end], "newText": edit.text},
        }
        if offer.detail:
            item["detail"] = offer.detail
        if offer.note and shows_notes:
            item["labelDetails"] = {"description": offer.note}
        if offer.documentation:
            item["documentation"] = markup(offer.documentation, formats)
        if is_snippet:
            item["insertTextFormat"] = lsp.InsertTextFormat.Snippet.value
        if offer.imports:
            item["additionalTextEdits"] = [
                {"range": view.json_range(start, end), "newText": text} for start, end, text in offer.imports
            ]
        if opens_next_list and session.client.suggest_command:
            item["command"] = {"title": "Suggest", "command": session.client.suggest_command}
        items.append(item)
    return {"isIncomplete": found.is_incomplete, "items": items}
