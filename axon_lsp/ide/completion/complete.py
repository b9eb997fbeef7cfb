"""Completion: asks the grammar what may come next, and each provider for the words of that sort."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from axon_lsp.analysis.findings import Finding
from axon_lsp.ide.completion import keywords, modules, names
from axon_lsp.ide.completion.drawbacks import drawbacks
from axon_lsp.ide.completion.importable import global_names
from axon_lsp.ide.completion.offers import Offer, Request, listed_around
from axon_lsp.ide.completion.values import values
from axon_lsp.ide.markdown import paragraphs
from axon_lsp.language.declarations import reference_targets
from axon_lsp.syntax.cursor import Cursor, cursor_at, is_in_prose
from axon_lsp.syntax.expressions import Literal, TokenClass
from axon_lsp.syntax.prediction import Expected, predict
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_MOST_DOCUMENTED = 10


class Completion(NamedTuple):
    offer: Offer
    edit: Edit
    is_snippet: bool = False
    opens_next_list: bool = False


class Completions(NamedTuple):
    items: list[Completion]
    """The likeliest first."""
    is_incomplete: bool = False


def complete(
    workspace: Workspace, file: SourceFile, offset: int, *, snippets: bool = False, unasked: bool = False
) -> Completions:
    """`unasked`: a space or a comma was typed. A list of keywords would then take the next Enter, so none is given."""
    if is_in_prose(file.document, offset):
        return Completions([])
    cursor = cursor_at(file.document, offset)
    if cursor.is_in_number:
        return Completions([])
    request = Request(workspace, file, cursor, looks_in_other_files=True)
    listed = listed_around(cursor)
    chosen: dict[tuple[str, tuple[Edit, ...]], Offer] = {}
    for offer in offers_at(request):
        is_listed = offer.label in listed and offer.kind not in ("field", "local", "keyword")
        if not offer.hidden and not is_listed and (not offer.only_as_snippet or (snippets and _has_room(cursor))):
            chosen.setdefault((offer.label, offer.imports), offer)
    if unasked and not cursor.typed and not _awaits_value(cursor, chosen.values()):
        return Completions([])
    ordered = sorted(chosen.values(), key=lambda offer: offer.detail != "required")
    if request.is_incomplete and len(ordered) > _MOST_DOCUMENTED:
        # Such a list is sent again on each key, and the pages are most of its size.
        ordered = [offer._replace(documentation="") for offer in ordered]
    items = [_accepted(offer, cursor, snippets) for offer in ordered]
    return Completions(_marked_ones_last(items, request), request.is_incomplete)


def _marked_ones_last(items: list[Completion], request: Request) -> list[Completion]:
    """Each with the reason. A word that awaits another, as `raise` does, cannot be judged yet."""
    whole = [
        edit
        for offer, edit, _, _ in items
        if offer.kind in ("value", "name", "flow") and not (offer.suffix or offer.imports)
    ]
    reasons = drawbacks(request, [edit for edit in whole if edit.start == whole[0].start])
    marked = [item for item in items if item.edit in reasons and not item.offer.imports]
    return [item for item in items if item not in marked] + [_with_reason(item, reasons[item.edit]) for item in marked]


def _with_reason(item: Completion, reason: Finding) -> Completion:
    page = paragraphs(f"**This would be marked.** {reason.message}", item.offer.documentation)
    detail, note = f"would be marked: {reason.message}", reason.code.replace("-", " ")
    return item._replace(offer=item.offer._replace(detail=detail, documentation=page, note=note))


def offers_at(request: Request) -> Iterator[Offer]:
    """Each word that has a meaning at the cursor, perhaps more than once."""
    cursor = request.cursor
    predicted = predict(cursor)
    if _needs_bracket(predicted, cursor):
        at = cursor.start - cursor.base
        inside = replace(request, cursor=replace(cursor, before=[*cursor.before, Token("PUNCT", "[", at, at)]))
        yield from (offer._replace(opens_list=True) for offer in offers_at(inside))
        request.is_incomplete = inside.is_incomplete
    for expected in predicted:
        if isinstance(expected.rule, TokenClass):
            yield from _of_class(expected, request)
        elif not isinstance(expected.rule, Literal):
            yield from keywords.declaration_keywords(request.file.config.catalog)
        elif expected.rule.is_word:
            yield from keywords.keyword(expected, request.cursor)


def _needs_bracket(predicted: list[Expected], cursor: Cursor) -> bool:
    is_all = bool(predicted) and all(isinstance(e.rule, Literal) and e.rule.literal == "[" for e in predicted)
    return is_all and cursor.previous in (":", "constrained_by", "compliance") and cursor.next_on_line != "["


def _of_class(expected: Expected, request: Request) -> Iterator[Offer]:
    kind, holder = expected.rule.kind, expected.frames[-1].kind
    if kind == "type_name":
        return names.type_names(expected, request)
    if kind in reference_targets():
        return global_names(reference_targets()[kind].kinds, request)
    if kind == "use":
        return names.local_names(expected, request)
    if kind == "imported":
        return modules.exported_names(expected, request)
    if holder == "module_path":
        return modules.path_parts(expected, request)
    if kind == "operation":
        return names.operations(expected, request)
    if kind == "key" and holder == "argument":
        return names.tool_parameters(expected, request)
    if request.cursor.previous == "." and holder in ("path", "expression", "arguments"):
        return names.members(expected, request)
    return values(expected, request)


def _awaits_value(cursor: Cursor, offers: Iterable[Offer]) -> bool:
    return cursor.previous in (":", "[", ".") or all(offer.kind not in ("keyword", "field") for offer in offers)


def _has_room(cursor: Cursor) -> bool:
    return cursor.next_on_line in ("", "}") and not cursor.colon_follows


def _accepted(offer: Offer, cursor: Cursor, snippets: bool) -> Completion:
    following = cursor.next_on_line
    is_snippet = snippets and offer.snippet is not None and _has_room(cursor)
    if offer.snippet and is_snippet:
        text = offer.snippet
    else:
        is_written = following == offer.suffix.strip() if offer.suffix.strip() else following not in ("", "}")
        is_written = is_written or (":" in offer.suffix and cursor.colon_follows)
        text = offer.label + ("" if is_written else offer.suffix)
    if offer.opens_list:
        text = "[" + text + "]" * (following not in (",", "]"))
    start = cursor.start if offer.start is None else offer.start
    if not cursor.word and offer.start is None and _wants_space(cursor):
        text = " " + text
    return Completion(
        offer, Edit(start, cursor.end, text), is_snippet, offer.leads_on and (is_snippet or text.endswith(" "))
    )


def _wants_space(cursor: Cursor) -> bool:
    """After a field's colon or a comma, but not in `<stream:fail>`."""
    is_effect = len(cursor.before) > 2 and cursor.previous == ":" and cursor.before[-3].text in ("<", ",")
    return cursor.text[cursor.start - 1 : cursor.start] in (":", ",") and not is_effect
