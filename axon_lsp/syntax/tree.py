"""The syntax tree. Every offset is relative to its segment, so an edit elsewhere leaves a tree untouched."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from axon_lsp.syntax.kinds import NodeKind


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Fix:
    title: str
    edits: tuple[Edit, ...]
    safe: bool = False
    """It cannot change what any policy means, so it may be applied unasked."""

    def moved(self, shift: int) -> Fix:
        return Fix(
            self.title, tuple(Edit(start + shift, end + shift, text) for start, end, text in self.edits), self.safe
        )


@dataclass(frozen=True, slots=True)
class Fault:
    """Text that does not parse."""

    start: int
    end: int
    message: str
    fix: Fix | None = None


@dataclass(slots=True, eq=False)
class Node:
    """A match of a CamelCase rule of `grammar/axon.peg`, a `body`, or a token other than punctuation.

    `text` is a token's value (for a string, its content). For a type, path or effect it is the whole spelling without
    spaces; for anything else, the first token, which is the keyword or the key.
    """

    kind: NodeKind
    start: int
    end: int
    text: str
    children: tuple[Node, ...] = ()
    token: str = ""
    """The class of token (`ID`, `STR`, `INT`...), if the node is a single one."""
    broken: bool = False
    """It did not parse to its end, so any part may be missing. Items of a body that follow it are unaffected."""

    def child(self, kind: NodeKind) -> Node | None:
        for child in self.children:
            if child.kind == kind:
                return child
        return None

    def all(self, kind: NodeKind) -> list[Node]:
        return [child for child in self.children if child.kind == kind]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the order of the text."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.children:
                pending.extend(reversed(node.children))

    def path_to(self, offset: int) -> list[Node]:
        """The nodes from this one down that hold `offset`, or end at it."""
        path: list[Node] = []
        node: Node | None = self if self.start <= offset <= self.end else None
        while node is not None:
            path.append(node)
            before = bisect_right(node.children, offset, key=lambda child: child.start)
            node = node.children[before - 1] if before and offset <= node.children[before - 1].end else None
        return path

    @property
    def name(self) -> Node | None:
        """The name that a declaration declares."""
        return self.child("name")

    @property
    def items(self) -> tuple[Node, ...]:
        """What stands in the node's first body."""
        body = self if self.kind == "body" else self.child("body")
        return body.children if body else ()

    @property
    def fields(self) -> list[Node]:
        """The known fields in its header and its body."""
        header = () if self.kind == "body" else self.children
        return [item for item in (*header, *self.items) if item.kind == "field"]

    def field(self, key: str) -> Node | None:
        """The last field with this key, which is the one that the compiler keeps."""
        return next((item for item in reversed(self.fields) if item.text == key), None)

    def values(self, key: str) -> list[Node]:
        found = self.field(key)
        return found.all("value") if found else []

    def value(self, key: str) -> Node | None:
        found = self.field(key)
        return found.child("value") if found else None

    def text_of(self, key: str) -> str | None:
        found = self.value(key)
        return found.text if found else None

    def number_of(self, key: str) -> float | None:
        found = self.value(key)
        return float(found.text) if found and found.token in ("INT", "FLOAT") else None


@dataclass(slots=True, eq=False)
class Piece:
    """A statement of a long flow, which is neither parsed nor checked again until an edit comes near it."""

    node: Node
    nodes: list[Node]
    """It, and all below it."""
    token_count: int
    indent: int | None
    """None unless it is laid out tidily, so that recovery too can pass over it."""
    within: tuple[str, ...]
    """The keywords of the statements that hold it."""


SegmentKind = Literal["declaration", "open", "close", "junk", "end"]


@dataclass(slots=True, eq=False)
class Segment:
    """The unit of reparsing: one declaration, with the space and comments before it.

    A top-level epistemic block is an `open` (`know {`), a segment for each child, and a `close` (`}`).
    The last segment of a document is the `end`, which holds what space and comments are left.
    """

    kind: SegmentKind
    text: str
    node: Node
    reach: int
    """How far the parser read to decide all this. An edit at or past this offset cannot change it."""
    faults: tuple[Fault, ...] = ()
    cuts: Mapping[int, int] | None = None
    """Where recovery ended a string or comment that lacks its closer, by its start."""
    stretches: Sequence[list[Piece]] = ()
    """In a long flow, each series of pieces that follow one another at one indent."""
    index: int = field(default=-1, init=False)
    """Its place in its document."""
