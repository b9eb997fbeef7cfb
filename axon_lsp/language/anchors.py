"""The anchor catalogs and the documentation of an anchor's fields, from `grammar/anchor.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from axon_lsp.language.data import read_table

DEFAULT_ENFORCE = "on_output"
DEFAULT_ERROR = "AnchorBreachError"
CATALOG_FIELDS = ("require", "reject", "enforce", "on_violation")


@dataclass(frozen=True)
class Entry:
    """A documented word: the keyword `anchor`, one of its fields, or a catalog value."""

    name: str
    meaning: str
    fields: str
    """The body of an anchor that shows the word in use."""
    passes: Mapping[str, Any]
    """A case which that anchor accepts."""
    fails: Mapping[str, Any]
    """A case which it does not."""
    outcome: str = "raised"
    """What comes of the failing case."""
    syntax: Mapping[str, Any] = field(default_factory=dict)
    """Of a field: its shape and bounds."""
    compiler_refuses: bool = False
    lenient: bool = False
    """A handler that hands the failed candidate to the caller."""
    reads: str | None = None
    english: bool = False
    inputs: Literal["always", "on_input", "never"] = "always"
    privacy: bool = False
    judged: bool = False
    """These five say what a rule needs. The head of `anchor.toml` explains them."""


@dataclass(frozen=True)
class ProjectCatalog:
    """What a project's `axon-lsp.toml` adds to the built-in catalogs."""

    registered: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """`[catalog]`: by field (`require`, `reject`, `on_violation`, `legal_basis`...), values that a host supplies."""
    patterns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """`[patterns]`: by anti-pattern name, the phrases that it matches."""
    allow: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """`[allow]`: by anti-pattern name, values that it lets through."""
    ignored_identifiers: frozenset[str] = frozenset()
    """`[privacy] ignore`: kinds of identifier that are not screened."""
    citation_forms: frozenset[str] = frozenset()
    """`[citations] forms`: what counts as a citation beside `[evidence: ...]`."""
    partly_checked: frozenset[str] = frozenset()
    """`[languages] partly_checked`: languages that are not refused for the checks that need English."""

    def values(self, field_name: str) -> tuple[str, ...]:
        """Every word that an anchor's catalog field accepts in this project."""
        phrases = self.patterns if field_name == "reject" else ()
        return tuple(dict.fromkeys((*entries(field_name), *self.registered.get(field_name, ()), *phrases)))


@cache
def entries(section: str) -> Mapping[str, Entry]:
    """The entries of `keyword`, `field`, or one of `CATALOG_FIELDS`, by name."""
    return {name: Entry(name, **row) for name, row in read_table("anchor.toml")[section].items()}


@cache
def built_in_checks() -> Mapping[str, Entry]:
    """The values of `require` and of `reject`, by name."""
    return {**entries("require"), **entries("reject")}
