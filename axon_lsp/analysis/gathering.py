"""Gathers a segment's facts in a single walk of its tree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import TypeVar

from axon_lsp.analysis.facts import (
    Binding,
    Declared,
    Digest,
    Facts,
    Parts,
    Record,
    Reference,
    Subject,
    SummedFacts,
    block_spec,
    clause_slot,
    declaration_spec,
)
from axon_lsp.analysis.implied_names import implied_names
from axon_lsp.language.declarations import (
    BodySpec,
    FieldSpec,
    Target,
    reference_targets,
    statement_fields,
)
from axon_lsp.syntax.recursion import with_room_to_recurse
from axon_lsp.syntax.tree import Node, Piece, Segment

_UNCHECKED_STATEMENTS = frozenset({"par", "handle", "quant"})

T = TypeVar("T")


@with_room_to_recurse
def gather(segment: Segment, earlier: Parts | None) -> Facts:
    """`earlier` are those of a flow from which this one may have taken pieces over."""
    known = earlier.pieces if earlier else {}
    walk = _Walk(segment, known)
    walk.visit(segment.node, segment.node, True)
    if not segment.stretches:
        return walk.in_order[0]
    shell, whole = SummedFacts(segment, walk.of_shell), SummedFacts(segment, walk.in_order)
    # No piece declares anything.
    whole.declared = shell.declared
    fresh, dropped = walk.fresh, [known[piece] for piece in known.keys() - walk.of_pieces.keys()]
    digests = _recounted(earlier.digests if earlier else Counter(), fresh, dropped, lambda facts: [facts.digest()])
    names = _recounted(earlier.names if earlier else Counter(), fresh, dropped, lambda f: [b.name for b in f.bindings])
    keys, mentions = zip(shell.digest(), *digests, strict=True)
    digest = Digest(frozenset().union(*keys), frozenset().union(*mentions))
    whole.parts = Parts(shell, walk.of_pieces, fresh, dropped, digests, digest, names)
    return whole


def _recounted(
    earlier: Counter[T], fresh: list[Facts], dropped: list[Facts], of: Callable[[Facts], list[T]]
) -> Counter[T]:
    counts = earlier.copy()
    counts.update(chain.from_iterable(map(of, fresh)))
    for key in chain.from_iterable(map(of, dropped)):
        counts[key] -= 1
        if not counts[key]:
            del counts[key]
    return counts


@cache
def _target_of(spec: FieldSpec) -> Target:
    is_open = spec.ref == ("type",) and spec.unresolved == "ignored"
    return Target(spec.ref, "open" if is_open else spec.unresolved, spec.any_kind, spec.top_level_only)


class _Walk:
    def __init__(self, segment: Segment, known: Mapping[Piece, Facts]) -> None:
        self._facts = Facts(segment)
        self.in_order = [self._facts]
        self.of_shell = [self._facts]
        self.of_pieces: dict[Piece, Facts] = {}
        self.fresh: list[Facts] = []
        self._known = known
        self._stretches = {stretch[0].node: stretch for stretch in segment.stretches}
        self._outermost = segment.node.child("body")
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
        if kind == "body" and self._stretches and not self._stretches.keys().isdisjoint(node.children):
            self._statements(node, enforced)
        else:
            self._children(node, enforced, is_outermost=parent is self._outermost)

    def _statements(self, body: Node, enforced: bool) -> None:
        """Those of a block of a long flow. Each starts facts of its own, so that the sum keeps their order."""
        items, at = body.children, 0
        while at < len(items):
            if stretch := self._stretches.get(items[at]):
                self._pieces(stretch, body, enforced)
            else:
                self._start_facts(is_piece=False)
                self.visit(items[at], body, enforced)
            at += len(stretch) if stretch else 1
        self._start_facts(is_piece=False)

    def _pieces(self, stretch: list[Piece], body: Node, enforced: bool) -> None:
        segment, known, in_order, of_pieces = self._facts.segment, self._known, self.in_order, self.of_pieces
        for piece in stretch:
            if (facts := known.get(piece)) is None:
                facts = self._start_facts(is_piece=True)
                self.visit(piece.node, body, enforced)
                self.fresh.append(facts)
            else:
                facts.segment = segment
                in_order.append(facts)
            of_pieces[piece] = facts

    def _start_facts(self, *, is_piece: bool) -> Facts:
        self._facts = Facts(self._facts.segment)
        self.in_order.append(self._facts)
        if not is_piece:
            self.of_shell.append(self._facts)
        return self._facts

    def _bind(self, name: Node, binder: Node, is_outermost: bool) -> None:
        is_read = binder.kind in ("step", "let", "parameter")
        spelling = self._facts.segment.text[binder.start : binder.end] if is_read else ""
        self._facts.bindings.append(Binding(name.text, binder, is_outermost, hash((spelling, is_outermost))))

    def _children(
        self, node: Node, enforced: bool, except_kinds: tuple[str, ...] = (), is_outermost: bool = False
    ) -> None:
        for child in node.children:
            if child.kind in except_kinds:
                continue
            if child.kind == "local":
                self._bind(child, node, is_outermost)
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
