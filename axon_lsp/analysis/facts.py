"""What one segment declares, mentions and holds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from axon_lsp.language.declarations import (
    BodySpec,
    FieldSpec,
    Target,
    blocks,
    declarations,
)
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.tree import Node, Piece, Segment

_BLOCK_OF_SHAPE = {"members": "member", "spans": "span", "savant_goal": "savant_mandate"}


@dataclass(frozen=True, slots=True, eq=False)
class Declared:
    name: str
    kind: str
    """The keyword; empty if that is misspelt past guessing."""
    node: Node
    name_node: Node
    segment: Segment
    hoisted: bool = False
    """It stands in an epistemic block within a flow."""
    nested: bool = False
    """It is an anchor where none may stand. The compiler does not see it; we do, so that its uses are not marked."""
    implied: bool = False
    """A `voice` or a preset adds it, and `node` is that declaration."""


class Reference(NamedTuple):
    node: Node
    target: Target
    enforced: bool
    """False where the compiler does not look: in an overwritten field, or under `par`, say."""


class Record(NamedTuple):
    """A node whose fields the table describes."""

    node: Node
    spec: BodySpec
    head: Node
    """Where a remark on the whole of it sits."""
    enforced: bool


class Subject(NamedTuple):
    key: str
    """A declaration's keyword; `run`, `import`, `step`, `let`, `agent_call`, `epistemic`; or `statement:KEYWORD`."""
    node: Node
    enforced: bool


class Binding(NamedTuple):
    """A parameter, step, `let` or the like, which binds a name within a flow."""

    name: str
    binder: Node
    is_outermost: bool
    """It stands directly in a declaration's body."""
    fingerprint: int
    """Of all that a check may read in the binder."""


class Traits(NamedTuple):
    """What the check of one statement may know of its whole segment, beside the names bound there."""

    has_epistemic: bool
    flows: int
    effects: frozenset[str]


@dataclass(slots=True, eq=False)
class Facts:
    """Of a segment; or, within a long flow, of one piece, or of all that is in no piece."""

    segment: Segment
    declared: list[Declared] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    subjects: list[Subject] = field(default_factory=list)
    dropped: list[tuple[Node, Node]] = field(default_factory=list)
    """Each unknown field or stray token, with the body that holds it."""
    bindings: list[Binding] = field(default_factory=list)
    parts: Parts | None = None
    """Those of a long flow, which these are the sum of."""

    def nodes(self, key: str) -> list[Node]:
        if self.parts and key not in self.parts.digest.keys:
            return []
        return [subject.node for subject in self.subjects if subject.key == key]

    def digest(self) -> Digest:
        if self.parts:
            return self.parts.digest
        return Digest(
            frozenset(subject.key for subject in self.subjects),
            frozenset((name.text, name.kind, target.unresolved != "open") for name, target, _ in self.references),
        )

    def binds_a_name_twice(self) -> bool:
        own, of_pieces = (self.parts.shell.bindings, self.parts.names) if self.parts else (self.bindings, Counter())
        return len(own) + of_pieces.total() > len(of_pieces.keys() | {binding.name for binding in own})

    def traits(self) -> Traits:
        keys, mentions = self.digest()
        flows = len(self.parts.shell.nodes("flow") if self.parts else self.nodes("flow"))
        return Traits("epistemic" in keys, flows, frozenset(name for name, kind, _ in mentions if kind == "effect_ref"))


class Digest(NamedTuple):
    """Facts without their places, so that a long flow's can be had without a look at each of its statements."""

    keys: frozenset[str]
    """Of the subjects."""
    mentions: frozenset[tuple[str, NodeKind, bool]]
    """Each global name, its kind of node, and whether it has to be declared."""


class Parts(NamedTuple):
    shell: Facts
    pieces: dict[Piece, Facts]
    fresh: list[Facts]
    dropped: list[Facts]
    """The pieces that are new since the flow from which the others were taken over, and those that are gone."""
    digests: Counter[Digest]
    """Of the pieces, most of which are alike."""
    digest: Digest
    names: Counter[str]
    """How often the pieces bind each local name."""


class SummedFacts(Facts):
    """Each list is put together only when it is asked for, which a keystroke seldom does."""

    def __init__(self, segment: Segment, in_order: list[Facts]) -> None:
        self.segment, self.parts = segment, None
        self._in_order = in_order

    def __getattr__(self, name: str) -> list[object]:
        joined = list(chain.from_iterable(map(attrgetter(name), self._in_order)))
        setattr(self, name, joined)
        return joined


def bound_anchors(run: Node) -> list[Node]:
    """The names in the `constrained_by` that counts, which is the last."""
    clause = last_clause(run, "constrained_by")
    return clause.all("anchor_ref") if clause else []


def flow_name(run: Node) -> str | None:
    flow = run.child("flow_ref")
    return flow.text if flow else None


def persona_of(run: Node) -> Node | None:
    clause = last_clause(run, "as")
    return clause.child("persona_ref") if clause else None


def clause_slot(clause: Node) -> str:
    return "as" if clause.text == "with" else clause.text


def last_clause(run: Node, slot: str) -> Node | None:
    return next((c for c in reversed(run.children) if c.kind == "clause" and clause_slot(c) == slot), None)


def block_spec(field_spec: FieldSpec) -> BodySpec | None:
    """The table entry for the bodies in a field's value."""
    if field_spec.shape == "budget_body":
        return declarations()["budget"]
    name = field_spec.block or _BLOCK_OF_SHAPE.get(field_spec.shape)
    return blocks()[name] if name else None


def declaration_spec(declaration: Node) -> BodySpec | None:
    if declaration.text == "corpus" and declaration.child("origin"):
        return blocks()["store_corpus"] if declaration.child("body") else None
    return declarations().get(declaration.text)
