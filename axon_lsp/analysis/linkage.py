"""What a file's imports lead to. The workspace finds that out and hands it over."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from axon_lsp.analysis.index import Index, Key

MAX_MODULES = 512


class Linked(Protocol):
    index: Index

    def import_paths(self) -> tuple[str, ...]: ...
    def changes_since(self, revision: int) -> set[Key] | None: ...


M_co = TypeVar("M_co", bound=Linked, covariant=True)


@dataclass(frozen=True)
class Linkage(Generic[M_co]):
    modules: Mapping[str, M_co] = field(default_factory=dict)
    """Every module reached, by dotted path. The file itself is among them if its imports lead back to it."""
    failures: Mapping[str, str] = field(default_factory=dict)
    """By dotted path, why a module could not be loaded."""
    own_paths: frozenset[str] = frozenset()
    """The dotted paths that name the file itself."""
    revisions: tuple[int, ...] = ()
    """Of the `others`, so that two linkages are equal only while they mean the same."""

    @cached_property
    def others(self) -> Mapping[str, M_co]:
        return {path: module for path, module in self.modules.items() if path not in self.own_paths}

    @cached_property
    def homes(self) -> dict[str, tuple[str, str]]:
        """For each name that another module declares: that module, and the kind. They share one namespace."""
        return {
            name: (path, declared.kind)
            for path, module in reversed(list(self.others.items()))
            for name in module.index.names()
            if (declared := module.index.declaration(name)) and not declared.nested and not declared.implied
        }

    def changes_since(self, before: Linkage[Linked]) -> set[Key] | None:
        """What has changed within the modules. None if they are not the same ones, or one cannot tell."""
        if list(self.modules.items()) != list(before.modules.items()) or self.failures != before.failures:
            return None
        changed: set[Key] = set()
        for module, revision in zip(self.others.values(), before.revisions, strict=True):
            if (keys := module.changes_since(revision)) is None:
                return None
            changed |= keys
        return changed

    def routes(self, start: str) -> dict[str, tuple[str, ...]]:
        """A shortest chain of imports from `start` to each module that it reaches, stopping at the file itself."""
        routes: dict[str, tuple[str, ...]] = {start: (start,)}
        pending = [start]
        for path in pending:
            if path in self.modules and path not in self.own_paths:
                for following in self.modules[path].import_paths():
                    if following not in routes:
                        routes[following] = (*routes[path], following)
                        pending.append(following)
        return routes
