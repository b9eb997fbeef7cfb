"""A check's view of the rest of the program. Each lookup is recorded, so that the check reruns when it changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile

from axon_lsp.analysis.facts import Binding, Declared, Facts, Traits, flow_name
from axon_lsp.analysis.index import ANY_BINDING, BLOCKS, FAULTS, IN_MODULES, MODULES, Imported, Key
from axon_lsp.analysis.linkage import Linkage
from axon_lsp.analysis.module import Module
from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.language.prose import closest
from axon_lsp.syntax.tree import Node

_MOST_SUGGESTIONS = 1000


class Surroundings:
    """A whole segment, as the checks of its parts share it."""

    def __init__(self, module: Module, whole: Facts) -> None:
        self.module = module
        self.whole = whole

    @cached_property
    def traits(self) -> Traits:
        return self.whole.traits()

    @cached_property
    def bindings(self) -> dict[str, list[Binding]]:
        by_name: dict[str, list[Binding]] = defaultdict(list)
        for binding in self.whole.bindings:
            by_name[binding.name].append(binding)
        return by_name


class Scope:
    """Nodes of other segments are for reading only: a finding always sits in the part being checked."""

    def __init__(self, facts: Facts, surroundings: Surroundings) -> None:
        self._module = surroundings.module
        self._index = surroundings.module.index
        self._surroundings = surroundings
        self._suggestions = 0
        self.facts = facts
        """In a long flow, those of the part being checked."""
        self.text = facts.segment.text
        self.enforced = True
        """Whether the compiler looks at the subject being checked."""
        self.looked_up: set[Key] = set()

    @property
    def catalog(self) -> ProjectCatalog:
        return self._module.catalog

    @property
    def linkage(self) -> Linkage[Module]:
        """Prefer the lookups by name: this reruns the check whenever any module changes."""
        self.looked_up.add(IN_MODULES)
        return self._module.linkage

    @property
    def strength(self) -> int:
        self.looked_up.update((BLOCKS, ("names", "anchor"), ("names", "shield"), ("all", "epistemic")))
        return self._module.strength()

    # The segment

    @property
    def whole(self) -> Facts:
        """For the check of a flow. That of a statement is not rerun when the others change, so it may not look."""
        whole = self._surroundings.whole
        assert whole.parts is None or self.facts is whole.parts.shell
        return whole

    @property
    def traits(self) -> Traits:
        return self._surroundings.traits

    def bindings(self, name: str) -> list[Binding]:
        """Of a local name, in the order of the text."""
        if self._surroundings.whole.parts:
            self.looked_up.add(("local", name))
        return self._surroundings.bindings.get(name, [])

    def around(self, node: Node) -> list[Node]:
        """The nodes that hold one of this segment, outermost first."""
        return list(takewhile(lambda outer: outer is not node, self.facts.segment.node.path_to(node.start)))

    # Names

    def local(self, name: str) -> Declared | None:
        """The declaration of a name in this file. Only its kind may be read."""
        self.looked_up.add(("name", name))
        return self._index.declaration(name)

    def imported(self, name: str) -> Imported | None:
        self.looked_up.add(("name", name))
        return self._index.imported(name)

    def home_of(self, name: str) -> tuple[str, str] | None:
        """The module, among those reached by imports, that declares a name, and as what kind."""
        self.looked_up.add(("name", name))
        return self._module.linkage.homes.get(name)

    def kind_of(self, name: str) -> str | None:
        """None if the file cannot see the name; empty if it can, but a fault elsewhere hides the kind."""
        if declared := self.local(name):
            return declared.kind
        if self.imported(name) is None:
            return "" if self._module.document.is_cut_short else None
        self.looked_up.add(MODULES)
        found = self._module.resolve(name)
        return found[1].kind if found else ""

    def suggest(self, word: str, kinds: tuple[str, ...]) -> str | None:
        self._suggestions += 1
        if self._suggestions > _MOST_SUGGESTIONS:
            # More findings than this are not shown, and each search reads every name.
            return None
        self.looked_up.update(("names", kind) for kind in (*kinds, "import"))
        imported = [name for name in self._index.imported_names() if self.kind_of(name) in kinds]
        return self._index.vocabulary(kinds).closest(word) or closest(word, imported)

    # Declarations

    def find(self, name: str | None, *kinds: str, top_level_only: bool = False) -> Node | None:
        """The declaration of a name, here or in any module reached, if it is of one of `kinds` and parses."""
        if name is None:
            return None
        self.looked_up.add(("body", name))
        owner, declared = self._module, self._index.declaration(name)
        if declared is None and (home := self.home_of(name)):
            self.looked_up.add(MODULES)
            owner = owner.linkage.modules[home[0]]
            declared = owner.index.declaration(name)
        if declared is None or declared.kind not in kinds or declared.implied or declared.segment.faults:
            return None
        if top_level_only:
            self.looked_up.add(BLOCKS)
            if declared.hoisted or owner.blocks.around(declared.segment):
                return None
        return declared.node

    def all(self, key: str) -> list[Node]:
        """Every subject of a kind, here and in the modules reached. Prefer `users`: this reruns more often."""
        self.looked_up.add(("all", key))
        return [subject.node for owner in self._linked() for _, subject in owner.index.subjects(key)]

    def users(self, name: str, *keys: str) -> list[Node]:
        """The subjects of these kinds, here and in the modules reached, whose segments mention a name."""
        self.looked_up.add(("users", name))
        holders = [facts for owner in self._linked() for facts in owner.index.users(name)]
        return [subject.node for facts in holders for subject in facts.subjects if subject.key in keys]

    def runs_of(self, flow: str) -> list[Node]:
        self.looked_up.add(("runs", flow))
        holders = [facts for owner in self._linked() for facts in owner.index.runs_of(flow)]
        return [run for facts in holders for run in facts.nodes("run") if flow_name(run) == flow]

    def is_used(self, name: str) -> bool:
        self.looked_up.add(("users", name))
        return self._index.is_used(name)

    def may_be_used(self, name: str) -> bool:
        """It stands in text that does not parse, other than an import."""
        self.looked_up.add(FAULTS)
        return any(name in segment.text and segment.node.kind != "import" for segment in self._module.document.broken)

    def binds_any_anchor(self) -> bool:
        self.looked_up.add(ANY_BINDING)
        return self._index.binding_count > 0

    def blocks_around(self, node: Node) -> tuple[str, ...]:
        """The keywords of the epistemic blocks that hold a node of this segment."""
        self.looked_up.add(BLOCKS)
        segment = self.facts.segment
        inner = (outer.text for outer in segment.node.path_to(node.start) if outer.kind == "epistemic")
        return (*self._module.blocks.around(segment), *inner)

    def _linked(self) -> Iterable[Module]:
        self.looked_up.add(MODULES)
        return (self._module, *self._module.linkage.others.values())
