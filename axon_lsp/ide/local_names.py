"""The names that a flow binds and reads. At run time each flow has one flat map of them, so a block is no scope."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

import regex

from axon_lsp.syntax.tokens import Lexer, Source, tokens_and_comments
from axon_lsp.syntax.tree import Node, Segment

LocalKind = Literal["parameter", "step", "let", "loop variable", "output binding"]

_INTERPOLATION = regex.compile(r"\$(?|\{(?P<name>[^\W\d]\w*+)(?:\.[\w.]*+)?\}|(?P<name>[^\W\d]\w*+))")
_KIND_BY_BINDER: dict[str, LocalKind] = {
    "parameter": "parameter",
    "handler": "parameter",
    "step": "step",
    "let": "let",
    "for": "loop variable",
}
_UNPARSED_HEADERS = frozenset({"agent", "daemon", "ots"})


class Local(NamedTuple):
    """One place where a local name is written. Its span is relative to the segment."""

    name: str
    start: int
    end: int
    kind: LocalKind | None = None
    """What it is bound as; None where it is read."""
    binder: Node | None = None
    """The parameter, step or statement that binds it."""
    in_string: bool = False


@dataclass(eq=False)
class LocalScope:
    owner: Node
    """A declaration, an effect's operation, or a `let` or `run` at the top level."""
    places: dict[str, list[Local]] = field(default_factory=lambda: defaultdict(list))
    """By name, in the order of the text."""
    tools: set[str] = field(default_factory=set)
    """Those that it uses. A tool's result is read under the tool's name."""

    def bindings(self, name: str) -> list[Local]:
        return [place for place in self.places.get(name, ()) if place.kind]

    def resolved(self, name: str) -> list[tuple[Local, Local]]:
        """Each place of a bound name, with its binding: the last that is complete before it, or else the first."""
        bindings = sorted(self.bindings(name), key=_takes_effect)
        if not bindings:
            return []
        return [
            (
                place,
                place if place.kind else bindings[max(bisect_right(bindings, place.start, key=_takes_effect) - 1, 0)],
            )
            for place in self.places[name]
        ]

    def binding_for(self, place: Local) -> Local | None:
        return next((binding for other, binding in self.resolved(place.name) if other is place), None)

    def places_of(self, name: str, binder: Node) -> list[Local]:
        """Binding a name again makes no new variable. But a step or parameter declared twice is two things."""
        listed = self.owner.child("parameters")
        repeats: set[Node | None] = set()
        for kind, items in (("step", self.owner.items), ("parameter", listed.children if listed else ())):
            repeats.update([n for n in items if n.kind == kind and (own := n.child("local")) and own.text == name][1:])
        if binder in repeats:
            return [place for place, binding in self.resolved(name) if binding.binder is binder]
        return [place for place, binding in self.resolved(name) if binding.binder not in repeats]


def _takes_effect(binding: Local) -> int:
    """In `let n = n + 1` the second `n` is still the old one."""
    return binding.binder.end if binding.binder and binding.kind in ("let", "step") else binding.end


def name_span(node: Node) -> tuple[int, int]:
    """A name may be written as a string, and its quotes are no part of it."""
    if node.token == "STR" and node.end - node.start > len(node.text):
        return node.start + 1, node.end - (node.end - node.start > len(node.text) + 1)
    return node.start, node.end


@lru_cache(maxsize=256)
def local_scopes(segment: Segment) -> tuple[LocalScope, ...]:
    scopes = [LocalScope(segment.node)]

    def add(scope: LocalScope, place: Local) -> None:
        scope.places[place.name].append(place)

    def visit(node: Node, scope: LocalScope) -> None:
        if node is not segment.node and node.kind in ("declaration", "signature"):
            scope = LocalScope(node)
            scopes.append(scope)
        for name, role in unparsed_header(segment, node):
            if role == "parameter":
                add(scope, Local(name.text, name.start, name.end, "parameter", name))
        for child in node.children:
            if child.kind == "local" and node.kind in ("declaration", "signature"):
                # In a header that does not parse, the parameters lie loose.
                add(scope, Local(child.text, *name_span(child), "parameter", child))
            elif child.kind == "local":
                add(scope, Local(child.text, *name_span(child), _kind_bound_by(node), node))
            elif child.token == "STR":
                for found in _INTERPOLATION.finditer(segment.text, child.start, child.end):
                    add(scope, Local(found["name"], *found.span("name"), in_string=True))
            elif child.kind == "use" or (child.kind == "path" and child.token in ("ID", "KEYWORD")):
                if not (node.kind == "arguments" and _is_label(segment, child)):
                    add(scope, Local(child.text, child.start, child.end))
            elif child.kind == "tool_ref":
                scope.tools.add(child.text)
            elif child.children:
                visit(child, scope)

    visit(segment.node, scopes[0])
    return tuple(scopes)


def local_at(segment: Segment, offset: int) -> tuple[LocalScope, Local] | None:
    for scope in local_scopes(segment):
        for places in scope.places.values():
            for place in places:
                if place.start <= offset <= place.end:
                    return scope, place
    return None


def is_top_level_statement(segment: Segment) -> bool:
    """The `let`s and `run`s outside any flow share their names."""
    return segment.node.kind in ("let", "run")


def unparsed_header(segment: Segment, node: Node) -> Iterator[tuple[Node, Literal["parameter", "type"]]]:
    """The names in `agent A(topic: Topic)` and its like. The compiler skips them, but their author means them."""
    if node.kind != "declaration" or node.text not in _UNPARSED_HEADERS or node.name is None:
        return
    start = node.name.end
    end = next((child.start for child in node.children if child.kind in ("type", "body")), node.end)
    tokens = [token for token in tokens_and_comments(segment.text[start:end]) if token.kind != "COMMENT"]
    for index, token in enumerate(tokens):
        if token.kind == "ID" and index:
            name = Node("word", start + token.start, start + token.end, token.text, token="ID")
            if index + 1 < len(tokens) and tokens[index + 1].text == ":":
                yield name, "parameter"
            elif tokens[index - 1].text in (":", "<", ",", "->", "["):
                yield name, "type"


def argument_labels(segment: Segment, run: Node) -> list[Node]:
    """Each `topic` of `run Answer(topic: subject)`. It names a parameter of the flow that is run."""
    arguments = run.child("arguments")
    return [node for node in arguments.all("use") if _is_label(segment, node)] if arguments else []


def _kind_bound_by(binder: Node) -> LocalKind:
    return _KIND_BY_BINDER.get(binder.text if binder.kind in ("statement", "field") else binder.kind, "output binding")


def _is_label(segment: Segment, argument: Node) -> bool:
    return Lexer(Source(segment.text)).lex(argument.end).text == ":"
