"""What one segment declares, mentions and holds, gathered in a single walk of its tree."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from axon_lsp.analysis.implied_names import implied_names
from axon_lsp.language.declarations import (
    BodySpec,
    FieldSpec,
    Target,
    blocks,
    declarations,
    reference_targets,
    statement_fields,
)
from axon_lsp.syntax.recursion import with_room_to_recurse
from axon_lsp.syntax.tree import Node, Segment

_UNCHECKED_STATEMENTS = frozenset({"par", "handle", "quant"})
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


@dataclass(slots=True, eq=False)
class Facts:
    segment: Segment
    declared: list[Declared] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    subjects: list[Subject] = field(default_factory=list)
    dropped: list[tuple[Node, Node]] = field(default_factory=list)
    """Each unknown field or stray token, with the body that holds it."""

    def nodes(self, key: str) -> list[Node]:
        return [subject.node for subject in self.subjects if subject.key == key]


@with_room_to_recurse
def gather(segment: Segment) -> Facts:
    facts = Facts(segment)
    _Walk(facts).visit(segment.node, segment.node, True)
    return facts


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


@cache
def _target_of(spec: FieldSpec) -> Target:
    is_open = spec.ref == ("type",) and spec.unresolved == "ignored"
    return Target(spec.ref, "open" if is_open else spec.unresolved, spec.any_kind, spec.top_level_only)


class _Walk:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._targets = reference_targets()
        self._owners: dict[Node, Node] = {}
        """The step, flow or epistemic block that each of their bodies belongs to."""

    def visit(self, node: Node, parent: Node, enforced: bool) -> None:
        facts, kind = self._facts, node.kind
        if kind == "declaration" or (kind == "junk" and node.name):
            self._declaration(node, parent)
            return
        if kind == "run":
            self._run(node, enforced)
            return
        if kind in ("step", "statement", "import", "let", "agent_call", "epistemic"):
            facts.subjects.append(Subject(f"statement:{node.text}" if kind == "statement" else kind, node, enforced))
            owner = self._owners.get(parent)
            if (spec := statement_fields().get(node.text)) and kind in ("step", "statement") and node.children:
                direct = kind != "step" or (owner is not None and owner.kind == "declaration")
                facts.records.append(Record(node, spec, node.children[0], enforced and direct))
            in_step = owner is not None and owner.kind == "step"
            if kind == "statement" and node.text == "quant":
                # The compiler resolves the header, though not the block.
                for child in node.children:
                    self.visit(child, node, enforced and child.kind == "field")
                return
            if kind == "statement" and (node.text in _UNCHECKED_STATEMENTS or (node.text == "stream" and not in_step)):
                enforced = False
        if kind in ("step", "epistemic"):
            self._owners.update(dict.fromkeys(node.all("body"), node))
        self._children(node, enforced)

    def _children(self, node: Node, enforced: bool, except_kinds: tuple[str, ...] = ()) -> None:
        for child in node.children:
            if child.kind in except_kinds:
                continue
            if child.kind in ("unknown_field", "stray"):
                self._facts.dropped.append((child, node))
            if child.children or child.kind == "statement":
                self.visit(child, node, enforced)
            elif target := self._targets.get(child.kind):
                # The compiler has a pass of its own for effects, with no blind spots.
                self._facts.references.append(Reference(child, target, enforced or child.kind == "effect_ref"))

    def _run(self, run: Node, enforced: bool) -> None:
        self._facts.subjects.append(Subject("run", run, enforced))
        if (flow := run.child("flow_ref")) is not None:
            self._facts.references.append(Reference(flow, self._targets["flow_ref"], enforced))
        clauses = run.all("clause")
        in_force = {clause_slot(clause): clause for clause in clauses}
        for clause in clauses:
            self._children(clause, enforced and in_force[clause_slot(clause)] is clause)

    def _declaration(self, node: Node, parent: Node) -> None:
        facts = self._facts
        inner = node is not facts.segment.node
        hoisted = parent in self._owners and self._owners[parent].kind == "epistemic"
        if name := node.name:
            own = Declared(name.text, node.text, node, name, facts.segment, hoisted, nested=inner and not hoisted)
            facts.declared.append(own)
            facts.declared += [
                replace(own, name=implied, kind=kind, implied=True) for implied, kind in implied_names(node)
            ]
        if node.kind == "junk":
            return
        facts.subjects.append(Subject(node.text, node, True))
        if spec := declaration_spec(node):
            self._record(node, spec, name or node.children[0], True)
        else:
            self._owners.update(dict.fromkeys(node.all("body"), node))
            self._children(node, True)

    def _record(self, node: Node, spec: BodySpec, head: Node, enforced: bool) -> None:
        self._facts.records.append(Record(node, spec, head, enforced))
        fields = node.fields
        in_force = {item.text: item for item in fields}
        for item in fields:
            field_spec = spec.fields[item.text]
            counts = enforced and (field_spec.repeats or in_force[item.text] is item)
            if field_spec.ref:
                self._table_references(item, field_spec, counts)
            if inner := block_spec(field_spec):
                for body in item.all("body"):
                    self._record(body, inner, item.children[0], counts)
            elif field_spec.unresolved != "wrong_kind_only":
                # The compiler is not known to look inside an agent's own steps.
                self._children(item, counts and field_spec.shape != "agent_step")
        for holder in (node,) if node.kind == "body" else (node, *node.all("body")):
            self._children(holder, enforced, except_kinds=("field", "body"))

    def _table_references(self, item: Node, spec: FieldSpec, enforced: bool) -> None:
        names = [value for holder in (item, *item.all("edge")) for value in holder.all("value")]
        if spec.unresolved == "wrong_kind_only":
            names += [node for node in item.walk() if node.kind == "type_name"]
        target = _target_of(spec)
        self._facts.references += [Reference(name, target, enforced) for name in names if name.text not in spec.also]
