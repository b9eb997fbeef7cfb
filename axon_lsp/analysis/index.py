"""One file's names, kept up to date segment by segment, with the keys under which a change is announced."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

from axon_lsp.analysis.facts import Declared, Digest, Facts, Subject, flow_name
from axon_lsp.language.prose import Vocabulary
from axon_lsp.syntax.tree import Node, Segment

Key = tuple[str, str]
"""Something that a check can look up:

    ("name", N)    whether N is declared or imported, and as what
    ("body", N)    what the declaration of N says
    ("users", N)   the declarations and runs that mention N
    ("runs", N)    the runs of the flow N
    ("names", K)   which names of kind K there are
    ("local", N)   what binds N in the flow being checked
    ("all", K)     what all the subjects of kind K say
"""
ANY_BINDING: Key = ("binding", "")
BLOCKS: Key = ("blocks", "")
FAULTS: Key = ("faults", "")
"""What the text that does not parse says."""
MODULES: Key = ("modules", "")
"""Which modules the imports reach."""
IN_MODULES: Key = ("in modules", "")
"""Anything that they say."""

_PROSE_FIELDS = frozenset({"ask", "description", "unknown_response", "goal"})
_UNREAD_VALUES = {"anchor": _PROSE_FIELDS | {"confidence_floor"}, "persona": _PROSE_FIELDS | {"confidence_threshold"}}
"""Other segments ask only whether these are given. Thousands of runs may share one anchor or persona."""
_MOST_SUGGESTIONS = 5000
"""With more names of a kind than this, searching them all for each unknown name would be quadratic."""

T = TypeVar("T")


class Imported(NamedTuple):
    name: str
    module: str
    node: Node
    segment: Segment


def imports_of(facts: Facts) -> Iterator[Imported]:
    for statement in facts.nodes("import"):
        if (path := statement.child("module_path")) and not statement.child("scoped"):
            for node in statement.items:
                if node.kind == "imported":
                    yield Imported(node.text, path.text, node, facts.segment)


class Index:
    def __init__(self) -> None:
        self._declared: dict[str, dict[Declared, None]] = defaultdict(dict)
        self._imported: dict[str, dict[Imported, None]] = defaultdict(dict)
        self._users: dict[str, dict[Facts, None]] = defaultdict(dict)
        self._as_types: dict[str, dict[Facts, None]] = defaultdict(dict)
        self._runs: dict[str, dict[Facts, None]] = defaultdict(dict)
        self._holders: dict[str, dict[Facts, None]] = defaultdict(dict)
        self._names: dict[str, Counter[str]] = defaultdict(Counter)
        self._first: dict[str, Declared] = {}
        self._vocabularies: dict[tuple[str, ...], Vocabulary] = {}
        self.binding_count = 0

    def declaration(self, name: str) -> Declared | None:
        """The declaration that a name resolves to: the first that the compiler sees written."""
        found = self._first.get(name)
        if found is None and (rivals := self._declared.get(name)):
            found = min(rivals, key=lambda d: (d.implied, d.nested, d.segment.index, d.node.start))
            self._first[name] = found
        return found

    def declarations(self, name: str) -> list[Declared]:
        return list(self._declared.get(name, ()))

    def imported(self, name: str) -> Imported | None:
        """The first import of a name."""
        entries = self._imported.get(name)
        return min(entries, key=lambda entry: (entry.segment.index, entry.node.start)) if entries else None

    def imported_names(self) -> list[str]:
        return list(self._imported)

    def names(self, kind: str | None = None) -> Iterable[str]:
        return self._declared.keys() if kind is None else self._names.get(kind, {}).keys()

    def users(self, name: str) -> list[Facts]:
        """The segments that mention a name, in order."""
        return sorted(self._users.get(name, ()), key=lambda facts: facts.segment.index)

    def runs_of(self, flow: str) -> list[Facts]:
        return sorted(self._runs.get(flow, ()), key=lambda facts: facts.segment.index)

    def is_used(self, name: str) -> bool:
        return name in self._users or name in self._as_types

    def has(self, key: str) -> bool:
        return key in self._holders

    def subjects(self, key: str) -> list[tuple[Segment, Subject]]:
        """In order."""
        holders = sorted(self._holders.get(key, ()), key=lambda facts: facts.segment.index)
        return [(facts.segment, subject) for facts in holders for subject in facts.subjects if subject.key == key]

    def vocabulary(self, kinds: tuple[str, ...]) -> Vocabulary:
        if kinds not in self._vocabularies:
            names = [name for kind in kinds for name in self.names(kind)]
            self._vocabularies[kinds] = Vocabulary(names if len(names) <= _MOST_SUGGESTIONS else ())
        return self._vocabularies[kinds]

    def replace(self, removed: list[Facts], added: list[Facts]) -> set[Key]:
        """Returns the keys whose answers may have changed."""
        was_bound = self.binding_count > 0
        digests = {facts: facts.digest() for facts in chain(removed, added)}
        for facts in removed:
            self._enter(facts, digests[facts], -1)
        for facts in added:
            self._enter(facts, digests[facts], 1)
        changed: set[Key] = {ANY_BINDING} if was_bound != (self.binding_count > 0) else set()
        old_names, new_names = list(_name_entries(removed)), list(_name_entries(added))
        if old_names != new_names:
            self._vocabularies.clear()
            for name, kind, *_ in chain(old_names, new_names):
                changed.update((("name", name), ("names", kind)))
        if len(removed) != len(added) or any(map(_differ_in_meaning, removed, added)):
            for facts, (keys, mentions) in digests.items():
                changed.update(("body", declared.name) for declared in facts.declared)
                changed.update(("users", name) for name, _, _ in mentions)
                changed.update(("runs", flow_name(run) or "") for run in facts.nodes("run"))
                changed.update(("all", key) for key in keys)
        return changed

    def _enter(self, facts: Facts, digest: Digest, sign: int) -> None:
        def update(table: dict[str, dict[T, None]], key: str, entry: T) -> None:
            if sign > 0:
                table[key][entry] = None
            elif (entries := table.get(key)) is not None:
                entries.pop(entry, None)
                if not entries:
                    del table[key]

        for declared in facts.declared:
            update(self._declared, declared.name, declared)
            self._first.pop(declared.name, None)
            names = self._names[declared.kind]
            names[declared.name] += sign
            if not names[declared.name]:
                del names[declared.name]
        for imported in imports_of(facts):
            update(self._imported, imported.name, imported)
        keys, mentions = digest
        for name, _, is_use in mentions:
            update(self._users if is_use else self._as_types, name, facts)
        for key in keys:
            update(self._holders, key, facts)
        for run in facts.nodes("run"):
            update(self._runs, flow_name(run) or "", facts)
            self.binding_count += sign * _binds(run)


def _binds(run: Node) -> bool:
    return any(clause.child("anchor_ref") for clause in run.all("clause"))


def _name_entries(many: list[Facts]) -> Iterator[tuple[str, str, object]]:
    for facts in many:
        yield from ((d.name, d.kind, (d.node.kind, d.nested, d.hoisted, d.implied)) for d in facts.declared)
        yield from ((entry.name, "import", entry.module) for entry in imports_of(facts))


def _differ_in_meaning(old: Facts, new: Facts) -> bool:
    shared = {piece.node for piece in old.parts.pieces if piece in new.parts.pieces} if old.parts and new.parts else ()
    return _meaning(old, shared) != _meaning(new, shared)


def _meaning(facts: Facts, shared: Container[Node]) -> list[object]:
    """All that another segment's check may read. Typing in a prompt or a description leaves it as it was."""
    parts: list[object] = [bool(facts.segment.faults)]
    unread = _UNREAD_VALUES.get(facts.segment.node.text, _PROSE_FIELDS)
    pending = [facts.segment.node]
    while pending:
        node = pending.pop()
        if node.kind == "field" and node.text in unread and len(node.children) == 2 and not node.broken:
            parts.append((node.text, bool(node.children[1].text)))
        else:
            parts.append((node.kind, node.text, node.token, len(node.children), node.broken))
            pending += [child for child in node.children if child not in shared] if shared else node.children
    return parts
