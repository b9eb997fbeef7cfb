"""Definition, references and highlights."""

from itertools import groupby
from typing import Any

from lsprotocol import types as lsp

from axon_lsp.ide import navigation
from axon_lsp.server.session import Session


def definition(session: Session, params: lsp.DefinitionParams) -> list[lsp.LocationLink] | list[lsp.Location] | None:
    view = session.view(params.text_document.uri)
    found = navigation.definition(session.workspace, view.file, view.offset(params.position)) if view else None
    if view is None or found is None:
        return None
    target = session.view_of(found.file)
    if not session.client.supports("textDocument.definition.linkSupport"):
        return [target.location(*found.name)]
    origin = view.range(*found.origin)
    return [lsp.LocationLink(target.uri, target.range(*found.whole), target.range(*found.name), origin)]


def references(session: Session, params: lsp.ReferenceParams) -> list[dict[str, Any]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    offset, with_declarations = view.offset(params.position), params.context.include_declaration
    found = navigation.references(session.workspace, view.file, offset, with_declarations=with_declarations)
    locations = []
    for file, places in groupby(found, key=lambda place: place.file):
        holder = session.view_of(file)
        locations += [{"uri": holder.uri, "range": holder.json_range(place.start, place.end)} for place in places]
    return locations


def document_highlight(session: Session, params: lsp.DocumentHighlightParams) -> list[dict[str, Any]] | None:
    if (view := session.view(params.text_document.uri)) is None:
        return None
    kinds = lsp.DocumentHighlightKind
    return [
        {
            "range": view.json_range(place.start, place.end),
            "kind": (kinds.Write if place.declares else kinds.Read).value,
        }
        for place in navigation.highlights(session.workspace, view.file, view.offset(params.position))
    ]
