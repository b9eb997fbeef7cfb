"""The parsimonious expressions that make it read tokens, honour cuts and build our nodes as it matches."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from sys import intern
from typing import Any

from parsimonious import expressions, nodes

from axon_lsp.language import words
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.limits import MAX_NESTING
from axon_lsp.syntax.reader import Expression, Match, Mismatch, Reader, TooDeep
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Node

_LEAF_KINDS: dict[str, NodeKind] = {
    "STR": "string",
    "INT": "number",
    "FLOAT": "number",
    "DUR": "number",
    "BOOL": "bool",
}
_SPELLED_WHOLE = frozenset({"type", "path", "value", "effect", "module_path", "preset"})


def collect(match: Any, into: list[Node]) -> None:
    """Gather the outermost of our nodes within a parsimonious match."""
    if type(match) is Match:
        if match.node is not None:
            into.append(match.node)
    else:
        for child in match.children:
            collect(child, into)


def leaf(kind: NodeKind, token: Token, origin: int) -> Node:
    text = token.value if token.kind == "STR" else intern(token.text)
    return Node(kind, token.start - origin, token.end - origin, text, (), token.kind)


class Literal(expressions.Expression):  # type: ignore[misc]
    """One particular token."""

    def __init__(self, literal: str) -> None:
        super().__init__()
        self.literal = literal
        self.expected = (f"`{literal}`",)
        self.is_word = literal[0].isalpha()

    def match_core(self, reader: Reader, offset: int, _cache: Any, _error: Any) -> Match | None:
        token = reader.tokens.get(offset) or reader.token(offset)
        if token.text == self.literal:
            return Match(offset, token.end, leaf("keyword", token, reader.origin) if self.is_word else None)
        if reader.recovery is not None:
            reader.recovery.expect(token, self.expected)
        return None


def _is_word(token: Token, _offset: int) -> bool:
    if token.kind == "DUR":
        return token.text[0] != "-" and "." not in token.text
    return token.kind not in ("PUNCT", "BAD", "EOF")


def _of_kind(*kinds: str) -> Callable[[Token, int], bool]:
    return lambda token, _offset: token.kind in kinds


TOKEN_CLASSES: dict[str, tuple[str, Callable[[Token, int], bool]]] = {
    "ID": ("a name", _of_kind("ID")),
    "WORD": ("a word", _is_word),
    "LETTERED": ("a name", _of_kind("ID", "KEYWORD", "BOOL")),
    "PLAIN": ("a name", lambda token, _: token.kind != "BAD" and token.value.replace("_", "a").isalnum()),
    "STR": ("text in double quotes", _of_kind("STR")),
    "INT": ("a whole number", _of_kind("INT")),
    "NUM": ("a number", _of_kind("INT", "FLOAT")),
    "DUR": ("a duration such as `30s`", _of_kind("DUR")),
    "BOOL": ("`true` or `false`", _of_kind("BOOL")),
    "STARTER": ("", lambda token, _: token.text in words.starters()),
    "GLUED": ("", lambda token, offset: token.start == offset and token.kind in ("ID", "INT")),
    "ANY": ("a value", lambda token, _: token.kind not in ("BAD", "EOF")),
    "EOF": ("", _of_kind("EOF")),
}


class TokenClass(expressions.Expression):  # type: ignore[misc]
    """Any token of a class, as a leaf of `kind` or else of the token's own sort."""

    def __init__(self, token_class: str, kind: NodeKind | None = None) -> None:
        super().__init__()
        self.token_class = token_class
        self.kind = kind
        description, self.accepts = TOKEN_CLASSES[token_class]
        self.expected = ("a type",) if kind == "type_name" else (description,) if description else ()
        self.swallows = token_class == "ANY"

    def match_core(self, reader: Reader, offset: int, _cache: Any, _error: Any) -> Match | None:
        token = reader.tokens.get(offset) or reader.token(offset)
        recovery = reader.recovery
        if not self.accepts(token, offset) or (recovery is not None and recovery.ends_item(token)):
            if recovery is not None:
                recovery.expect(token, self.expected)
            return None
        if self.swallows and token.kind == "KEYWORD":
            reader.swallow(token, offset)
        kind = self.kind
        if kind is None or (kind == "use" and token.kind in _LEAF_KINDS):
            if token.kind in ("PUNCT", "EOF"):
                return Match(offset, offset if token.kind == "EOF" else token.end, None)
            kind = _LEAF_KINDS.get(token.kind, "word")
        match = Match(offset, token.end, leaf(kind, token, reader.origin))
        if recovery is not None:
            recovery.matched[offset] = match
        return match


