"""Hover. A name shows its declaration; any other word shows what completion says of it in that place."""

from typing import NamedTuple

from axon_lsp.ide.completion.complete import offers_at
from axon_lsp.ide.completion.offers import Offer, Request
from axon_lsp.ide.documentation.signatures import documented, header, one_line, signature, with_fields
from axon_lsp.ide.hover.guarding import guarding_page
from axon_lsp.ide.hover.policy import policy_page
from axon_lsp.ide.markdown import code_block, code_span, paragraphs
from axon_lsp.ide.symbols_at import Symbol, symbol_at
from axon_lsp.language.prose import with_article
from axon_lsp.syntax.cursor import cursor_at, is_in_prose
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace


class Note(NamedTuple):
    start: int
    end: int
    markdown: str


def describe(workspace: Workspace, file: SourceFile, offset: int) -> Note | None:
    if symbol := symbol_at(workspace, file, offset):
        page = paragraphs(_name_page(symbol, file), guarding_page(workspace, file, symbol), _origin(symbol, file))
        return Note(symbol.start, symbol.end, page)
    if is_in_prose(file.document, offset):
        return None
    cursor = cursor_at(file.document, offset)
    if not cursor.word:
        return None
    for offer in offers_at(Request(workspace, file, cursor)):
        if offer.label == cursor.word and (page := _word_page(offer)):
            return Note(cursor.start, cursor.end, page)
    return None


def _word_page(offer: Offer) -> str:
    if offer.kind in ("member", "flow") and offer.detail:
        code = offer.detail if offer.kind == "flow" else f"{offer.label}: {offer.detail}"
        return paragraphs(code_block(code), offer.documentation)
    return offer.documentation and paragraphs(code_block(offer.label), offer.documentation)


def _name_page(symbol: Symbol, file: SourceFile) -> str:
    segment, node, declared = symbol.segment, symbol.node, symbol.declared
    if declared and declared.implied:
        return paragraphs(code_block(signature(declared)), f"Added by {code_span(header(segment, node))}.")
    if declared and declared.kind == "anchor":
        return policy_page(symbol, file)
    if declared or symbol.kind == "step":
        return code_block(documented(segment, node, with_fields(segment, node)))
    is_whole = symbol.kind in ("let", "parameter") and node.kind != "handler"
    code = one_line(segment, node.start, node.end) if is_whole else header(segment, node)
    owner = symbol.scope.owner.name if symbol.scope else None
    role = with_article("local value" if symbol.kind == "let" else symbol.kind).capitalize()
    return paragraphs(
        code_block(documented(segment, node, code)), f"{role} of {code_span(owner.text)}." if owner else None
    )


def _origin(symbol: Symbol, file: SourceFile) -> str | None:
    return f"Declared in {code_span(symbol.file.path.name)}." if symbol.file is not file and symbol.file.path else None
