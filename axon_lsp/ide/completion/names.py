"""The names that the program declares: global ones by kind, a flow's own, and the members of either."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise

from axon_lsp.analysis.facts import Declared
from axon_lsp.ide.completion.offers import Offer, OfferKind, Request
from axon_lsp.ide.documentation.signatures import documented, one_line, with_fields
from axon_lsp.ide.local_names import Local, LocalScope, is_top_level_statement, local_scopes
from axon_lsp.ide.markdown import code_block
from axon_lsp.language.data import catalog
from axon_lsp.syntax.prediction import Expected
from axon_lsp.syntax.tree import Node

MOST_NAMES = 50
_BEST_OF_MANY = 20
"""Fewer, because such a list is asked for again on each key."""
_OFFER_KINDS: dict[str, OfferKind] = {"flow": "flow", "type": "type"}


def fitting(names: Iterable[str], request: Request) -> list[str]:
    """All of a short list, which the client filters. Of a long one, the best matches for what is typed."""
    names = list(names)
    if len(names) <= MOST_NAMES:
        return names
    request.is_incomplete = True
    typed = request.cursor.typed
    in_order = "".join(f"[^{letter}\n]*+{letter}" for letter in typed)
    lines = "\n".join(names)
    patterns = (f"(?m)^{typed}$", f"(?mi)^{typed}.*", f"(?mi)^{in_order}.*")
    best: dict[str, None] = {}
    for found in chain.from_iterable(re.finditer(pattern, lines) for pattern in patterns[0 if typed else 1 :]):
        best[found[0]] = None
        if len(best) == _BEST_OF_MANY:
            break
    return list(best)


def visible_names(kinds: tuple[str, ...], request: Request) -> Iterator[Offer]:
    analysis = request.file.analysis
    imported = [n for n in analysis.index.imported_names() if (f := analysis.resolve(n)) and f[1].kind in kinds]
    for name in fitting(chain(*map(analysis.index.names, kinds), imported), request):
        if found := analysis.resolve(name):
            yield declared_offer(found[1])


@lru_cache(maxsize=16 * MOST_NAMES)
def declared_offer(declared: Declared) -> Offer:
    segment, node = declared.segment, declared.node
    page = "" if declared.implied else code_block(documented(segment, node, with_fields(segment, node)))
    return Offer(declared.name, _OFFER_KINDS.get(declared.kind, "name"), declared.kind, page)


def type_names(expected: Expected, request: Request) -> Iterator[Offer]:
    field = expected.innermost("field")
    is_query = field is not None and field.text == "query"
    if not is_query:
        yield from visible_names(("type",), request)
    for name in catalog("query_type" if is_query else "builtin_type"):
        yield Offer(name, "type", "built-in type", "A built-in type.")


def _bindings(expected: Expected, request: Request) -> dict[str, Local]:
    """Those that are complete before the cursor, each under its name. A step cannot read itself, nor a `let`."""
    cursor = request.cursor
    at = cursor.start - cursor.base
    scopes = local_scopes(cursor.segment)
    scope = next((s for s in reversed(scopes) if s.owner.start <= at <= s.owner.end), scopes[0])
    named_at = (frame.first + 1 for frame in expected.frames if frame.kind in ("step", "let"))
    unfinished = {cursor.before[index].start for index in named_at if index < len(cursor.before)}
    bound = [place for place in _bound_in(scope) if place.end < at and place.start not in unfinished]
    if is_top_level_statement(cursor.segment):
        lets = (segment for segment, let in request.file.analysis.index.subjects("let") if let.node is segment.node)
        earlier = [segment for segment in lets if segment.index < cursor.segment.index][-MOST_NAMES:]
        bound += [place for segment in earlier for place in _bound_in(local_scopes(segment)[0])]
    return {place.name: place for place in bound}


def _bound_in(scope: LocalScope) -> Iterator[Local]:
    return (place for places in scope.places.values() for place in places if place.kind)


def local_names(expected: Expected, request: Request) -> Iterator[Offer]:
    bindings = _bindings(expected, request)
    for name in fitting(bindings, request):
        binding = bindings[name]
        written = _type_of(binding)
        yield Offer(name, "local", f"{binding.kind}: {written.text}" if written else binding.kind or "")


def _type_of(binding: Local) -> Node | None:
    if binding.binder is None:
        return None
    holder = binding.binder.field("output") if binding.kind == "step" else binding.binder
    return holder.child("type") if holder else None


def members(expected: Expected, request: Request) -> Iterator[Offer]:
    """After `name.`: a step's or a tool's `output`, and the members of a declared type."""
    tokens, analysis = request.cursor.before, request.file.analysis
    path = [tokens[-2].text]
    while len(tokens) >= 2 * len(path) + 2 and tokens[-2 * len(path) - 1].text == ".":
        path.insert(0, tokens[-2 * len(path) - 2].text)
    binding, owner = _bindings(expected, request).get(path[0]), analysis.resolve(path[0])
    written = _type_of(binding) if binding else None
    if binding.kind == "step" if binding else owner and owner[1].kind == "tool":
        if len(path) == 1:
            yield Offer("output", "member", written.text if written else "", "The result.")
        path = path[1:] if path[1:2] == ["output"] else []
    for following in (*path[1:], None) if path else ():
        found = analysis.resolve(written.text.removesuffix("?")) if written else None
        typed = {m.text: m.child("type") for m in found[1].node.items if m.kind == "member"} if found else {}
        if following is None:
            yield from (Offer(name, "member", node.text if node else "") for name, node in typed.items())
        else:
            written = typed.get(following)


def operations(expected: Expected, request: Request) -> Iterator[Offer]:
    """Those of the effect before the dot, or of the effects that a `handle` names."""
    cursor, statement = request.cursor, expected.innermost("statement")
    if statement is None:
        return
    named = cursor.before[-2:-1] if cursor.previous == "." else cursor.before[statement.first + 1 :]
    for token in islice(named, MOST_NAMES):
        if (found := request.file.analysis.resolve(token.text)) and found[1].kind == "effect":
            for item in found[1].node.items:
                yield Offer(item.text, "flow", one_line(found[1].segment, item.start, item.end))


def tool_parameters(expected: Expected, request: Request) -> Iterator[Offer]:
    cursor, statement = request.cursor, expected.innermost("statement")
    call = cursor.before[statement.first :] if statement else []
    found = request.file.analysis.resolve(call[1].text) if len(call) > 1 else None
    parameters = found[1].node.field("parameters") if found else None
    given = {token.text for token, following in pairwise(call) if following.text in ("=", ":")}
    for member in parameters.items if parameters else ():
        written = member.child("type")
        suffix = " = " if call[0].text == "use" else ": "
        yield Offer(member.text, "member", written.text if written else "", suffix=suffix, hidden=member.text in given)
