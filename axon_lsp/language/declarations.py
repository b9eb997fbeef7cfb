"""The table of regular declarations, from `grammar/declarations.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Literal

from axon_lsp.language.anchors import entries
from axon_lsp.language.data import catalog, read_table

Unresolved = Literal["error", "ignored", "wrong_kind_only", "open"]


@dataclass(frozen=True)
class FieldSpec:
    """One row of the table. The head of `declarations.toml` explains each attribute."""

    name: str
    doc: str = ""
    shape: str = ""
    block: str | None = None
    aliases: tuple[str, ...] = ()
    colon: bool = True
    in_header: bool = False
    repeats: bool = False
    unique: bool = False
    values: tuple[str, ...] = ()
    catalog: str | None = None
    ignore_case: bool = False
    format: str | None = None
    always_checked: bool = False
    min: float | None = None
    max: float | None = None
    above: float | None = None
    ref: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    unresolved: Unresolved = "error"
    any_kind: bool = False
    top_level_only: bool = False
    required: bool = False
    retired: bool = False
    default: str | None = None


@dataclass(frozen=True, eq=False)
class BodySpec:
    """A kind of declaration, or a block nested in one."""

    name: str
    doc: str = ""
    aliases: tuple[str, ...] = ()
    header: str = "name_head"
    body: str | None = None
    children: str | None = None
    unknown_field: Literal["drop", "error"] = "drop"
    commas: Literal["no", "optional", "stray"] = "no"
    skips_blocks: bool = False
    fields: Mapping[str, FieldSpec] = field(default_factory=dict)

    @cached_property
    def by_key(self) -> Mapping[str, FieldSpec]:
        """The fields under each of their spellings."""
        return {key: spec for spec in self.fields.values() for key in (spec.name, *spec.aliases)}


@dataclass(frozen=True)
class Target:
    """What a name written in some position must resolve to."""

    kinds: tuple[str, ...]
    unresolved: Unresolved = "error"
    any_kind: bool = False
    top_level_only: bool = False


def _frozen(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}


def _fields(rows: Mapping[str, Any]) -> dict[str, FieldSpec]:
    specs = (FieldSpec(name, **_frozen(row)) for name, row in rows.items())
    return {spec.name: replace(spec, values=catalog(spec.catalog)) if spec.catalog else spec for spec in specs}


def _bodies(section: str) -> dict[str, BodySpec]:
    rows = read_table("declarations.toml")[section]
    return {
        name: replace(BodySpec(name, **_frozen(row)), fields=_fields(row.get("fields", {})))
        for name, row in rows.items()
    }


@cache
def declarations() -> Mapping[str, BodySpec]:
    """By keyword. An alias such as `axpoint` leads to the entry of its canonical spelling."""
    bodies = _bodies("declarations")
    anchor_fields = _fields({name: entry.syntax for name, entry in entries("field").items()})
    bodies["anchor"] = replace(bodies["anchor"], fields=anchor_fields)
    return {keyword: spec for spec in bodies.values() for keyword in (spec.name, *spec.aliases)}


@cache
def blocks() -> Mapping[str, BodySpec]:
    return _bodies("blocks")


@cache
def statement_fields() -> Mapping[str, BodySpec]:
    """By keyword, those fields of a statement that have a catalog or a range, or are required."""
    rows = read_table("catalogs.toml")["statement_fields"]
    return {keyword: BodySpec(keyword, fields=_fields(fields)) for keyword, fields in rows.items()}


@cache
def reference_targets() -> Mapping[str, Target]:
    """By kind of tree node."""
    return {kind: Target(**_frozen(row)) for kind, row in read_table("catalogs.toml")["references"].items()}


def describe_shape(shape: str) -> str | None:
    description: str | None = read_table("catalogs.toml")["shapes"].get(shape)
    return description
