"""Findings, and the codes that they go by."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Edit, Fix, Node


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    INFORMATION = "information"
    HINT = "hint"


class Spanned(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(frozen=True, slots=True)
class Finding:
    """Offsets, the fix's too, are relative to the segment. A message never gives another segment's position."""

    code: str
    severity: Severity
    start: int
    end: int
    message: str
    fix: Fix | None = None


Check = Callable[[Node, Scope], Iterable[Finding]]
Fixer = Callable[[Site], Iterable[Fix]]

SEGMENT = "segment"
"""The subject of a check that reads `scope.facts`, whether they parse or not. A long flow has it once for each part."""
TEXT = "text"
"""The subject that every segment has exactly once."""


@dataclass(frozen=True)
class Code:
    """`page` is Markdown: a one-line summary, the reason, then `Bad:` and `Good:` programs, which a test runs."""

    name: str
    severity: Severity
    page: str
    checks: list[tuple[tuple[str, ...], Check]] = field(default_factory=list, compare=False)
    fixers: list[Fixer] = field(default_factory=list, compare=False)
    marks_unused: bool = False
    """An editor may fade what it marks."""

    def check(self, *subjects: str) -> Callable[[Check], Check]:
        """Registers a check of these subjects: see `Facts.subjects` for their names."""

        def register(check: Check) -> Check:
            self.checks.append((subjects, check))
            return check

        return register

    def fix(self, fixer: Fixer) -> Fixer:
        """Registers fixes that are worked out only when asked for. Their offsets are the file's."""
        self.fixers.append(fixer)
        return fixer

    def at(self, place: Spanned, message: str, fix: Fix | None = None, *, enforced: bool = True) -> Finding:
        """Where the compiler does not look (`enforced` is false), an error is only a warning."""
        severity = Severity.WARNING if self.severity is Severity.ERROR and not enforced else self.severity
        return Finding(self.name, severity, place.start, place.end, message.strip(), fix)


def change_to(place: Spanned, text: str | None) -> Fix | None:
    return Fix(f"Change to `{text}`", (Edit(place.start, place.end, text),)) if text else None


def key_of(item: Node) -> Node:
    """The first token of a field, clause or statement."""
    return item.children[0] if item.children and item.children[0].start == item.start else item