class Labelled(expressions.Compound):  # type: ignore[misc]
    """A CamelCase rule. `text` overrides the node's, to give an alias its canonical spelling."""

    def __init__(self, member: Expression, kind: NodeKind, text: str | None = None) -> None:
        super().__init__(member)
        self.kind = kind
        self.text = text
        self.spelled_whole = kind in _SPELLED_WHOLE

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> Match | None:
        recovery = reader.recovery
        if recovery is not None:
            recovery.attempted.setdefault(offset, []).append(self)
        found = self.members[0].match_core(reader, offset, cache, error)
        if found is None:
            return None
        first = token = reader.tokens[offset]
        if first.end == found.end and (self.spelled_whole or type(found) is Match) and self.kind != "type":
            node = leaf(self.kind, first, reader.origin)
        else:
            text = self.text or intern(first.value)
            while self.spelled_whole and token.end < found.end:
                token = reader.token(token.end)
                text += token.value
            children: list[Node] = []
            collect(found, children)
            node = Node(self.kind, first.start - reader.origin, found.end - reader.origin, text, tuple(children))
        match = Match(offset, found.end, node)
        if recovery is not None:
            recovery.matched[offset] = match
        return match


class Committed(expressions.Compound):  # type: ignore[misc]
    """What follows a CUT, or with `nests` a DEEPER."""

    def __init__(self, member: Expression, nests: bool = False) -> None:
        super().__init__(member)
        self.nests = int(nests)

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> Any:
        reader.depth += self.nests
        if reader.depth > MAX_NESTING:
            raise TooDeep(reader.token(offset))
        found = self.members[0].match_core(reader, offset, cache, error)
        if found is None:
            raise Mismatch
        reader.depth -= self.nests
        return found


class Peek(expressions.Lookahead):  # type: ignore[misc]
    """A lookahead whose failures stay out of what a message says was expected."""

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> nodes.Node | None:
        recovery, reader.recovery = reader.recovery, None
        try:
            return self._uncached_match(reader, offset, cache, error)
        finally:
            reader.recovery = recovery


class Choice(expressions.OneOf):  # type: ignore[misc]
    """Ordered choice that tries only the alternatives which can start with the next token."""

    _by_token: dict[str, list[Expression]] | None = None

    def candidates(self, text: str) -> list[Expression]:
        if self._by_token is None:
            openings = [(member, *first_literals(member)) for member in self.members]
            literals = [literal for _, some, _ in openings for literal in some]
            self._otherwise = [member for member, _, others in openings if others]
            self._expected = tuple(f"`{literal}`" for literal in literals)
            self._by_token = {
                literal: [member for member, some, others in openings if others or literal in some]
                for literal in literals
            }
        return self._by_token.get(text, self._otherwise)

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> Any:
        token = reader.tokens.get(offset) or reader.token(offset)
        candidates = self.candidates(token.text)
        if reader.recovery is not None and candidates is self._otherwise:
            reader.recovery.expect(token, self._expected)
        for member in candidates:
            found = member.match_core(reader, offset, cache, error)
            if found is not None:
                return found
        return None


def first_literals(expression: Expression) -> tuple[tuple[str, ...], bool]:
    """The literal tokens that can open a match, and whether anything else can."""
    if isinstance(expression, Literal):
        return (expression.literal,), False
    if hasattr(expression, "openers"):
        return tuple(expression.openers), False
    if isinstance(expression, Choice):
        return _union(map(first_literals, expression.members))
    if isinstance(expression, Labelled):
        return first_literals(expression.members[0])
    if isinstance(expression, expressions.Sequence):
        return first_literals(next(member for member in expression.members if not isinstance(member, Peek)))
    return (), True


def _union(openings: Iterable[tuple[tuple[str, ...], bool]]) -> tuple[tuple[str, ...], bool]:
    literals, others = zip(*openings, strict=True)
    return tuple(dict.fromkeys(literal for some in literals for literal in some)), any(others)
